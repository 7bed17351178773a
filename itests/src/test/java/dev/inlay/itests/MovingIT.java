package dev.inlay.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.ScanCounter;
import dev.inlay.harness.Session;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Moving a stock Parquet table to Inlay and back, as docs/moving.md describes. */
class MovingIT {
  private static final String STOCK_OUTPUT =
      "org.apache.hadoop.hive.ql.io.parquet.MapredParquetOutputFormat";
  private static final String TO_INLAY =
      " SET FILEFORMAT INPUTFORMAT 'dev.inlay.hive.InlayInputFormat' OUTPUTFORMAT '"
          + STOCK_OUTPUT
          + "' SERDE 'dev.inlay.hive.InlaySerDe'";
  private static final String TO_STOCK = " SET FILEFORMAT PARQUET";
  private static final String WRITABLE = " SET TBLPROPERTIES ('inlay.writable'='true')";

  /** Nested two deep, which keeps the stock reader in row mode, where it is right. */
  private static final String COLUMNS =
      "(id int, price decimal(9,2), seen timestamp, items array<struct<sku:string,qty:int>>, attrs map<string,int>)";

  @TempDir Path lake;
  private Hive hive;

  @BeforeEach
  void connect() throws Exception {
    hive = new Hive().in(Mode.TEZ_VECTORS);
  }

  @AfterEach
  void disconnect() throws SQLException {
    hive.close();
  }

  /** The values of a row, for Hive to write. */
  private static String values(int id) {
    return "%1$d, %1$d.25, timestamp'2020-07-01 07:00:0%1$d.5', array(named_struct('sku', 's%1$d', 'qty', %1$d)), map('k', %1$d)"
        .formatted(id);
  }

  /** The same row, as Hive prints it. */
  private static String row(int id) {
    return "%1$d %1$d.25 2020-07-01 07:00:0%1$d.5 [{\"sku\":\"s%1$d\",\"qty\":%1$d}] {\"k\":%1$d}"
        .formatted(id);
  }

  /** The same row, written by DuckDB. */
  private static void write(int id, Path directory) throws Exception {
    Tables.write(
        "SELECT %1$d AS id, %1$d.25::DECIMAL(9,2) AS price, TIMESTAMP '2020-07-01 07:00:0%1$d.5' AS seen, [{sku: 's%1$d', qty: %1$d}] AS items, MAP {'k': %1$d} AS attrs"
            .formatted(id),
        directory.resolve(id + ".parquet"));
  }

  /** Three partitions. The last lies elsewhere, in a directory that claims another value. */
  private void createPartitioned() throws Exception {
    write(1, lake.resolve("t/dt=a"));
    write(2, lake.resolve("t/dt=b"));
    write(3, lake.resolve("elsewhere/id=9/dt=wrong"));
    hive.run(
        "CREATE EXTERNAL TABLE t %s PARTITIONED BY (dt string) STORED AS PARQUET LOCATION '%s/t'"
            .formatted(COLUMNS, lake),
        "ALTER TABLE t ADD PARTITION (dt='a') PARTITION (dt='b') PARTITION (dt='c') LOCATION '%s/elsewhere/id=9/dt=wrong'"
            .formatted(lake));
  }

  private void alterPartitions(String change, String... values) throws SQLException {
    for (String value : values) {
      hive.run("ALTER TABLE t PARTITION (dt='" + value + "')" + change);
    }
  }

  private void createPlain(String kind) throws SQLException {
    hive.run(
        "CREATE %s TABLE t %s STORED AS PARQUET"
            .formatted(kind.equals("external") ? "EXTERNAL" : "", COLUMNS));
    if (kind.equals("managed")) {
      // Hive 4 translates a plain CREATE TABLE to an external table. Hive 3 leaves it managed.
      hive.run("ALTER TABLE t SET TBLPROPERTIES ('EXTERNAL'='FALSE')");
      assertThat(hive.lines("DESCRIBE FORMATTED t")).anyMatch(line -> line.contains("MANAGED_"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"external", "translated", "managed"})
  void plainTableMovesTakesInsertsAndMovesBack(String kind) throws SQLException {
    createPlain(kind);
    hive.run("INSERT INTO t SELECT " + values(1));

    hive.run("ALTER TABLE t" + WRITABLE, "ALTER TABLE t" + TO_INLAY);
    hive.run("INSERT INTO t SELECT " + values(2), "INSERT INTO t SELECT * FROM t WHERE id = 1");
    List<String> expected = List.of(row(1), row(1), row(2));
    assertThat(hive.rows("SELECT * FROM t")).isEqualTo(expected);
    assertThat(hive.counter(ScanCounter.FILES_READ)).isEqualTo(3);
    assertThat(hive.counter(ScanCounter.VECTOR_BATCHES)).isPositive();

    hive.run("ALTER TABLE t" + TO_STOCK);
    assertThat(hive.rows("SELECT * FROM t")).isEqualTo(expected);
    assertThat(hive.readByInlay()).isFalse();
  }

  @Test
  void partitionsMoveOneByOneTakeInsertsAndMoveBack() throws Exception {
    createPartitioned();
    List<String> written = List.of(row(1) + " a", row(2) + " b", row(3) + " c");

    hive.run("ALTER TABLE t" + TO_INLAY);
    assertThat(hive.rows("SELECT * FROM t")).isEqualTo(written);
    assertThat(hive.readByInlay()).isFalse();
    alterPartitions(TO_INLAY, "a", "b", "c");
    assertThat(hive.rows("SELECT * FROM t")).isEqualTo(written);
    assertThat(hive.counter(ScanCounter.ROWS_READ)).isEqualTo(3);
    assertThat(hive.counter(ScanCounter.VECTOR_BATCHES)).isPositive();

    hive.run(
        "INSERT INTO t PARTITION (dt='c') SELECT " + values(4),
        "INSERT OVERWRITE TABLE t PARTITION (dt='b') SELECT " + values(5),
        "INSERT INTO t PARTITION (dt) SELECT id, price, seen, items, attrs, 'd' FROM t WHERE dt = 'a'");
    List<String> expected =
        List.of(row(1) + " a", row(1) + " d", row(3) + " c", row(4) + " c", row(5) + " b");
    assertThat(hive.rows("SELECT * FROM t")).isEqualTo(expected);
    assertThat(hive.counter(ScanCounter.ROWS_READ)).isEqualTo(5);

    hive.run("ALTER TABLE t" + TO_STOCK);
    alterPartitions(TO_STOCK, "a", "b", "c", "d");
    assertThat(hive.rows("SELECT * FROM t")).isEqualTo(expected);
    assertThat(hive.readByInlay()).isFalse();
    assertThat(
            Tables.duckDb(
                "SELECT id, items[1].sku, attrs['k'] FROM read_parquet('%s/t/dt=b/0*')"
                    .formatted(lake)))
        .containsExactly("5 s5 5");
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "PLAIN_ROWS")
  void halfMovedTableIsRight(Mode mode) throws Exception {
    createPartitioned();
    alterPartitions(TO_INLAY, "a", "c");
    hive.in(mode);

    for (String table : List.of(TO_STOCK, TO_INLAY)) {
      hive.run("ALTER TABLE t" + table);
      assertThat(hive.rows("SELECT * FROM t"))
          .as(table)
          .containsExactly(row(1) + " a", row(2) + " b", row(3) + " c");
      if (mode == Mode.TEZ_VECTORS || mode == Mode.TEZ_ROWS) {
        assertThat(hive.counter(ScanCounter.ROWS_READ)).isEqualTo(2);
      }
      assertThat(hive.rows("SELECT dt, items[0].qty FROM t WHERE id > 1"))
          .as(table)
          .containsExactly("b 2", "c 3");
    }
  }

  /** With flat columns the stock reader is vectorized too, and shares a stage with Inlay's. */
  @ParameterizedTest
  @EnumSource(names = {"TEZ_VECTORS", "MR_VECTORS"})
  void halfMovedFlatTableIsRight(Mode mode) throws Exception {
    createPartitioned();
    hive.run("ALTER TABLE t REPLACE COLUMNS (id int, price decimal(9,2)) CASCADE");
    alterPartitions(TO_INLAY, "a", "c");
    hive.in(mode);

    for (String table : List.of(TO_STOCK, TO_INLAY)) {
      hive.run("ALTER TABLE t" + table);
      assertThat(hive.rows("SELECT dt, id, price + 1 FROM t WHERE price > 1"))
          .as(table)
          .containsExactly("a 1 2.25", "b 2 3.25", "c 3 4.25");
    }
  }

  /** Hive's vectorized stock reader gets lists with NULLs wrong, so it must stay on rows. */
  @ParameterizedTest
  @EnumSource(names = {"TEZ_VECTORS", "MR_VECTORS"})
  void hookLeavesUnmovedPartitionsAsTheyAreWithoutIt(Mode mode) throws Exception {
    for (String day : List.of("a", "b")) {
      Tables.write(
          "SELECT * FROM (VALUES (1, [4, NULL, 6], {n: 1}), (2, [7, 8], {n: 2}), (3, [], NULL)) t(id, xs, s)",
          lake.resolve("t/dt=" + day + "/f.parquet"));
    }
    hive.run(
        "CREATE EXTERNAL TABLE t (id int, xs array<int>, s struct<n:int>) PARTITIONED BY (dt string) STORED AS PARQUET LOCATION '%s/t'"
            .formatted(lake),
        "MSCK REPAIR TABLE t");
    alterPartitions(TO_INLAY, "a");

    assertThat(
            hive.in(mode)
                .rows("SELECT dt, count(xs[1]), sum(xs[1]) FROM t WHERE id < 3 GROUP BY dt"))
        .containsExactly("a 1 8", "b 1 8");
  }

  @ParameterizedTest
  @EnumSource(names = {"FETCH", "TEZ_VECTORS", "MR_ROWS"})
  void connectionsReadingByPositionHoldsAfterTheMove(Mode mode) throws Exception {
    Tables.write("SELECT 5 AS id, {city: 'Oslo'} AS place", lake.resolve("t/f.parquet"));
    hive.in(mode)
        .run(
            "SET parquet.column.index.access=true",
            "CREATE EXTERNAL TABLE t (code int, site struct<town:string>) STORED AS PARQUET LOCATION '%s/t'"
                .formatted(lake),
            "ALTER TABLE t" + WRITABLE,
            "ALTER TABLE t" + TO_INLAY);

    assertThat(hive.rows("SELECT code, site.town FROM t")).containsExactly("5 Oslo");
  }

  @ParameterizedTest
  @EnumSource(names = {"FETCH", "TEZ_VECTORS", "MR_ROWS"})
  void partitionsFromBeforeAChangeOfColumnsAreRight(Mode mode) throws Exception {
    createPartitioned();
    hive.run(
        "ALTER TABLE t ADD COLUMNS (note string)",
        "ALTER TABLE t CHANGE id id bigint",
        "ALTER TABLE t" + TO_INLAY);
    alterPartitions(TO_INLAY, "a", "b", "c");

    assertThat(hive.in(mode).rows("SELECT id, note, dt FROM t"))
        .containsExactly("1 NULL a", "2 NULL b", "3 NULL c");
  }

  @Test
  void writableTableCanBeCreatedFromAQueryAndLoaded() throws Exception {
    write(1, lake.resolve("source"));
    write(2, lake.resolve("incoming"));
    hive.create("source", "", lake.resolve("source"));
    hive.run(
        "CREATE TABLE t"
            + Hive.INLAY.replace("dev.inlay.hive.InlayOutputFormat", STOCK_OUTPUT)
            + "TBLPROPERTIES ('inlay.writable'='true') AS SELECT * FROM source",
        "LOAD DATA INPATH '" + lake.resolve("incoming") + "' INTO TABLE t");

    assertThat(hive.in(Mode.FETCH).rows("SELECT * FROM t")).containsExactly(row(1), row(2));
  }

  @Test
  void formatBeforePropertyLeavesAnExternalTableReadOnlyUntilItIsSet() throws SQLException {
    createPlain("translated");
    hive.run("ALTER TABLE t" + TO_INLAY);

    assertThatThrownBy(() -> hive.run("INSERT INTO t SELECT " + values(1)))
        .hasMessageContainingAll("is read-only", "inlay.writable=true");
    hive.run("ALTER TABLE t" + TO_STOCK, "ALTER TABLE t" + TO_INLAY, "ALTER TABLE t" + WRITABLE);
    hive.run("INSERT INTO t SELECT " + values(1));
    assertThat(hive.in(Mode.FETCH).rows("SELECT * FROM t")).containsExactly(row(1));
    hive.run("DROP TABLE t");
  }

  @Test
  void formatBeforePropertyIsRefusedForAManagedTable() throws SQLException {
    createPlain("managed");

    assertThatThrownBy(() -> hive.run("ALTER TABLE t" + TO_INLAY))
        .hasMessageContainingAll("must be EXTERNAL", "inlay.writable=true");
    hive.in(Mode.TEZ_ROWS);
    assertThatThrownBy(() -> hive.run("ALTER TABLE t" + TO_INLAY)).isInstanceOf(SQLException.class);
    assertThat(hive.log()).contains("inlay.writable=true");

    hive.run("ALTER TABLE t" + WRITABLE, "ALTER TABLE t" + TO_INLAY);
    assertThatThrownBy(() -> hive.run("ALTER TABLE t UNSET TBLPROPERTIES ('inlay.writable')"))
        .isInstanceOf(SQLException.class);
    assertThat(hive.log()).contains("inlay.writable=true");
    hive.run(
        "ALTER TABLE t" + TO_STOCK,
        "ALTER TABLE t UNSET TBLPROPERTIES ('inlay.writable')",
        "DROP TABLE t");
  }

  @ParameterizedTest
  @EnumSource(names = {"FETCH", "TEZ_ROWS"})
  void serDeWithoutTheInputFormatIsNamed(Mode mode) throws Exception {
    write(1, lake);
    hive.in(mode)
        .run(
            "CREATE EXTERNAL TABLE t %s STORED AS PARQUET LOCATION '%s'".formatted(COLUMNS, lake),
            "ALTER TABLE t SET SERDE 'dev.inlay.hive.InlaySerDe'");

    assertThatThrownBy(() -> hive.rows("SELECT * FROM t"))
        .hasMessageContaining("dev.inlay.hive.InlayInputFormat");
    hive.run("ALTER TABLE t" + TO_STOCK);
    assertThat(hive.rows("SELECT * FROM t")).containsExactly(row(1));
  }

  @Test
  void tableCanBeMovedBackOrDroppedWithoutTheJar() throws Exception {
    createPartitioned();
    hive.run("ALTER TABLE t" + TO_INLAY);
    alterPartitions(TO_INLAY, "a");
    hive.create("u", "id int", lake.resolve("t"));

    try (Session plain = Hive.server().connect()) {
      plain.run("USE " + hive.database());
      plain.run("DROP TABLE u");
      plain.run("ALTER TABLE t" + TO_STOCK);
      plain.run("ALTER TABLE t PARTITION (dt='a')" + TO_STOCK);
      assertThat(plain.rows("SELECT id FROM t")).containsExactlyInAnyOrder("1", "2", "3");
    }
  }

  /**
   * The embedded metastore has no transaction tables, so it cannot make a transactional table. A
   * SerDe property puts the same flag in the same place.
   */
  @Test
  void tableMarkedTransactionalIsRefused() throws SQLException {
    createPlain("external");
    hive.run(
        "ALTER TABLE t" + WRITABLE, "ALTER TABLE t SET SERDEPROPERTIES ('transactional'='true')");

    assertThatThrownBy(() -> hive.run("ALTER TABLE t" + TO_INLAY))
        .hasMessageContaining("is transactional");
    hive.in(Mode.TEZ_ROWS).run("ALTER TABLE t" + TO_INLAY);
    assertThatThrownBy(() -> hive.rows("SELECT * FROM t")).hasMessageContaining("is transactional");
    hive.run("ALTER TABLE t" + TO_STOCK, "DROP TABLE t");
  }
}
