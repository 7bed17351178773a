package dev.inlay.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.InputStream;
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
import org.junit.jupiter.params.provider.ValueSource;

/** A moved table follows the settings that the stock reader follows. */
class StockSettingsIT {
  private static final String BY_POSITION = "parquet.column.index.access";
  private static final String SKIP = "SET hive.parquet.timestamp.skip.conversion=";

  @TempDir Path lake;
  private Hive hive;

  @BeforeEach
  void connect() throws Exception {
    hive = new Hive();
  }

  @AfterEach
  void disconnect() throws SQLException {
    hive.close();
  }

  /** Three tables over the same files: {@code stock}, {@code moved}, and one with path fields. */
  private void createTables(String columns) throws SQLException {
    for (String name : List.of("stock", "moved")) {
      hive.run(
          "CREATE EXTERNAL TABLE %s (%s) STORED AS PARQUET LOCATION '%s' TBLPROPERTIES ('inlay.writable'='true')"
              .formatted(name, columns, lake));
    }
    hive.run(
        "ALTER TABLE moved SET FILEFORMAT INPUTFORMAT 'dev.inlay.hive.InlayInputFormat' OUTPUTFORMAT"
            + " 'org.apache.hadoop.hive.ql.io.parquet.MapredParquetOutputFormat' SERDE 'dev.inlay.hive.InlaySerDe'");
    hive.create("with_fields", columns, lake);
  }

  private void assertBothGive(String query, String... expected) throws SQLException {
    assertThat(hive.rows(query.formatted("stock"))).as("stock: " + query).containsExactly(expected);
    assertThat(hive.rows(query.formatted("moved"))).as("moved: " + query).containsExactly(expected);
  }

  @ParameterizedTest
  @EnumSource(names = {"FETCH", "TEZ_VECTORS", "MR_ROWS"})
  void columnsAndFieldsMatchByPosition(Mode mode) throws Exception {
    Tables.write(
        "SELECT 1 AS a, {x: 2, y: 3} AS s, [{p: 4, q: {r: 5}}] AS l, MAP {'k': {v: 6}} AS m",
        lake.resolve("f.parquet"));
    createTables(
        "b int, t struct<y:int,x:int>, n array<struct<c:int,d:struct<e:int>>>, o map<string,struct<w:int>>");
    String row = "1 {\"y\":2,\"x\":3} [{\"c\":4,\"d\":{\"e\":5}}] {\"k\":{\"w\":6}}";
    hive.in(mode);

    assertBothGive("SELECT b, t FROM %s", "NULL NULL");
    hive.run("SET " + BY_POSITION + "=true");
    assertBothGive("SELECT * FROM %s", row);
    assertThat(hive.rows("SELECT n[0].d.e FROM moved WHERE t.x = 3 AND o['k'].w = 6"))
        .containsExactly("5");
    assertThat(hive.rows("SELECT b FROM with_fields")).containsExactly("NULL");
  }

  /** On MR the stock reader overlooks the property. */
  @ParameterizedTest
  @EnumSource(names = {"FETCH", "TEZ_VECTORS"})
  void setComesBeforeTheTablesProperty(Mode mode) throws Exception {
    Tables.write("SELECT 1 AS a, 2 AS b", lake.resolve("f.parquet"));
    createTables("b int, a int");
    for (String table : List.of("stock", "moved", "with_fields")) {
      hive.run("ALTER TABLE %s SET TBLPROPERTIES ('%s'='true')".formatted(table, BY_POSITION));
    }

    hive.in(mode);
    assertBothGive("SELECT b, a FROM %s", "1 2");
    hive.run("SET " + BY_POSITION + "=false");
    assertBothGive("SELECT b, a FROM %s", "2 1");
    assertThat(hive.rows("SELECT b, a FROM with_fields")).containsExactly("1 2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"true", "false"})
  void oneTablesPropertyDoesNotReachAnotherInAnMrJob(String mapJoin) throws Exception {
    Tables.write("SELECT 1 AS a, 2 AS b", lake.resolve("x/f.parquet"));
    Tables.write("SELECT 1 AS a, 2 AS b", lake.resolve("y/f.parquet"));
    String writable = "'inlay.writable'='true'";
    hive.create("x", "b int, a int", lake.resolve("x"), writable, "'" + BY_POSITION + "'='true'");
    hive.create("y", "b int, a int", lake.resolve("y"), writable);
    hive.in(Mode.MR_VECTORS).run("SET hive.auto.convert.join=" + mapJoin);

    assertThat(hive.rows("SELECT x.a, y.b FROM x JOIN y ON x.b = y.a")).containsExactly("2 2");
    assertThat(hive.rows("SELECT x.a, y.b FROM y JOIN x ON x.b = y.a")).containsExactly("2 2");
  }

  @ParameterizedTest
  @EnumSource(names = {"FETCH", "TEZ_VECTORS", "MR_ROWS"})
  void int96FromArrowIsShiftedUnlessConversionIsSkipped(Mode mode) throws Exception {
    // Noon on 2020-07-01, from pyarrow's write_table with use_deprecated_int96_timestamps.
    try (InputStream file = getClass().getResourceAsStream("/arrow-int96.parquet")) {
      Files.copy(file, lake.resolve("f.parquet"));
    }
    createTables("t timestamp");
    String query = "SELECT hour(t) FROM %s";

    hive.in(mode);
    assertBothGive(query, "12");
    hive.run(SKIP + false);
    assertBothGive(query, "5");
    assertThat(hive.rows("SELECT hour(t) FROM moved WHERE t = timestamp'2020-07-01 05:00:00'"))
        .containsExactly("5");
    assertThat(hive.rows(query.formatted("with_fields"))).containsExactly("12");
  }

  /** Eight files of one size, with ten rows each. */
  private void createSampledTables() throws Exception {
    Path first = Tables.write("SELECT i::INT AS id FROM range(10) t(i)", lake.resolve("0.parquet"));
    for (int file = 1; file < 8; file++) {
      Files.copy(first, lake.resolve(file + ".parquet"));
    }
    createTables("id int");
  }

  @ParameterizedTest
  @EnumSource(names = {"MR_ROWS", "MR_VECTORS"})
  void samplesWholeSplitsBySize(Mode mode) throws Exception {
    createSampledTables();
    long fileSize = Files.size(lake.resolve("0.parquet"));
    String sample = "SELECT count(id) FROM %s TABLESAMPLE ";

    hive.in(mode).run("SET mapreduce.input.fileinputformat.split.maxsize=" + fileSize);
    assertBothGive(sample + "(20 PERCENT) s", "20");
    assertBothGive(sample + "(1b) s", "10");
    assertBothGive(sample + "(100 PERCENT) s", "80");
    assertThat(hive.rows(sample.formatted("with_fields") + "(50 PERCENT) s")).containsExactly("40");

    // One stage reads the files for both aliases, and the second needs every row.
    assertBothGive(
        "SELECT count(id) FROM (SELECT id FROM %1$s TABLESAMPLE (1b) s UNION ALL SELECT id FROM %1$s) u",
        "160");
  }

  @Test
  void tezRefusesToSampleBySize() throws Exception {
    createSampledTables();

    hive.in(Mode.TEZ_VECTORS);
    for (String table : List.of("stock", "moved")) {
      assertThatThrownBy(
              () -> hive.run("SELECT count(id) FROM " + table + " TABLESAMPLE (20 PERCENT) s"))
          .hasMessageContaining("sampling is not supported");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"MR_VECTORS", "TEZ_VECTORS"})
  void samplesByBucketAndByRows(Mode mode) throws Exception {
    createSampledTables();

    hive.in(mode);
    String bucket = "SELECT count(*) FROM %s TABLESAMPLE (BUCKET 1 OUT OF 2 ON id) s";
    List<String> ofStock = hive.rows(bucket.formatted("stock"));
    assertThat(Integer.parseInt(ofStock.get(0))).isStrictlyBetween(0, 80);
    assertThat(hive.rows(bucket.formatted("moved"))).isEqualTo(ofStock);
    assertBothGive("SELECT count(id) FROM %s TABLESAMPLE (3 ROWS) s", "3");
  }
}
