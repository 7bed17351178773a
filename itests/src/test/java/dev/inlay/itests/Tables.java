package dev.inlay.itests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.harness.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Test tables, written by DuckDB. */
final class Tables {
  static final int EVENTS = 3000;

  static final String EVENT_COLUMNS =
      "id bigint, a array<int>, tags array<string>, attrs map<string,string>,"
          + " s struct<k:int,v:double,geo:struct<city:string,zip:int>>, items array<struct<sku:string,qty:int>>,"
          + " deep map<int,array<struct<xs:array<bigint>>>>, price decimal(12,2), dt string";

  /** Nulls at every level, empty lists and maps, and repeated elements. */
  static final String EVENT_ROWS =
      """
      SELECT i AS id,
        if(i % 11 = 0, NULL, [if((i + j) % 7 = 0, NULL, (i * j % 5)::INT) FOR j IN range(i % 5)]) AS a,
        if(i % 13 = 0, NULL, ['t' || (i + j * j) % 4 FOR j IN range(i % 4)]) AS tags,
        if(i % 17 = 0, NULL, map(['k' || j FOR j IN range(i % 3)], [if((i + j) % 5 = 0, NULL, 'v' || i % 9) FOR j IN range(i % 3)])) AS attrs,
        if(i % 19 = 0, NULL, {k: if(i % 3 = 0, NULL, (i % 10)::INT), v: i / 4, geo: if(i % 4 = 0, NULL, {city: 'c' || i % 6, zip: i::INT})}) AS s,
        if(i % 23 = 0, NULL, [if((i + j) % 9 = 0, NULL, {sku: 's' || (i + j) % 8, qty: if(j = 2, NULL, (i % 7 + j)::INT)}) FOR j IN range(i % 6)]) AS items,
        map([1], [[{xs: [i, NULL, j]} FOR j IN range(i % 3)]]) AS deep,
        if(i % 29 = 0, NULL, (i / 8)::DECIMAL(12,2)) AS price,
        '2020010' || (1 + i % 3) AS dt
      FROM range(3000) t(i)
      """;

  private Tables() {}

  static Path events(Path root) throws IOException, SQLException {
    return copy(EVENT_ROWS, root, "FORMAT parquet, PARTITION_BY (dt)");
  }

  /** Writes a query's rows as one Parquet file. */
  static Path write(String query, Path file) throws IOException, SQLException {
    return copy(query, file, "FORMAT parquet");
  }

  static Path copy(String query, Path target, String options) throws IOException, SQLException {
    Files.createDirectories(target.getParent());
    duckDb("COPY (" + query + ") TO '" + target + "' (" + options + ")");
    return target;
  }

  /** DuckDB's answer, in the form of {@link Hive#rows}. */
  static List<String> duckDb(String sql) throws SQLException {
    try (DuckDb duckDb = new DuckDb()) {
      return Hive.spaced(duckDb.rows(sql)).stream().sorted().toList();
    }
  }

  /**
   * Every file below a directory, with its size. Hive's staging directories are left out, since it
   * removes them in the background after a statement has ended.
   */
  static List<String> files(Path root) throws IOException {
    List<String> files = new ArrayList<>();
    try (Stream<Path> children = Files.list(root)) {
      for (Path child : children.sorted().toList()) {
        if (!child.getFileName().toString().startsWith(".hive-staging")) {
          files.addAll(
              Files.isDirectory(child) ? files(child) : List.of(child + " " + Files.size(child)));
        }
      }
    }
    return files;
  }

  /**
   * Creates the Inlay table {@code events}, and the same rows in {@code as_orc}. The copy gives
   * expected answers only in plain row mode, since Hive's vector operators have faults of their
   * own.
   */
  static void eventsWithOrcCopy(Hive hive, Path directory) throws Exception {
    hive.create("events", EVENT_COLUMNS, events(directory.resolve("events")));
    // The copy comes through JSON, so that it owes nothing to a Parquet reader.
    Path json = copy(EVENT_ROWS, directory.resolve("json/rows"), "FORMAT json").getParent();
    hive.in(Mode.PLAIN_ROWS)
        .run(
            "CREATE EXTERNAL TABLE as_json (%s) STORED AS JSONFILE LOCATION '%s'"
                .formatted(EVENT_COLUMNS, json),
            "CREATE EXTERNAL TABLE as_orc STORED AS ORC AS SELECT * FROM as_json");
  }

  /** Reports the first row that differs, and not thousands. */
  static void assertSameRows(List<String> actual, List<String> expected) {
    assertThat(actual.size()).isPositive().isEqualTo(expected.size());
    for (int row = 0; row < actual.size(); row++) {
      assertThat(actual.get(row)).isEqualTo(expected.get(row));
    }
  }
}
