package dev.inlay.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.ScanCounter;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Bucketed tables that Hive wrote, moved to Inlay. Tables that stay stock give the answers. */
class BucketsIT {
  private static final String ROWS =
      "SELECT (range % 3000)::int id, range::int n, [range::int, 1] l FROM range(9000)";
  private static final String JOIN =
      "SELECT count(*), sum(a.n), sum(b.l[0]) FROM %s a JOIN %s b ON a.id = b.id WHERE b.n %% 3 > 0";

  private static Hive hive;

  @BeforeAll
  static void createTables(@TempDir Path lake) throws Exception {
    hive = new Hive().in(Mode.TEZ_VECTORS);
    hive.create("source", "", Tables.write(ROWS, lake.resolve("f")).getParent());
    for (String table : List.of("stock", "moved", "other")) {
      create(table);
    }
    move("moved");
    move("other");
  }

  private static void create(String table) throws SQLException {
    hive.run(
        "CREATE EXTERNAL TABLE %s (id int, n int, l array<int>) CLUSTERED BY (id) SORTED BY (id) INTO 4 BUCKETS STORED AS PARQUET"
            .formatted(table),
        "INSERT INTO %s SELECT * FROM source".formatted(table));
  }

  private static void move(String table) throws SQLException {
    hive.run(
        "ALTER TABLE " + table + " SET TBLPROPERTIES ('inlay.writable'='true')",
        "ALTER TABLE " + table + " SET FILEFORMAT INLAY");
  }

  @AfterAll
  static void disconnect() throws SQLException {
    hive.close();
  }

  @ParameterizedTest
  @EnumSource(names = {"FETCH", "TEZ_VECTORS", "TEZ_ROWS", "MR_VECTORS"})
  void filtersAndSamplesFindTheirBuckets(Mode mode) throws SQLException {
    String sample = "SELECT id, n FROM %s TABLESAMPLE (BUCKET 3 OUT OF 4 ON id) s";
    List<String> sampled = hive.in(Mode.PLAIN_ROWS).rows(sample.formatted("stock"));
    hive.in(mode);

    assertThat(hive.rows(sample.formatted("moved"))).hasSizeBetween(1500, 3000).isEqualTo(sampled);
    for (int id = 1; id <= 4; id++) {
      assertThat(hive.rows("SELECT l[0] FROM moved WHERE id = " + id))
          .containsExactlyInAnyOrder("" + id, "" + (3000 + id), "" + (6000 + id));
    }
  }

  @Test
  void pruningLeavesOneFile() throws SQLException {
    hive.in(Mode.TEZ_VECTORS);

    assertThat(hive.explain("EXTENDED SELECT n FROM moved WHERE id = 7"))
        .contains("buckets included");
    assertThat(hive.rows("SELECT sum(n) FROM moved WHERE id = 7")).containsExactly("9021");
    assertThat(hive.counter(ScanCounter.VECTOR_BATCHES)).isPositive();
  }

  /** Hive joins by buckets only where it may trust an external table's, and no side fits a task. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          TEZ_VECTORS | CUSTOM_EDGE | hive.auto.convert.join.hashtable.max.entries=3000
          TEZ_ROWS | CUSTOM_EDGE | hive.auto.convert.join.hashtable.max.entries=3000
          TEZ_VECTORS | Dummy Store | hive.auto.convert.join=false
          TEZ_ROWS | Dummy Store | hive.auto.convert.join=false
          MR_VECTORS | Sorted Merge Bucket Map Join | hive.optimize.bucketmapjoin.sortedmerge=true
          MR_ROWS | Sorted Merge Bucket Map Join | hive.optimize.bucketmapjoin.sortedmerge=true
          """)
  void joinsByBuckets(Mode mode, String shown, String setting) throws Exception {
    String query = JOIN.formatted(hive.database() + ".moved", hive.database() + ".other");
    String written = "(" + ROWS + ")";
    try (Hive own = new Hive().in(mode)) {
      own.run(
          "SET hive.disable.unsafe.external.table.operations=false",
          "SET hive.optimize.bucketmapjoin=true",
          "SET hive.explain.user=false",
          "SET " + setting);

      assertThat(own.explain(query)).contains(shown);
      assertThat(own.rows(query))
          .isEqualTo(Tables.duckDb(JOIN.formatted(written, written).replace("[0]", "[1]")));
    }
  }

  @Test
  void aTableTakesInsertsAndMovesBackWithItsBuckets() throws SQLException {
    hive.in(Mode.TEZ_VECTORS);
    create("returning");
    assertThatThrownBy(() -> hive.run("ALTER TABLE returning SET FILEFORMAT INLAY"))
        .hasMessageContainingAll("is bucketed", "inlay.writable");
    move("returning");

    hive.run(
        "INSERT INTO returning SELECT * FROM moved",
        "ALTER TABLE returning SET FILEFORMAT PARQUET");

    assertThat(String.join("", hive.lines("SHOW CREATE TABLE returning")))
        .contains("INTO 4 BUCKETS");
    assertThat(hive.rows("SELECT sum(n) FROM returning WHERE id = 7")).containsExactly("18042");
  }
}
