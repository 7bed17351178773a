package dev.inlay.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.harness.DuckDb;
import dev.inlay.harness.HiveServer;
import dev.inlay.harness.HiveVersion;
import dev.inlay.harness.Session;
import dev.inlay.harness.SetUp;
import java.sql.SQLException;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;

/**
 * Times one query in YARN containers, on Inlay and on STORED AS PARQUET. It needs the matrix's
 * cluster, so it runs under JUnit, but only when named: {@code bin/matrix YarnBenchmark}.
 */
class YarnBenchmark {
  private static final int FILES = 16;
  private static final int RUNS = 2;
  private static final String COLUMNS =
      " (country string, items array<struct<qty:int,price:bigint>>)";
  private static final String QUERY =
      "SELECT country, sum(i.qty * i.price) FROM %s LATERAL VIEW explode(items) x AS i GROUP BY country";

  @Test
  void explodeAndGroup() throws Exception {
    java.nio.file.Path file = Build.newDirectory("benchmark").resolve("0.parquet");
    try (DuckDb duckDb = new DuckDb()) {
      duckDb.copy(
          "(SELECT 'C' || hash(range) % 200 country, [{qty: (hash(range, i) % 9)::int, price:"
              + " (hash(i, range) % 20000)::bigint} FOR i IN range((hash(range, 1) % 9)::int)] items"
              + " FROM range(1000000))",
          file, "FORMAT parquet");
    }
    try (Hdfs hdfs = new Hdfs();
        Yarn yarn = new Yarn(hdfs);
        HiveServer server = yarn.hive(HiveVersion.HIVE_4_0);
        Session hive = server.connect(SetUp.ADD_JAR_AND_HOOK, "tez")) {
      Path table = hdfs.upload(file).getParent();
      for (int i = 1; i < FILES; i++) {
        hdfs.files().copyFromLocalFile(new Path(file.toUri()), new Path(table, i + ".parquet"));
      }
      hive.create("inlay" + COLUMNS, table);
      hive.run(
          "CREATE EXTERNAL TABLE stock" + COLUMNS + " STORED AS PARQUET LOCATION '" + table + "'");
      // The matrix's containers otherwise run without the optimizing compiler.
      hive.run("SET hive.tez.java.opts=-Xmx400m -XX:+UseSerialGC -Djava.net.preferIPv4Stack=true");

      assertThat(time(hive, "inlay")).isEqualTo(time(hive, "stock")).hasSize(200);
    }
  }

  private static List<String> time(Session hive, String table) throws SQLException {
    List<String> rows = List.of();
    for (int run = 1; run <= RUNS; run++) {
      long start = System.nanoTime();
      rows = hive.rows(QUERY.formatted(table));
      System.out.printf(
          "On YARN, %s, run %d: %.1f s%n", table, run, (double) (System.nanoTime() - start) / 1e9);
    }
    return rows;
  }
}
