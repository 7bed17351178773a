package dev.inlay.benchmarks;

import dev.inlay.hive.InlayInputFormat;
import dev.inlay.hive.InlaySerDe;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat;
import org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe;

/** The JVM of one reader that runs on Hive's class path. Takes the reader's name, then files. */
public final class Readers {
  private Readers() {}

  public static void main(String[] args) {
    Timing.run(Arrays.copyOfRange(args, 1, args.length), named(args[0]));
  }

  private static Timing.Reader named(String name) {
    return switch (name) {
      case "inlay" -> new MapReduceReaders()::batches;
      case "inlay-mapreduce-rows" -> new MapReduceReaders()::rows;
      case "inlay-rows" -> new HiveReaders(new InlayInputFormat(), new InlaySerDe())::rows;
      case "visit-only" -> new HiveReaders(new InlayInputFormat(), new InlaySerDe())::visitOnly;
      case "stock-rows" ->
          new HiveReaders(new MapredParquetInputFormat(), new ParquetHiveSerDe())::rows;
      case "stock-vectors" ->
          new HiveReaders(new MapredParquetInputFormat(), new ParquetHiveSerDe())::batches;
      case "floor" -> new Floor();
      case "duckdb" -> Readers::duckDb;
      default -> throw new IllegalArgumentException(name);
    };
  }

  /** The scan fills DuckDB's own vectors and drops them. */
  private static long duckDb(String file, boolean verify) throws SQLException {
    inDuckDb("EXPLAIN ANALYZE SELECT * FROM '" + file.replace("'", "''") + "'");
    return 0;
  }

  static boolean inDuckDb(String sql) throws SQLException {
    try (Connection connection =
            DriverManager.getConnection("jdbc:duckdb:;threads=1;enable_external_file_cache=false");
        Statement statement = connection.createStatement()) {
      return statement.execute(sql);
    }
  }
}
