package dev.inlay.itests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.harness.OptimizerCases;
import dev.inlay.harness.Session;
import dev.inlay.harness.SetUp;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The hook's repairs of the optimizer's wrong answers. The matrix has the other versions. */
class OptimizerIT {
  private static Session hive;

  @BeforeAll
  static void createTables(@TempDir Path lake) throws Exception {
    hive = Hive.server().connect(SetUp.ADD_JAR_AND_HOOK, "tez");
    hive.run("CREATE DATABASE optimizer");
    hive.run("USE optimizer");
    OptimizerCases.createTables(hive, lake);
  }

  @AfterAll
  static void disconnect() throws Exception {
    hive.close();
  }

  @ParameterizedTest
  @MethodSource("dev.inlay.harness.OptimizerCases#all")
  void answerIsRight(OptimizerCases.Case each) throws SQLException {
    assertThat(hive.rows(each.query())).isEqualTo(each.rows());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id FROM p LATERAL VIEW explode(a) x AS e WHERE dt = '1' AND e > id ORDER BY 1",
        "SELECT id FROM p LATERAL VIEW explode(m) x AS k, w WHERE dt = '1' AND w > id ORDER BY 1",
        "SELECT id FROM entries WHERE dt = '1' AND w > id"
      })
  void partitionsAreStillPruned(String query) throws SQLException {
    assertThat(hive.explain("DEPENDENCY " + query)).contains("dt=1").doesNotContain("dt=2");
  }

  @Test
  void statementsThatNeedTheCostBasedOptimizerKeepIt() throws SQLException {
    String entries = "SELECT id FROM entries WHERE w = 20";

    assertThat(hive.rows(entries + " INTERSECT SELECT id FROM r")).containsExactly("1");
    assertThat(hive.rows(entries + " AND id < (SELECT max(id) FROM r)")).containsExactly("1", "1");
    assertThat(hive.rows(entries + " GROUP BY id ORDER BY count(*)")).containsExactly("1");
    assertThat(hive.rows("SELECT id, sum(id) FROM entries WHERE w = 20 GROUP BY id WITH ROLLUP"))
        .containsExactly("1\t2", "NULL\t2");
  }

  @Test
  void stackRunsInAFetchAndOnTheSmallSideOfAJoinOnMr() throws SQLException {
    String small = "SELECT id, l[0] AS x FROM r LATERAL VIEW stack(2, 1, a, 2, a) v AS n, l";
    assertThat(hive.rows(small + " WHERE l[0] = id")).containsExactly("1\t1", "1\t1");
    hive.run("SET hive.execution.engine=mr");
    try {
      assertThat(hive.rows("SELECT sum(x) FROM p LEFT JOIN (" + small + ") y ON p.id = y.id"))
          .containsExactly("4");
    } finally {
      hive.run("SET hive.execution.engine=tez");
    }
  }

  @Test
  void temporaryTablesAndWritesAreRepaired(@TempDir Path lake) throws Exception {
    Tables.write("SELECT 1 AS id, [1, 5] AS a", lake.resolve("f.parquet"));
    hive.run("CREATE TEMPORARY EXTERNAL TABLE brief" + Session.INLAY + "LOCATION '" + lake + "'");
    String query = "SELECT e FROM brief LATERAL VIEW explode(a) x AS e WHERE e > id";

    hive.run("CREATE EXTERNAL TABLE copied STORED AS ORC AS " + query);
    hive.run("INSERT INTO copied " + query);
    assertThat(hive.rows("SELECT * FROM copied")).containsExactly("5", "5");
  }
}
