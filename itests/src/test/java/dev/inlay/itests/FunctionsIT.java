package dev.inlay.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The functions that the init script registers. */
class FunctionsIT {
  @TempDir static Path lake;
  private static Hive hive;

  @BeforeAll
  static void createTables() throws Exception {
    hive = new Hive();
    Tables.write(
        """
        SELECT id, a::INT[] AS ints, [x / 2 FOR x IN a] AS doubles, {d: [x / 4 FOR x IN a]::DECIMAL(5,2)[]} AS s, [{qty: x} FOR x IN a] AS items
        FROM (VALUES (1, [1, NULL, 2]), (2, []), (3, NULL), (4, [NULL]), (5, [-7])) t(id, a)
        """,
        lake.resolve("t/DT=a%3Ab/n=__HIVE_DEFAULT_PARTITION__/f"));
    hive.create("t", "", lake.resolve("t"));
    hive.run(
        "CREATE EXTERNAL TABLE stock (id int) STORED AS PARQUET LOCATION '"
            + lake
            + "/t/DT=a%3Ab/n=__HIVE_DEFAULT_PARTITION__'");
  }

  @AfterAll
  static void disconnect() throws SQLException {
    hive.close();
  }

  @ParameterizedTest
  @EnumSource(names = {"FETCH", "TEZ_VECTORS", "TEZ_ROWS", "MR_VECTORS"})
  void totalsSkipNulls(Mode mode) throws SQLException {
    assertThat(
            hive.in(mode)
                .rows(
                    "SELECT id, array_sum(ints), array_avg(ints), array_sum(doubles), array_avg(doubles), array_sum(s.d), array_avg(s.d) FROM t"))
        .containsExactly(
            "1 3 1.5 1.5 0.75 0.75 0.375000",
            "2" + " NULL".repeat(6),
            "3" + " NULL".repeat(6),
            "4" + " NULL".repeat(6),
            "5 -7 -7.0 -3.5 -3.5 -1.75 -1.750000");
    assertThat(
            hive.rows(
                "SELECT id, array_sum(items.qty), array_sum(array(id, 1)) FROM t WHERE array_sum(ints) < 0"))
        .containsExactly("5 -7 6");
  }

  @Test
  void totalsRunOnTheVectors() throws SQLException {
    assertThat(
            String.join(
                "\n",
                hive.in(Mode.TEZ_VECTORS)
                    .lines(
                        "EXPLAIN SELECT sum(array_sum(ints)) FROM t WHERE array_avg(doubles) > 0")))
        .contains("filter (array_avg(doubles) > 0.0)", "with [sum(array_sum(ints))]")
        .doesNotContain("row evaluator");
  }

  @Test
  void overflowIsAnErrorUnlessItCancels() throws SQLException {
    assertThat(
            hive.rows(
                "SELECT array_sum(array(9223372036854775807, 1, -2)), array_avg(array(9223372036854775807, 9223372036854775807))"))
        .containsExactly("9223372036854775806 9.223372036854776E18");
    assertThatThrownBy(
            () ->
                hive.in(Mode.TEZ_VECTORS)
                    .rows("SELECT array_sum(array(9223372036854775807, id)) FROM t"))
        .hasMessageContaining("does not fit bigint");
    assertThatThrownBy(() -> hive.rows("SELECT array_sum(array('1'))"))
        .hasMessageContaining("array of numbers");
  }

  @ParameterizedTest
  @EnumSource(names = {"FETCH", "TEZ_VECTORS"})
  void pathsOfAnyTable(Mode mode) throws SQLException {
    assertThat(
            hive.in(mode)
                .rows(
                    "SELECT partition_values(INPUT__FILE__NAME), partition_value(INPUT__FILE__NAME, 'Dt'), table_root(INPUT__FILE__NAME) FROM stock WHERE id = 1"))
        .containsExactly("{\"dt\":\"a:b\",\"n\":null} a:b file:" + lake + "/t");
  }

  @Test
  void oddPaths() throws SQLException {
    assertThat(
            hive.rows(
                "SELECT partition_values('/y=1/export/k=a'), size(partition_values('/t/a=b.parquet')), table_root('/'), table_root(NULL), table_root(''), partition_value('k=1/f', 'x')"))
        .containsExactly("{\"k\":\"a\"} 0 / NULL NULL NULL");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"partition_values", "partition_value", "table_root", "array_sum", "array_avg"})
  void eachDescribesItself(String name) throws SQLException {
    assertThat(hive.lines("DESCRIBE FUNCTION " + name).get(0))
        .startsWith(name + "(")
        .contains(" - Returns");
  }
}
