package dev.inlay.sandbox;

import dev.inlay.sandbox.server.Secret;
import dev.inlay.sandbox.server.ThriftServer;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Says which Hive to start, and how. Left as it is, it starts the one of {@code bin/inlay sql}. */
public final class HiveLauncher {
  private final Map<String, String> overrides = new HashMap<>();
  private final List<String> jvmOptions = new ArrayList<>();
  private final List<String> additions = new ArrayList<>();
  private Jdk jdk = Jdk.CURRENT;
  private String librariesOf = "sandbox";
  private String mainClass = ThriftServer.class.getName();
  private boolean runsTasksItself = true;
  private Path workingDirectory = Path.of("");

  public HiveLauncher jdk(Jdk other) {
    jdk = other;
    return this;
  }

  /** Takes Hive's libraries from the dependencies of this module. */
  public HiveLauncher librariesOf(String module) {
    librariesOf = module;
    return this;
  }

  /** Its {@code main} must go through {@link dev.inlay.sandbox.server.Lifetime}. */
  public HiveLauncher mainClass(Class<?> other) {
    mainClass = other.getName();
    return this;
  }

  public HiveLauncher addToClassPath(Path entry) {
    additions.add(entry.toString());
    return this;
  }

  /** Replaces some of the {@link HiveSettings}, or adds to them. */
  public HiveLauncher settings(Map<String, String> settings) {
    overrides.putAll(settings);
    return this;
  }

  public HiveLauncher jvmOptions(List<String> options) {
    jvmOptions.addAll(options);
    return this;
  }

  /** Leaves Tez its own classes, in place of those that repair its local mode. */
  public HiveLauncher onCluster() {
    runsTasksItself = false;
    return this;
  }

  public HiveLauncher workingDirectory(Path directory) {
    workingDirectory = directory;
    return this;
  }

  /**
   * Starts the server and waits until it listens.
   *
   * @param directory where the metastore, the warehouse and the log are kept
   */
  public EmbeddedHive start(Path directory) throws IOException {
    return new EmbeddedHive(this, directory);
  }

  /** Writes the server's settings into {@code scratch}, and returns its command. */
  ProcessBuilder prepare(Path home, Path scratch, int port, Path secret) throws IOException {
    Path conf = Files.createDirectory(scratch.resolve("conf"));
    Map<String, String> settings = HiveSettings.of(home, scratch, port);
    settings.putAll(overrides);
    HiveSettings.write(settings, conf);

    List<String> classPath = new ArrayList<>(List.of(conf + "/", Checkout.libraries(librariesOf)));
    classPath.add(runsTasksItself ? 1 : 2, Checkout.classes("sandbox/server").toString());
    classPath.addAll(additions);
    List<String> command = jdk.command(String.join(File.pathSeparator, classPath), jvmOptions);
    command.addAll(
        List.of(
            "-Djava.io.tmpdir=" + scratch,
            "-Dderby.system.home=" + home,
            "-D" + Secret.FILE + "=" + secret,
            "-Dinlay.log=" + home.resolve(EmbeddedHive.LOG),
            "-Dlog4j.configurationFile=server-log4j2.properties",
            mainClass));
    return new ProcessBuilder(command).directory(workingDirectory.toAbsolutePath().toFile());
  }
}
