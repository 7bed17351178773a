package dev.inlay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.InlayException;
import dev.inlay.InlayOption;
import dev.inlay.internal.scan.JobScan;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.concurrent.Callable;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Shows what a scan of some paths would read. */
@Command(
    name = "describe",
    description = "Shows a table's path fields, partitions, files and columns.")
final class DescribeCommand implements Callable<Integer> {
  private final OutputStream out;
  private final PrintStream err;

  @Mixin TableArguments table = new TableArguments();

  @Option(
      names = "--where",
      paramLabel = "W",
      description = "Show what this SQL condition keeps and prunes.")
  @Nullable String where;

  @Option(
      names = "--files",
      description =
          "Show the files' writers, row groups, leaves and statistics, and what --where skips.")
  boolean files;

  @Option(names = "--json", description = "Print one JSON object.")
  boolean json;

  DescribeCommand(OutputStream out, PrintStream err) {
    this.out = out;
    this.err = err;
  }

  @Override
  public Integer call() throws IOException {
    JobConf job = table.toJob();
    TableArguments.set(job, InlayOption.FILTER, where);
    Description description;
    try (Progress progress = Progress.on(err)) {
      description = new Description(new JobScan(job), progress);
    }
    if (files && description.conflicts.isEmpty()) {
      description.addFiles(new JobScan(job));
    }
    if (json) {
      DescriptionJson.write(description, out);
    } else {
      out.write(
          DescriptionText.of(description, job.getRaw(InlayOption.FILTER.key()) != null)
              .getBytes(UTF_8));
    }
    if (!description.conflicts.isEmpty()) {
      throw new InlayException("A scan would be refused. " + description.conflicts.get(0));
    }
    return 0;
  }
}
