package dev.inlay.harness;

import dev.inlay.sandbox.Checkout;
import dev.inlay.sandbox.EmbeddedHive;
import dev.inlay.sandbox.HiveLauncher;
import dev.inlay.sandbox.Jdk;
import dev.inlay.sandbox.server.RecordCounters;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * A Hive for a test or a benchmark, with a new metastore. How it plans and runs a query is left to
 * Hive's defaults.
 */
public final class HiveServer implements AutoCloseable {
  private final EmbeddedHive hive;
  private final Path home;
  private final boolean hasHiveServer2;

  /**
   * Starts the Hive of {@code bin/inlay sql}, which every build has.
   *
   * @param home an empty directory, which keeps the server's logs
   */
  public static HiveServer start(Path home, UnaryOperator<HiveLauncher> changes)
      throws IOException {
    return new HiveServer(new HiveLauncher(), true, home, changes);
  }

  /** Starts one of the matrix's Hives. */
  public static HiveServer start(
      HiveVersion version, Path home, UnaryOperator<HiveLauncher> changes) throws IOException {
    return new HiveServer(version.launcher(), version.hasHiveServer2(), home, changes);
  }

  private HiveServer(
      HiveLauncher launcher, boolean hasHiveServer2, Path home, UnaryOperator<HiveLauncher> changes)
      throws IOException {
    this.home = Files.createDirectories(home);
    this.hasHiveServer2 = hasHiveServer2;
    launcher
        .workingDirectory(home)
        .addToClassPath(Checkout.classes("itests/harness"))
        .settings(Map.of("hive.exec.post.hooks", RecordCounters.class.getName()))
        .jvmOptions(Jdk.SHORT_LIVED)
        .jvmOptions(List.of("-Dderby.system.durability=test"));
    hive = changes.apply(launcher).start(home);
  }

  /** A session in which Inlay is not set up. */
  public Session connect() throws IOException, SQLException {
    return new Session(
        hasHiveServer2 ? new JdbcLink(hive.connect()) : new DriverLink(hive.port(), hive.secret()),
        newCounterFile(),
        hive.log());
  }

  /** A session in which the set-up's statements have run. */
  public Session connect(SetUp setUp, String engine) throws IOException, SQLException {
    Session session = connect();
    for (String statement : setUp.statements(hive.jar())) {
      session.run(statement);
    }
    session.run("SET hive.execution.engine=" + engine);
    return session;
  }

  /** Real Beeline, which first runs the given statements. */
  public ProcessBuilder beeline(List<String> first, List<String> arguments) throws IOException {
    return hive.beeline(first, arguments);
  }

  /** The statements of the init script. */
  public List<String> initScript() throws IOException {
    return hive.setUp();
  }

  public CounterFile newCounterFile() throws IOException {
    return new CounterFile(Files.createTempFile(home, "counters", ""));
  }

  public long pid() {
    return hive.pid();
  }

  @Override
  public void close() throws IOException {
    hive.close();
  }
}
