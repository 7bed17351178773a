package dev.inlay.sandbox;

import dev.inlay.sandbox.server.Interrupts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Beeline on the embedded Hive. */
@Command(
    name = "sql",
    description = "Opens Beeline on an embedded Hive, with Inlay's jar, hook and functions loaded.")
final class SqlCommand implements Callable<Integer> {
  @Option(
      names = "--dir",
      paramLabel = "DIR",
      defaultValue = "${env:INLAY_DIR:-${sys:user.home}/.inlay}",
      description = "Where tables are kept between runs. Default: $INLAY_DIR, or ~/.inlay.")
  Path directory = Path.of("");

  @Option(names = "-e", paramLabel = "SQL", description = "Run these statements, and exit.")
  List<String> statements = new ArrayList<>();

  @Option(names = "-f", paramLabel = "FILE", description = "Run this script, and exit.")
  @Nullable Path script;

  @Parameters(
      paramLabel = "BEELINE_OPTION",
      description = "Passed to Beeline, such as --outputformat=tsv2.")
  List<String> beelineOptions = new ArrayList<>();

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (script != null && !Files.isReadable(script)) {
      throw new IOException("Cannot read the script " + script + ". Check the path.");
    }
    List<String> arguments = new ArrayList<>();
    arguments.addAll(beelineOptions);
    statements.forEach(sql -> arguments.addAll(List.of("-e", sql)));
    if (script != null) {
      arguments.addAll(List.of("-f", script.toString()));
    }
    try (EmbeddedHive hive = new HiveLauncher().start(directory)) {
      Interrupts.ignore();
      return hive.beeline(hive.setUp(), arguments).inheritIO().start().waitFor();
    }
  }
}
