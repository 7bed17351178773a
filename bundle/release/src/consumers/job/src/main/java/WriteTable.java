import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** Has DuckDB write the table that the checks read. */
public final class WriteTable {
  public static void main(String[] args) throws SQLException {
    String rows =
        """
        FROM (VALUES
          (1, [1, 2], 1.25, DATE '2019-05-01', TIMESTAMP '2019-05-01 07:00:01', '2020-01-01', '07'),
          (2, [3], 2.50, DATE '2019-05-02', TIMESTAMP '2019-05-02 07:00:02', '2020-01-02', '08'))
          t(id, xs, price, due, seen, dt, hour)
        """;
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      statement.execute(
          "COPY (%s) TO '%s' (FORMAT parquet, PARTITION_BY (dt, hour))".formatted(rows, args[0]));
    }
  }
}
