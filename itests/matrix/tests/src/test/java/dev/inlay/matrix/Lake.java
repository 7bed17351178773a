package dev.inlay.matrix;

import dev.inlay.harness.DuckDb;
import dev.inlay.harness.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

/** The test tables. DuckDB writes them, and answers queries from the rows that it wrote. */
final class Lake {
  static final int EVENTS = 6000;

  static final String EVENT_COLUMNS =
      "id bigint, a array<int>, attrs map<string,string>, s struct<k:int,geo:struct<city:string>>,"
          + " items array<struct<sku:string,qty:int>>, price decimal(12,2), big decimal(30,2),"
          + " day date, seen timestamp";

  /** Hive and DuckDB read this alike. */
  static final String TOTALS = "SELECT dt, count(*), sum(id), sum(s.k) FROM events GROUP BY dt";

  /** In Hive's SQL. It needs the pipeline before a map join and after it. */
  static final String JOIN_THEN_EXPLODE =
      "SELECT kind, sum(item.qty), sum(cost) FROM (SELECT kind, items, if(s.k > 4, 1, price) AS cost"
          + " FROM events e JOIN days d ON e.dt = d.dt WHERE size(a) > 0) j"
          + " LATERAL VIEW explode(items) x AS item GROUP BY kind ORDER BY kind";

  private static final String TABLES =
      """
      CREATE TABLE events AS SELECT i AS id,
        if(i % 11 = 0, NULL, [if((i + j) % 7 = 0, NULL, (i * j % 5)::INT) FOR j IN range(i % 5)]) AS a,
        if(i % 17 = 0, NULL, map(['k' || j FOR j IN range(i % 3)], ['v' || (i + j) % 4 FOR j IN range(i % 3)])) AS attrs,
        if(i % 19 = 0, NULL, {k: (i % 10)::INT, geo: if(i % 4 = 0, NULL, {city: 'c' || i % 5})}) AS s,
        if(i % 23 = 0, NULL, [{sku: 's' || (i + j) % 8, qty: (i % 7 + j)::INT} FOR j IN range(i % 4)]) AS items,
        if(i % 29 = 0, NULL, (i + 0.25)::DECIMAL(12,2)) AS price,
        (i + 100000000000000000000.75)::DECIMAL(30,2) AS big,
        DATE '2020-01-01' + (i % 40)::INT AS day,
        TIMESTAMP '2020-01-01 07:00:00.25' + to_seconds(i) AS seen,
        'd' || i % 3 AS dt
      FROM range(6000) t(i);
      CREATE TABLE days AS FROM (VALUES ('d0', 'work', 'eu'), ('d1', 'rest', 'eu'), ('d2', 'work', 'us')) t(dt, kind, region);
      CREATE TABLE wide AS SELECT i AS id, md5(i::VARCHAR) AS a, md5((i + 1)::VARCHAR) AS b, i % 7 AS c FROM range(204800) t(i);
      """;

  /** The rows of wide/part.parquet, whose ids count from 0, and its row groups. */
  static final int WIDE_ROWS = 204_800;

  static final int WIDE_ROW_GROUPS = 10;

  private static DuckDb duckDb;
  private static Path root;

  private Lake() {}

  /** The directory that holds the tables. */
  static synchronized Path root() throws IOException, SQLException {
    if (root == null) {
      root = Build.newDirectory("lake");
      duckDb = new DuckDb();
      duckDb.rows(TABLES);
      copy("events", "events", "PARTITION_BY (dt)");
      copy("days", "days", "PARTITION_BY (region)");
      copy("(SELECT id, 2020 + id % 2 AS _year FROM events)", "hidden", "PARTITION_BY (_year)");
      Files.createDirectories(root.resolve("wide"));
      copy("wide", "wide/part.parquet", "ROW_GROUP_SIZE " + WIDE_ROWS / WIDE_ROW_GROUPS);
      Files.createDirectories(root.resolve("events/dt=empty"));
      Files.createDirectories(root.resolve("nothing"));
    }
    return root;
  }

  private static void copy(String rows, String target, String option) throws SQLException {
    duckDb.copy(rows, root.resolve(target), "FORMAT parquet, " + option);
  }

  /** DuckDB's answer to {@link #JOIN_THEN_EXPLODE}. */
  static List<String> joinThenExplode() throws IOException, SQLException {
    return answer(
        "SELECT kind, sum(item.qty), sum(if(s.k > 4, 1, price)) FROM events JOIN days USING (dt),"
            + " unnest(items) x(item) WHERE len(a) > 0 GROUP BY kind");
  }

  /** DuckDB's answer, in the form of {@link Session#rows}. */
  static synchronized List<String> answer(String query) throws IOException, SQLException {
    root();
    return duckDb.rows(query);
  }
}
