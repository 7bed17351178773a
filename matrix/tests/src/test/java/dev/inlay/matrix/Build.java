package dev.inlay.matrix;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What bin/matrix built, and the directory that it gave this run. */
final class Build {
  static final Path HOME = Path.of(System.getProperty("inlay.home"));
  static final Path JAR = HOME.resolve("bundle/target/inlay.jar");
  static final Path EXAMPLE = HOME.resolve("example/target/inlay-example.jar");
  static final Path PROGRAMS = HOME.resolve("matrix/programs/target/programs.jar");
  static final Path JDK_8 = Path.of(System.getenv("JAVA8_HOME"));
  static final Path JDK_17 = Path.of(System.getProperty("java.home"));
  static final Path JDK_21 = Path.of(System.getenv("JAVA21_HOME"));

  private Build() {}

  static String classPath(String module) throws IOException {
    return Files.readString(HOME.resolve(module).resolve("target/classpath.txt")).strip();
  }

  static Path newDirectory(String name) throws IOException {
    return Files.createTempDirectory(Path.of(System.getProperty("matrix.work")), name + "-");
  }

  /** The statements of the init script, with the jar at the given place. */
  static List<String> initScript(Object jar) throws IOException {
    return Files.readAllLines(JAR.resolveSibling("inlay-init.sql")).stream()
        .filter(line -> line.endsWith(";") && !line.startsWith("--"))
        .map(line -> line.startsWith("ADD JAR") ? "ADD JAR " + jar : line.replaceAll(";$", ""))
        .toList();
  }
}
