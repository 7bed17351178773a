package dev.inlay.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.harness.HiveServer;
import dev.inlay.sandbox.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts programs in other JVMs. */
final class Jvm {
  /** What a program printed. */
  record Output(List<String> lines, String errors) {}

  private Jvm() {}

  static List<String> command(Jdk jdk, String classPath) {
    return jdk.command(classPath, Jdk.SHORT_LIVED);
  }

  /** Runs statements in real Beeline. */
  static Output beeline(HiveServer server, List<String> statements)
      throws IOException, InterruptedException {
    List<String> arguments = new ArrayList<>(List.of("--outputformat=tsv2", "--showHeader=false"));
    statements.forEach(statement -> arguments.addAll(List.of("-e", statement)));
    return run(server.beeline(List.of(), arguments).command());
  }

  /** Runs a command that must succeed. */
  static Output run(List<String> command) throws IOException, InterruptedException {
    Path directory = Build.newDirectory("command");
    Path out = directory.resolve("out");
    Path err = directory.resolve("err");
    Process process =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .start();
    process.getOutputStream().close();
    assertThat(process.waitFor()).as(Files.readString(err)).isZero();
    return new Output(Files.readAllLines(out), Files.readString(err));
  }
}
