package dev.inlay.sandbox;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A Java installation that can run Hive and Hadoop. */
public record Jdk(Path home) {
  /** The one that runs this program. */
  public static final Jdk CURRENT = new Jdk(Path.of(System.getProperty("java.home")));

  /**
   * Options for a JVM that lives too briefly for the optimizing compiler to pay. Without that
   * compiler the code cache is small by default, and Hive would spend a third of its time sweeping.
   */
  public static final List<String> SHORT_LIVED =
      List.of(
          "-XX:TieredStopAtLevel=1",
          "-XX:ReservedCodeCacheSize=240m",
          "-XX:+IgnoreUnrecognizedVMOptions",
          "-XX:SweeperThreshold=20",
          "-XX:-UsePerfData");

  private static final List<String> OPENED_PACKAGES =
      List.of(
          "io",
          "lang",
          "lang.reflect",
          "net",
          "nio",
          "util",
          "util.concurrent",
          "util.concurrent.atomic",
          "util.regex");

  /** The start of a command. The caller adds the main class and its arguments. */
  public List<String> command(String classPath, List<String> options) {
    List<String> command = new ArrayList<>();
    command.add(home.resolve("bin/java").toString());
    command.addAll(List.of("-Xmx3g", "-XX:+UseSerialGC", "-Djava.net.preferIPv4Stack=true"));
    // Java 8 has no modules to open.
    command.add("-XX:+IgnoreUnrecognizedVMOptions");
    OPENED_PACKAGES.forEach(
        name -> command.add("--add-opens=java.base/java." + name + "=ALL-UNNAMED"));
    command.addAll(options);
    command.addAll(List.of("-cp", classPath));
    return command;
  }
}
