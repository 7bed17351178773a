package dev.inlay.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.ScanCounter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Hive's filters prune directories. A directory that must not be listed would fail the query. */
class PruningIT {
  @TempDir static Path lake;
  private static Hive hive;

  @BeforeAll
  static void createTables() throws Exception {
    hive = new Hive();
    for (String table : List.of("t", "clean")) {
      int id = 0;
      for (String leaf :
          List.of(
              "dt=2020-01-01/h=07",
              "dt=2020-01-02/h=23",
              "dt=2020-02-01/h=07",
              "dt=__HIVE_DEFAULT_PARTITION__/h=1")) {
        Tables.write("SELECT " + ++id + " AS id", lake.resolve(table + "/" + leaf + "/f"));
      }
      hive.create(table, "id int, dt string, h int", lake.resolve(table));
    }
    Files.createDirectories(lake.resolve("t/dt=2021-12-31/_delta_log"));
    hive.create("dated", "id int, dt date, h tinyint", lake.resolve("t"));
  }

  @AfterAll
  static void disconnect() throws SQLException {
    hive.close();
  }

  static Stream<Arguments> filters() {
    return Stream.of(
            "t WHERE dt = '2020-01-02' -> 2",
            "t WHERE substr(dt, 1, 7) = '2020-01' AND id > 0 -> 1 2",
            "t WHERE dt IS NULL OR (dt < '2021' AND h + 1 = 24) -> 2 4",
            "t WHERE NOT (dt >= '2020-02') AND (dt, h) IN (('2020-01-01', 7), ('2020-01-02', 9)) -> 1",
            "dated WHERE month(dt) = 2 OR dt BETWEEN '2019-01-01' AND '2020-01-01' -> 1 3",
            "t LATERAL VIEW explode(array(1)) x AS one WHERE dt RLIKE '^2020.*2$' -> 2")
        .flatMap(
            each ->
                Stream.of(Mode.FETCH, Mode.TEZ_VECTORS, Mode.MR_ROWS)
                    .map(
                        mode ->
                            Arguments.of(
                                mode, each.split(" -> ", -1)[0], each.split(" -> ", -1)[1])));
  }

  @ParameterizedTest
  @MethodSource("filters")
  void anyDeterministicExpressionPrunes(Mode mode, String from, String ids) throws SQLException {
    assertThat(String.join(" ", hive.in(mode).rows("SELECT id FROM " + from))).isEqualTo(ids);
  }

  @ParameterizedTest
  @ValueSource(strings = {"id = 1", "dt = '2020-01-01' OR id = 1", "length(dt) < 5 + rand()"})
  void otherExpressionsReadEverything(String filter) {
    assertThatThrownBy(() -> hive.in(Mode.FETCH).rows("SELECT id FROM t WHERE " + filter))
        .hasMessageContaining("Delta Lake");
  }

  @Test
  void countersShowWhatWasPruned() throws SQLException {
    hive.in(Mode.TEZ_VECTORS).rows("SELECT sum(id) FROM t WHERE dt LIKE '2020%' AND h = 7");

    assertThat(hive.counter(ScanCounter.PARTITIONS_READ)).isEqualTo(2);
    assertThat(hive.counter(ScanCounter.PARTITIONS_SKIPPED)).isEqualTo(3);
  }

  @ParameterizedTest
  @EnumSource(names = {"TEZ_VECTORS", "MR_VECTORS", "MR_ROWS"})
  void scansOfOneTableKeepTheirOwnFilters(Mode mode) throws SQLException {
    hive.in(mode);
    // The default comes last, since other tests share the connection.
    for (boolean mapJoin : List.of(false, true)) {
      hive.run("SET hive.auto.convert.join=" + mapJoin);
      assertThat(
              hive.rows(
                  "SELECT a.id, b.id FROM t a JOIN t b ON a.h = b.h WHERE a.dt = '2020-01-01' AND b.dt = '2020-02-01'"))
          .containsExactly("1 3");
      assertThat(
              hive.rows(
                  "SELECT a.id, b.id FROM clean a LEFT JOIN clean b ON a.h = b.h AND b.dt = '2020-02-01'"))
          .containsExactly("1 3", "2 NULL", "3 3", "4 NULL");
    }
    assertThat(hive.rows("SELECT id FROM clean UNION ALL SELECT 10 * id FROM clean WHERE h = 23"))
        .containsExactly("1", "2", "20", "3", "4");
  }

  @Test
  void functionsUseTheConnectionsZone() throws Exception {
    try (Hive tokyo = new Hive()) {
      tokyo.in(Mode.TEZ_ROWS).run("SET hive.local.time.zone=Asia/Tokyo");
      String query =
          "SELECT id FROM "
              + hive.database()
              + ".t WHERE unix_timestamp(dt, 'yyyy-MM-dd') = 1577804400";

      assertThat(tokyo.rows(query)).containsExactly("1");
    }
  }

  @Test
  void hookGivesAFetchItsFilterWhereHiveDoesNot() throws Exception {
    try (Hive unpushed = new Hive()) {
      String query = "SELECT id FROM " + hive.database() + ".t WHERE dt = '2020-01-02'";
      unpushed.in(Mode.FETCH).run("SET hive.optimize.index.filter=false");

      assertThat(unpushed.rows(query)).containsExactly("2");
      unpushed.run("SET hive.semantic.analyzer.hook=");
      assertThatThrownBy(() -> unpushed.rows(query)).hasMessageContaining("Delta Lake");
    }
  }

  @Test
  void partitionsThatMrHidesAreRefused() throws Exception {
    Tables.write("SELECT 1 AS id", lake.resolve("hidden/_year=2020/f"));
    hive.create("hidden", "id int, `_year` int", lake.resolve("hidden"));

    assertThat(hive.in(Mode.TEZ_ROWS).rows("SELECT * FROM hidden")).containsExactly("1 2020");
    assertThatThrownBy(() -> hive.in(Mode.MR_ROWS).rows("SELECT * FROM hidden"))
        .hasMessageContaining("names start with _");
  }
}
