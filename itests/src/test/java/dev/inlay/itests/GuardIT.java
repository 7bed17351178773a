package dev.inlay.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** inlay.require.partition.filter, with the hook and without. */
class GuardIT {
  private static final String GUARD = "inlay.require.partition.filter";

  @TempDir Path lake;
  private Hive hive;

  @BeforeEach
  void createTables() throws Exception {
    hive = new Hive();
    Tables.write("SELECT 1 AS id", lake.resolve("t/dt=a/f"));
    Tables.write("SELECT 2 AS id", lake.resolve("t/dt=b/f"));
    Tables.write("SELECT 1 AS id", lake.resolve("other/dt=a/f"));
    hive.create("guarded", "id int, dt string", lake.resolve("t"), "'" + GUARD + "'='true'");
    hive.create("open", "id int, dt string", lake.resolve("other"));
  }

  @AfterEach
  void disconnect() throws SQLException {
    hive.close();
  }

  private void assertRefused(String query, String table, String reason) {
    assertThatThrownBy(() -> hive.rows(query))
        .as(query)
        .hasMessageContainingAll(GUARD, hive.database() + "." + table, "fields are dt", reason);
  }

  @ParameterizedTest
  @EnumSource(names = {"FETCH", "TEZ_ROWS", "MR_ROWS"})
  void tablesGuardHoldsWithoutTheHookWhateverIsSet(Mode mode) throws SQLException {
    hive.in(mode)
        .run(
            "SET hive.semantic.analyzer.hook=",
            "SET " + GUARD + "=false",
            "SET inlay.internal.guard.checked=true");

    assertThat(hive.rows("SELECT id FROM guarded WHERE upper(dt) = 'B'")).containsExactly("2");
    assertRefused("SELECT id FROM guarded", "guarded", "no condition");
    assertRefused("SELECT id FROM guarded WHERE dt = 'a' OR id = 1", "guarded", "joined by OR");
    assertRefused("SELECT id FROM guarded WHERE upper(dt) IS NOT NULL", "guarded", "only NULL");
  }

  @Test
  void conditionThatKeepsEverythingOrIsRandomDoesNotCount() throws SQLException {
    hive.in(Mode.TEZ_VECTORS);

    assertRefused("SELECT id FROM guarded WHERE length(dt) > 0", "guarded", "only NULL");
    assertRefused("SELECT id FROM guarded WHERE dt < rand()", "guarded", "deterministic");
  }

  @Test
  void oneTablesGuardIsNotAnothers() throws SQLException {
    hive.in(Mode.MR_ROWS);

    assertThat(
            hive.rows(
                "SELECT o.id FROM guarded g JOIN open o ON g.id = o.id JOIN guarded h ON h.id = o.id WHERE g.dt = 'a' AND h.dt < 'c'"))
        .containsExactly("1");
    assertRefused(
        "SELECT g.id FROM guarded g JOIN guarded h ON h.id = g.id WHERE g.dt = 'a'",
        "guarded",
        "no condition");
  }

  @Test
  void unseenFilterNamesTheHook() throws SQLException {
    String query = "SELECT id FROM guarded WHERE dt = 'a'";
    hive.in(Mode.FETCH).run("SET hive.optimize.index.filter=false");

    assertThat(hive.rows(query)).containsExactly("1");
    hive.run("SET hive.semantic.analyzer.hook=");
    assertRefused(query, "guarded", "InlayHook");
  }

  @ParameterizedTest
  @EnumSource(names = {"FETCH", "MR_VECTORS"})
  void hookSeesThroughViewsCtesJoinsAndUnionsBeforeAnyJob(Mode mode) throws SQLException {
    hive.in(mode).run("CREATE VIEW v AS SELECT id, dt AS d FROM guarded");

    for (String query :
        List.of(
            "SELECT * FROM v",
            "WITH c AS (SELECT * FROM v) SELECT count(*) FROM c",
            "SELECT 1 FROM open o JOIN guarded g ON o.dt = g.dt",
            "SELECT id FROM v WHERE d = 'a' UNION ALL SELECT id FROM guarded WHERE id > 0")) {
      assertRefused("EXPLAIN " + query, "guarded", "");
      assertRefused(query, "guarded", "ScanCheck");
    }
    assertThat(hive.rows("WITH c AS (SELECT * FROM v) SELECT id FROM c WHERE d = 'b'"))
        .containsExactly("2");
    assertThat(hive.rows("SELECT g.id FROM open o JOIN guarded g ON o.dt = g.dt WHERE o.dt = 'a'"))
        .containsExactly("1");
    assertThat(hive.rows("SELECT * FROM v LIMIT 0")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"FETCH, true", "TEZ_VECTORS, false"})
  void connectionsGuardCoversEveryPartitionedTable(Mode mode, boolean hivePushesFilters)
      throws SQLException {
    hive.create("leaf", "id int, dt string", lake.resolve("t/dt=b"));
    hive.in(mode)
        .run(
            "CREATE EXTERNAL TABLE stock (id int) PARTITIONED BY (dt string) STORED AS PARQUET LOCATION '"
                + lake
                + "/t'",
            "MSCK REPAIR TABLE stock",
            "ALTER TABLE open SET TBLPROPERTIES ('" + GUARD + "'='false')",
            "SET hive.optimize.index.filter=" + hivePushesFilters,
            "SET " + GUARD + "=true");

    assertRefused("SELECT * FROM open", "open", "no condition");
    assertRefused("SELECT * FROM stock WHERE id = 1", "stock", "no condition");
    assertRefused("SELECT * FROM stock WHERE dt = 'a' OR id = 2", "stock", "joined by OR");
    assertRefused("SELECT * FROM stock WHERE dt IS NOT NULL", "stock", "only NULL");
    assertThat(hive.rows("SELECT id FROM stock WHERE dt >= 'a'")).containsExactly("1", "2");
    assertThat(hive.rows("SELECT id FROM leaf")).containsExactly("2");
    assertThat(hive.rows("SELECT 1")).containsExactly("1");
  }
}
