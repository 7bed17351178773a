package dev.inlay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.InlayException;
import dev.inlay.InlayOption;
import dev.inlay.internal.Options;
import dev.inlay.internal.scan.JobScan;
import dev.inlay.internal.table.TableInput;
import dev.inlay.internal.type.HiveNames;
import dev.inlay.type.DataType;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Prints the statement that makes a path a Hive table. */
@Command(name = "ddl", description = "Prints a CREATE EXTERNAL TABLE for a path.")
final class DdlCommand implements Callable<Integer> {
  private final OutputStream out;
  private final PrintStream err;

  @Mixin TableArguments table = new TableArguments();

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "The table's name. Default: its root's.")
  @Nullable String name;

  @Option(
      names = "--shredded",
      description = "Declare each VARIANT as the type of its shredded parts, and not as JSON text.")
  boolean shredded;

  DdlCommand(OutputStream out, PrintStream err) {
    this.out = out;
    this.err = err;
  }

  @Override
  public Integer call() throws IOException {
    if (table.paths.size() > 1) {
      throw new InlayException("A table has one location. Give one path, which may be a glob.");
    }
    JobConf job = table.toJob();
    Description description;
    try (Progress progress = Progress.on(err)) {
      description = new Description(new JobScan(job), progress);
    }
    Path input = FileInputFormat.getInputPaths(job)[0];
    if (!description.conflicts.isEmpty() || description.roots.isEmpty()) {
      throw new InlayException(
          description.conflicts.isEmpty()
              ? input + " has no data files. Check the path."
              : description.conflicts.get(0));
    }

    Map<String, DataType> found = description.columns.fields();
    if (shredded) {
      found.putAll(description.shredded);
    } else if (!description.shredded.isEmpty()) {
      err.println(
          "The table has shredded VARIANTs. --shredded declares their parts, which read faster.");
    }
    Map<String, DataType> columns =
        HiveNames.declarable(
                DataType.struct(found),
                CreateTable::canName,
                Options.from(job::getRaw).isOn(InlayOption.COLUMNS_BY_POSITION),
                err::println)
            .fields();
    if (job.get(InlayOption.SCHEMA.key()) == null) {
      description.fields.forEach((field, values) -> columns.replace(field, values.type()));
    }
    Map<String, String> properties = new LinkedHashMap<>();
    Arrays.stream(InlayOption.values())
        .filter(option -> option.appliesTo(InlayOption.Place.TABLE))
        .map(InlayOption::key)
        .filter(key -> job.getRaw(key) != null)
        .forEach(key -> properties.put(key, job.getRaw(key)));
    properties.computeIfPresent(
        InlayOption.ROOT.key(), (key, root) -> description.roots.iterator().next());
    Path location = locate(input, job, properties);
    String tableName =
        name != null
            ? name
            : new Path(description.roots.iterator().next()).getName().replaceAll("\\W", "_");
    out.write(
        CreateTable.of(tableName.isEmpty() ? "t" : tableName, columns, location, properties)
            .getBytes(UTF_8));
    return 0;
  }

  /** A location is a directory, so a glob or a file's name goes into {@code inlay.glob}. */
  private static Path locate(Path input, JobConf job, Map<String, String> properties)
      throws IOException {
    Path base = TableInput.ofJob(input, job).get(0).base();
    if (!base.equals(input)) {
      properties.put(
          InlayOption.GLOB.key(),
          input
              .toUri()
              .getPath()
              .substring(base.toUri().getPath().length())
              .replaceFirst("^/", ""));
    } else if (!input.getFileSystem(job).getFileStatus(input).isDirectory()) {
      properties.put(
          InlayOption.GLOB.key(), input.getName().replaceAll("[*?\\[\\]{},\\\\]", "\\\\$0"));
      return input.getParent();
    }
    return base;
  }
}
