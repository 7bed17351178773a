package dev.inlay.sandbox;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What the build has left in the project's directory, which {@code inlay.home} names. */
public final class Checkout {
  private Checkout() {}

  public static Path home() {
    return Path.of(System.getProperty("inlay.home", ".")).toAbsolutePath().normalize();
  }

  /** The jar that was built here, unless {@code inlay.jar} names another. */
  public static Path jar() {
    String other = System.getProperty("inlay.jar");
    return other == null
        ? home().resolve("bundle/target/inlay.jar")
        : Path.of(other).toAbsolutePath();
  }

  /** The statements of the init script that lies beside the jar, for a copy at the given place. */
  public static List<String> initScript(Object jar) throws IOException {
    return Files.readAllLines(jar().resolveSibling("inlay-init.sql")).stream()
        .filter(line -> line.endsWith(";") && !line.startsWith("--"))
        .map(line -> line.startsWith("ADD JAR") ? "ADD JAR " + jar : line.replaceAll(";$", ""))
        .toList();
  }

  public static Path classes(String module) {
    return home().resolve(module).resolve("target/classes");
  }

  /** The class path of a module's dependencies. */
  public static String libraries(String module) throws IOException {
    return Files.readString(home().resolve(module).resolve("target/classpath.txt")).strip();
  }
}
