package dev.inlay.itests;

import dev.inlay.ScanCounter;
import dev.inlay.harness.HiveServer;
import dev.inlay.harness.Planning;
import dev.inlay.harness.Session;
import dev.inlay.harness.SetUp;
import dev.inlay.harness.TestAuthorizer;
import dev.inlay.sandbox.Checkout;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.FileUtils;

/**
 * A {@link Session} in a database of its own, on the server that the tests share. Its rows have
 * spaces between their values, so that expected ones are easy to read.
 */
final class Hive implements AutoCloseable {
  static final String INLAY = Session.INLAY;

  /** Not UTC, so that a missed or doubled shift shows. */
  static final String ZONE = "America/Los_Angeles";

  private static final AtomicInteger DATABASES = new AtomicInteger();
  private static HiveServer server;
  private static HiveServer securedServer;

  private final Session session;
  private final String database = "db" + DATABASES.incrementAndGet();

  /** Connects to a new, empty database, with the jar added and no hook. */
  Hive() throws IOException, SQLException {
    this(server());
  }

  Hive(HiveServer other) throws IOException, SQLException {
    session = other.connect(SetUp.ADD_JAR, "tez");
    run("CREATE DATABASE " + database, "USE " + database);
  }

  static synchronized HiveServer server() throws IOException {
    if (server == null) {
      server = start("hive", Map.of());
    }
    return server;
  }

  /** Another shared server, which asks {@link TestAuthorizer} about every statement. */
  static synchronized HiveServer securedServer() throws IOException {
    if (securedServer == null) {
      securedServer = start("secured-hive", TestAuthorizer.SETTINGS);
    }
    return securedServer;
  }

  private static HiveServer start(String name, Map<String, String> settings) throws IOException {
    Path home =
        Checkout.home()
            .resolve("itests/target")
            .resolve(name + System.getProperty("inlay.fork", ""));
    FileUtils.deleteDirectory(home.toFile());
    return HiveServer.start(
        home,
        launcher -> launcher.settings(settings).jvmOptions(List.of("-Duser.timezone=" + ZONE)));
  }

  String database() {
    return database;
  }

  void run(String... statements) throws SQLException {
    for (String sql : statements) {
      session.run(sql);
    }
  }

  Hive in(Mode mode) throws SQLException {
    session.use(mode.planning());
    run(mode.settings().toArray(String[]::new));
    return this;
  }

  /** Changes who shapes the plan, and leaves the engine as it is. */
  Hive with(Planning planning) throws SQLException {
    session.use(planning);
    return this;
  }

  /** Creates an Inlay table. The properties are pairs in SQL, such as {@code 'a'='b'}. */
  void create(String name, String columns, Object location, String... properties)
      throws SQLException {
    session.create(name + (columns.isEmpty() ? "" : " (" + columns + ")"), location, properties);
  }

  /** The result in Hive's order. */
  List<String> lines(String query) throws SQLException {
    return spaced(session.run(query));
  }

  /** The result, sorted. */
  List<String> rows(String query) throws SQLException {
    return lines(query).stream().sorted().toList();
  }

  static List<String> spaced(List<String> rows) {
    return rows.stream().map(row -> row.replace('\t', ' ')).toList();
  }

  String explain(String query) throws SQLException {
    return session.explain(query);
  }

  /** What Beeline would show about the last statement. */
  String log() throws SQLException {
    return session.log();
  }

  /** What the server has logged since the last statement began. */
  String serverLog() {
    return session.serverLog();
  }

  /** One of Inlay's counters in the last query, which ran in tasks. */
  long counter(ScanCounter counter) {
    return session.counters().get(counter);
  }

  /** Whether a task of the last query ran Inlay's reader. */
  boolean readByInlay() {
    return !session.counters().isEmpty();
  }

  @Override
  public void close() throws SQLException {
    try {
      session.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
