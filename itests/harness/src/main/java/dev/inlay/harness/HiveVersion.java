package dev.inlay.harness;

import static java.util.Objects.requireNonNull;

import dev.inlay.sandbox.Checkout;
import dev.inlay.sandbox.HiveLauncher;
import dev.inlay.sandbox.Jdk;
import java.io.IOException;
import java.nio.file.Path;

/** The supported versions. bin/matrix fetches their libraries and their JDKs. */
public enum HiveVersion {
  HIVE_3_1("3.1.3"),
  HIVE_4_0("4.0.1"),
  HIVE_4_1("4.1.0"),
  HIVE_4_2("4.2.0");

  private final String number;

  HiveVersion(String number) {
    this.number = number;
  }

  public String number() {
    return number;
  }

  public Jdk jdk() {
    return switch (this) {
      case HIVE_3_1 -> jdkIn("JAVA8_HOME");
      case HIVE_4_0, HIVE_4_1 -> Jdk.CURRENT;
      case HIVE_4_2 -> jdkIn("JAVA21_HOME");
    };
  }

  private static Jdk jdkIn(String variable) {
    return new Jdk(Path.of(requireNonNull(System.getenv(variable), "Set " + variable + ".")));
  }

  public String classPath() throws IOException {
    return Checkout.libraries(stack());
  }

  private String stack() {
    return "itests/matrix/stacks/hive-" + number;
  }

  HiveLauncher launcher() {
    HiveLauncher launcher = new HiveLauncher().jdk(jdk()).librariesOf(stack());
    return hasHiveServer2() ? launcher : launcher.mainClass(DriverServer.class);
  }

  boolean hasHiveServer2() {
    return this == HIVE_3_1 || this == HIVE_4_0;
  }
}
