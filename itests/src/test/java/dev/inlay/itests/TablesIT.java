package dev.inlay.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a table's definition means: its location, its options, its columns and its writes. */
class TablesIT {
  @TempDir Path lake;
  private Hive hive;
  private Path root;

  @BeforeEach
  void connect() throws Exception {
    hive = new Hive();
    root = lake.resolve("t");
    Tables.write("SELECT 1 AS id", root.resolve("dt=20200101/a.parquet"));
    Tables.write("SELECT 2 AS id", root.resolve("dt=20200101/b.parquet"));
    Tables.write("SELECT 3 AS id", root.resolve("dt=20200102/c.parquet"));
  }

  @AfterEach
  void disconnect() throws SQLException {
    hive.close();
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "PLAIN_ROWS")
  void rootAndLeafBothSeeTheField(Mode mode) throws Exception {
    hive.in(mode).create("whole", "dt int, id int", root);
    hive.create("leaf", "id int, dt string", root.resolve("dt=20200101"));

    assertThat(hive.rows("SELECT * FROM leaf")).containsExactly("1 20200101", "2 20200101");
    Tables.write("SELECT 4 AS id", root.resolve("dt=__HIVE_DEFAULT_PARTITION__/d.parquet"));
    assertThat(hive.rows("SELECT * FROM whole"))
        .containsExactly("20200101 1", "20200101 2", "20200102 3", "NULL 4");
  }

  @ParameterizedTest
  @EnumSource(names = {"FETCH", "TEZ_VECTORS", "MR_ROWS"})
  void eachRowKnowsItsFile(Mode mode) throws SQLException {
    hive.in(mode).create("t", "id int", root);

    assertThat(hive.rows("SELECT id, regexp_extract(INPUT__FILE__NAME, '[^/]*$', 0) FROM t"))
        .containsExactly("1 a.parquet", "2 b.parquet", "3 c.parquet");
  }

  @ParameterizedTest
  @EnumSource(names = {"FETCH", "TEZ_VECTORS", "MR_ROWS"})
  void settingsCannotShadowTheTable(Mode mode) throws SQLException {
    hive.in(mode).create("t", "id int, dt string", root, "'inlay.glob'='*/{a,c}*'");
    hive.run(
        "SET inlay.glob=*/b*",
        "SET inlay.root=/elsewhere",
        "SET columns=dt,id",
        "SET inlay.writable=true");

    assertThat(hive.rows("SELECT * FROM t")).containsExactly("1 20200101", "3 20200102");
  }

  @ParameterizedTest
  @EnumSource(names = {"TEZ_VECTORS", "MR_VECTORS"})
  void tablesThatShareOrNestLocationsKeepTheirOwnRows(Mode mode) throws SQLException {
    hive.in(mode).create("whole", "id int, dt string", root);
    hive.create("globbed", "dt int, id bigint", root, "'inlay.glob'='*/b*'");
    hive.create(
        "leaf",
        "id int, dt string",
        root.resolve("dt=20200102"),
        "'inlay.root'='" + root.resolve("dt=20200102") + "'");

    assertThat(
            hive.rows(
                "SELECT 'w', id, dt FROM whole UNION ALL SELECT 'g', id, cast(dt + 1 AS string) FROM globbed UNION ALL SELECT 'l', id, dt FROM leaf"))
        .containsExactly(
            "g 2 20200102", "l 3 NULL", "w 1 20200101", "w 2 20200101", "w 3 20200102");
    assertThat(hive.rows("SELECT l.id, l.dt, w.dt FROM leaf l JOIN whole w ON l.id = w.id"))
        .containsExactly("3 NULL 20200102");
  }

  @ParameterizedTest
  @EnumSource(names = {"FETCH", "TEZ_VECTORS", "MR_VECTORS"})
  void emptyTable(Mode mode) throws SQLException {
    hive.in(mode)
        .create(
            "t", "id int, dt string", lake.resolve("empty/dt=1"), "'inlay.root'='" + lake + "'");

    assertThat(hive.rows("SELECT * FROM t")).isEmpty();
    assertThat(hive.rows("SELECT count(*) FROM t")).containsExactly("0");
  }

  @Test
  void columnsAreInferredOnceAndCanBeAltered() throws Exception {
    Tables.write(
        "SELECT 5000000000 AS ID, [{\"Unit Price\": 1.5}] AS items",
        root.resolve("dt=20200103/d.parquet"));
    hive.create("t", "", root);
    Tables.write("SELECT 'late' AS note", root.resolve("dt=20200104/e.parquet"));

    assertThat(hive.lines("DESCRIBE t"))
        .map(String::strip)
        .containsExactly("id bigint", "items array<struct<unit price:decimal(2,1)>>", "dt string");
    hive.run("ALTER TABLE t ADD COLUMNS (note string COMMENT 'added')");
    assertThat(hive.lines("DESCRIBE t")).endsWith("note string added");
    assertThat(hive.rows("SELECT * FROM t WHERE dt > '20200102'"))
        .containsExactly(
            "5000000000 [{\"unit price\":1.5}] 20200103 NULL", "NULL NULL 20200104 late");
  }

  @Test
  void definitionsThatCannotWorkAreRefused() throws SQLException {
    assertThatThrownBy(() -> hive.create("t", "", lake.resolve("none")))
        .hasMessageContaining("has no Parquet files");
    assertThatThrownBy(
            () -> hive.run("CREATE TABLE t (id int)" + Hive.INLAY + "LOCATION '" + root + "'"))
        .hasMessageContaining("must be EXTERNAL");
    assertThatThrownBy(() -> hive.create("t", "u uniontype<int,string>", root))
        .hasMessageContaining("Column u");
    hive.run(
        "CREATE EXTERNAL TABLE t (id int) CLUSTERED BY (id) INTO 2 BUCKETS"
            + Hive.INLAY
            + "LOCATION '"
            + root
            + "'");
    assertThatThrownBy(() -> hive.rows("SELECT * FROM t")).hasMessageContaining("is bucketed");
  }

  @ParameterizedTest
  @EnumSource(names = {"FETCH", "TEZ_ROWS"})
  void missingSerDeIsNamed(Mode mode) throws SQLException {
    hive.in(mode)
        .run(
            "CREATE EXTERNAL TABLE t (id int)"
                + Hive.INLAY.substring(Hive.INLAY.indexOf(" STORED"))
                + "LOCATION '"
                + root
                + "'");

    assertThatThrownBy(() -> hive.rows("SELECT * FROM t"))
        .hasMessageContaining("ROW FORMAT SERDE 'dev.inlay.hive.InlaySerDe'");
  }

  @ParameterizedTest
  @EnumSource(names = {"TEZ_VECTORS", "TEZ_ROWS"})
  void insertsAreRefusedAndLeaveTheFiles(Mode mode) throws Exception {
    hive.in(mode).create("t", "id int, dt string", root);
    List<String> before = Tables.files(root);

    for (String insert :
        List.of(
            "INSERT INTO t VALUES (9, 'x')",
            "INSERT OVERWRITE TABLE t SELECT * FROM t WHERE id < 0",
            "INSERT OVERWRITE TABLE t SELECT * FROM t WHERE false")) {
      assertThatThrownBy(() -> hive.run(insert)).as(insert).hasMessageContaining("is read-only");
    }
    assertThat(Tables.files(root)).isEqualTo(before);
    assertThat(hive.rows("SELECT count(*) FROM t")).containsExactly("3");
  }

  @Test
  void hookRefusesWhatNeverReachesTheSerDe() throws Exception {
    hive.in(Mode.TEZ_VECTORS)
        .create("t", "id int, dt string", root, "'external.table.purge'='true'");
    Path other = Tables.write("SELECT 9 AS id", lake.resolve("other/f.parquet"));
    List<String> before = Tables.files(lake);

    for (String change :
        List.of(
            "LOAD DATA INPATH '" + other + "' OVERWRITE INTO TABLE t",
            "TRUNCATE TABLE t",
            "DROP TABLE t",
            "DROP DATABASE " + hive.database() + " CASCADE")) {
      assertThatThrownBy(() -> hive.run(change)).as(change).hasMessageContaining("is read-only");
    }
    hive.run(
        "ANALYZE TABLE t COMPUTE STATISTICS",
        "ANALYZE TABLE t COMPUTE STATISTICS FOR COLUMNS",
        "ALTER TABLE t SET TBLPROPERTIES ('external.table.purge'='false')",
        "DROP TABLE t");
    assertThat(Tables.files(lake)).isEqualTo(before);
  }

  @ParameterizedTest
  @EnumSource(names = {"FETCH", "TEZ_VECTORS", "TEZ_ROWS"})
  void failedReadNamesTheFileAndSpoilsNothing(Mode mode) throws Exception {
    hive.in(mode).create("t", "id int, dt string", root);
    Path stray = Files.writeString(root.resolve("dt=20200102/notes.csv"), "not,parquet\n1,2\n");

    assertThatThrownBy(() -> hive.rows("SELECT id FROM t"))
        .hasMessageContainingAll("notes.csv", "not a Parquet file");
    Files.delete(stray);
    assertThat(hive.rows("SELECT sum(id) FROM t")).containsExactly("6");
  }
}
