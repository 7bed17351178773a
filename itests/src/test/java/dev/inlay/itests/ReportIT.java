package dev.inlay.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** inlay.report.scans. */
class ReportIT {
  @TempDir Path lake;

  private void createTables(Hive hive) throws Exception {
    Tables.write("SELECT 1 AS id, {k: 1, v: 2} AS s", lake.resolve("t/dt=a/h=1/f"));
    hive.create("t", "", lake.resolve("t"));
    hive.in(Mode.FETCH).run("SET inlay.report.scans=true");
  }

  private static String last(Hive hive) throws SQLException {
    return hive.lines("SET inlay.last.scans")
        .get(0)
        .replace("inlay.last.scans=", "")
        .replace(hive.database() + ".", "")
        .replace('"', '`');
  }

  @ParameterizedTest
  @CsvSource({"FETCH, ''", "FETCH, EXPLAIN", "TEZ_VECTORS, ''", "MR_VECTORS, EXPLAIN"})
  void showsFieldsConditionsAndColumns(Mode mode, String explain) throws Exception {
    try (Hive hive = new Hive()) {
      createTables(hive);
      hive.in(mode).rows(explain + " SELECT s.k FROM t WHERE dt >= 'a' AND id > 0");

      assertThat(hive.log())
          .contains(
              "Scan of "
                  + hive.database()
                  + ".t: partitioned by [dt, h]; partition conditions [(dt >= 'a')]");
      assertThat(last(hive))
          .startsWith(
              "[{`table`:`t`,`partitioned`:true,`partitionFields`:[`dt`,`h`],`partitionConditions`:[`(dt >= 'a')`],"
                  + "`otherConditions`:[`(id > 0)`],`columns`:[")
          .contains("`s.k`", "`id`")
          .doesNotContain("s.v");
    }
  }

  @Test
  void coversTablesOfAnyFormatAndKeepsTextAsText() throws Exception {
    try (Hive hive = new Hive()) {
      createTables(hive);
      hive.run(
          "CREATE EXTERNAL TABLE flat (x string)",
          "CREATE EXTERNAL TABLE parts (x string) PARTITIONED BY (p int)",
          "ALTER TABLE parts ADD PARTITION (p=1)");
      hive.rows(
          "EXPLAIN SELECT x FROM flat WHERE x = concat('\"$', '{user.name}') UNION ALL SELECT x FROM parts WHERE p < 2");

      assertThat(last(hive))
          .isEqualTo(
              "[{`table`:`flat`,`partitioned`:false,`partitionFields`:[],`partitionConditions`:[],"
                  + "`otherConditions`:[`(x = '\\`\\u0024{user.name}')`],`columns`:[`x`]},"
                  + "{`table`:`parts`,`partitioned`:true,`partitionFields`:[`p`],`partitionConditions`:[`(p < 2)`],`otherConditions`:[],`columns`:[`x`]}]");
      hive.rows("SELECT 1");
      assertThat(last(hive)).isEqualTo("[]");
    }
  }

  @Test
  void viewShowsOnlyItsName() throws Exception {
    try (Hive hive = new Hive()) {
      createTables(hive);
      hive.run("CREATE VIEW v AS SELECT id FROM t WHERE id < 4242");

      hive.rows("SELECT * FROM v");
      assertThat(last(hive)).isEqualTo("[{`view`:`v`}]");
      hive.rows("SELECT t.id FROM v JOIN t ON v.id = t.id");
      assertThat(hive.log()).contains("Scan of view").doesNotContain("4242");
      assertThat(last(hive))
          .contains("`table`:`t`", "`conditionsWithheld`:true")
          .doesNotContain("4242");
    }
  }

  @Test
  void revealsNothingThatAuthorizationHides() throws Exception {
    try (Hive hive = new Hive(Hive.securedServer())) {
      createTables(hive);
      hive.create("denied", "", lake.resolve("t"), "'inlay.require.partition.filter'='true'");
      hive.create("filtered", "", lake.resolve("t"));

      hive.rows("SELECT id FROM t WHERE id > 0");
      assertThatThrownBy(() -> hive.rows("SELECT id FROM denied"))
          .hasMessageContaining("Permission denied")
          .hasMessageNotContaining("dt");
      assertThat(last(hive)).contains("(id > 0)").doesNotContain("denied");
      assertThat(hive.rows("SELECT id FROM filtered")).isEmpty();
      assertThat(last(hive))
          .contains("`table`:`filtered`", "`conditionsWithheld`:true")
          .doesNotContain("2424");
    }
  }
}
