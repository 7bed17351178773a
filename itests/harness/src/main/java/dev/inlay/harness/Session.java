package dev.inlay.harness;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** A connection to any version of Hive. */
public final class Session implements AutoCloseable {
  /** The clause that makes a table Inlay's. */
  public static final String INLAY =
      " ROW FORMAT SERDE 'dev.inlay.hive.InlaySerDe' STORED AS INPUTFORMAT"
          + " 'dev.inlay.hive.InlayInputFormat' OUTPUTFORMAT 'dev.inlay.hive.InlayOutputFormat' ";

  /** What EXPLAIN shows for a stage that Inlay runs. */
  public static final String PIPELINE = "Inlay Pipeline";

  private final Link link;
  private final CounterFile counters;
  private final Path serverLog;
  private long loggedBefore;

  Session(Link link, CounterFile counters, Path serverLog) throws SQLException {
    this.link = link;
    this.counters = counters;
    this.serverLog = serverLog;
    link.run(counters.start());
  }

  /** The result in Hive's order, with tabs between values. */
  public List<String> run(String statement) throws SQLException {
    loggedBefore = serverLog.toFile().length();
    return link.run(statement);
  }

  /** The result, sorted. */
  public List<String> rows(String query) throws SQLException {
    return run(query).stream().sorted().toList();
  }

  /** Returns once the query has run, for a caller that reads row by row. It needs HiveServer2. */
  public ResultSet stream(String query) throws SQLException {
    return overJdbc().stream(query);
  }

  /** Each {@code table.column} of a database, as a BI tool asks for them. It needs HiveServer2. */
  public List<String> columnsOf(String database) throws SQLException {
    return overJdbc().columnsOf(database);
  }

  public String explain(String query) throws SQLException {
    return String.join("\n", run("EXPLAIN " + query));
  }

  /**
   * Creates an Inlay table.
   *
   * @param definition its name, and its columns in parentheses unless they are to be inferred
   * @param properties pairs in SQL, such as {@code 'a'='b'}
   */
  public void create(String definition, Object location, String... properties) throws SQLException {
    run(
        "CREATE EXTERNAL TABLE %s%sLOCATION '%s'".formatted(definition, INLAY, location)
            + (properties.length == 0
                ? ""
                : " TBLPROPERTIES (" + String.join(", ", properties) + ")"));
  }

  public void use(Planning planning) throws SQLException {
    for (String setting : planning.settings()) {
      run("SET " + setting);
    }
  }

  /** Inlay's counters for the last query. */
  public CounterFile counters() {
    return counters;
  }

  /** What Beeline would show about the last statement. It needs HiveServer2. */
  public String log() throws SQLException {
    return overJdbc().log();
  }

  /** What the server has logged since the last statement began. Only this has an MR job's error. */
  public String serverLog() {
    try (InputStream in = Files.newInputStream(serverLog)) {
      in.skipNBytes(loggedBefore);
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private JdbcLink overJdbc() {
    if (link instanceof JdbcLink jdbc) {
      return jdbc;
    }
    throw new UnsupportedOperationException("This version of Hive runs without HiveServer2.");
  }

  @Override
  public void close() throws IOException, SQLException {
    link.close();
  }
}
