package dev.inlay.harness;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.apache.hive.jdbc.HiveStatement;

/** A connection to HiveServer2, or to DuckDB. */
final class JdbcLink implements Link {
  private final Connection connection;
  private Statement last;

  JdbcLink(Connection connection) throws SQLException {
    this.connection = connection;
    last = connection.createStatement();
  }

  @Override
  public List<String> run(String sql) throws SQLException {
    List<String> rows = new ArrayList<>();
    if (nextStatement().execute(sql)) {
      ResultSet result = last.getResultSet();
      int columns = result.getMetaData().getColumnCount();
      while (result.next()) {
        StringJoiner row = new StringJoiner("\t");
        for (int column = 1; column <= columns; column++) {
          row.add(Objects.requireNonNullElse(result.getString(column), "NULL"));
        }
        rows.add(row.toString());
      }
    }
    return rows;
  }

  ResultSet stream(String query) throws SQLException {
    return nextStatement().executeQuery(query);
  }

  List<String> columnsOf(String database) throws SQLException {
    List<String> names = new ArrayList<>();
    try (ResultSet columns = connection.getMetaData().getColumns(null, database, "%", "%")) {
      while (columns.next()) {
        names.add(columns.getString("TABLE_NAME") + "." + columns.getString("COLUMN_NAME"));
      }
    }
    return names;
  }

  /** Each stays open until the next, since its log goes with it. */
  private Statement nextStatement() throws SQLException {
    last.close();
    last = connection.createStatement();
    return last;
  }

  String log() throws SQLException {
    return String.join("\n", ((HiveStatement) last).getQueryLog(false, 10_000));
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
