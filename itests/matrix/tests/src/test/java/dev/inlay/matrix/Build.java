package dev.inlay.matrix;

import dev.inlay.harness.HiveServer;
import dev.inlay.harness.HiveVersion;
import dev.inlay.sandbox.Checkout;
import dev.inlay.sandbox.HiveLauncher;
import dev.inlay.sandbox.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;

/** What bin/matrix built, and the directory that it gave this run. */
final class Build {
  static final Path HOME = Checkout.home();
  static final Path JAR = Checkout.jar();
  static final Path EXAMPLE = HOME.resolve("example/target/inlay-example.jar");
  static final Path PROGRAMS = HOME.resolve("itests/matrix/programs/target/programs.jar");
  static final Jdk JDK_8 = HiveVersion.HIVE_3_1.jdk();

  private Build() {}

  /** The libraries of a Hadoop that has no Hive. */
  static String hadoop() throws IOException {
    return Checkout.libraries("itests/matrix/stacks/hadoop");
  }

  static Path newDirectory(String name) throws IOException {
    return Files.createTempDirectory(Path.of(System.getProperty("matrix.work")), name + "-");
  }

  /** Starts a Hive whose logs are kept with this run's. */
  static HiveServer hive(HiveVersion version, UnaryOperator<HiveLauncher> changes)
      throws IOException {
    return HiveServer.start(version, newDirectory(version.name()), changes);
  }
}
