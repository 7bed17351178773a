package dev.inlay.harness;

import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;

/** A database in memory. It writes test tables, and answers from the rows that it wrote. */
public final class DuckDb implements AutoCloseable {
  private final JdbcLink link;

  public DuckDb() throws SQLException {
    link = new JdbcLink(DriverManager.getConnection("jdbc:duckdb:"));
  }

  /** Runs statements, and returns the result in the form of {@link Session#rows}. */
  public List<String> rows(String sql) throws SQLException {
    return link.run(sql).stream().sorted().toList();
  }

  /** Writes a table or a parenthesized query, with the options of DuckDB's COPY. */
  public void copy(String rows, Object target, String options) throws SQLException {
    link.run("COPY " + rows + " TO '" + target + "' (" + options + ")");
  }

  @Override
  public void close() throws SQLException {
    link.close();
  }
}
