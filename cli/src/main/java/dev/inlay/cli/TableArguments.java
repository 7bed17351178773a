package dev.inlay.cli;

import dev.inlay.InlayOption;
import dev.inlay.internal.ColonPaths;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The paths and options that every command takes. */
final class TableArguments {
  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description = "A table root, a directory in it, a file or a glob.")
  List<String> paths = new ArrayList<>();

  @Option(
      names = "--schema",
      paramLabel = "S",
      description = "The columns, as in DDL: 'id bigint, tags array<string>'.")
  @Nullable String schema;

  @Option(
      names = "-D",
      paramLabel = "key=value",
      description = "An Inlay option or a Hadoop setting.")
  Map<String, String> settings = new LinkedHashMap<>();

  /** The settings of a job that reads the paths. */
  JobConf toJob() throws IOException {
    JobConf conf = new JobConf();
    settings.forEach(conf::set);
    set(conf, InlayOption.SCHEMA, schema);
    List<String> inputs = new ArrayList<>();
    for (String text : paths) {
      Path path = ColonPaths.parse(text);
      inputs.add(
          org.apache.hadoop.util.StringUtils.escapeString(
              path.getFileSystem(conf).makeQualified(path).toString()));
    }
    conf.set(FileInputFormat.INPUT_DIR, String.join(",", inputs));
    return conf;
  }

  static void set(Configuration conf, InlayOption option, @Nullable String value) {
    if (value != null) {
      conf.set(option.key(), value);
    }
  }
}
