package dev.inlay.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts programs in other JVMs. */
final class Jvm {
  /** These JVMs live too briefly for the optimizing compiler to pay. */
  static final String QUICK_START = "-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData";

  /** What a program printed. */
  record Output(List<String> lines, String errors) {}

  private Jvm() {}

  static List<String> command(Path jdk, String classPath) {
    List<String> command = new ArrayList<>(List.of(jdk.resolve("bin/java").toString()));
    command.addAll(List.of(QUICK_START.split(" ", -1)));
    command.addAll(List.of("-Xmx2g", "-Djava.net.preferIPv4Stack=true", "-cp", classPath));
    if (!jdk.equals(Build.JDK_8)) {
      for (String name :
          "io lang lang.reflect net nio util util.concurrent util.concurrent.atomic util.regex"
              .split(" ", -1)) {
        command.add("--add-opens=java.base/java." + name + "=ALL-UNNAMED");
      }
    }
    return command;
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
