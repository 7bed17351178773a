package dev.inlay.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.harness.HiveServer;
import dev.inlay.harness.HiveVersion;
import dev.inlay.harness.OptimizerCases;
import dev.inlay.harness.Session;
import dev.inlay.harness.SetUp;
import dev.inlay.harness.TestAuthorizer;
import java.sql.SQLException;
import java.util.List;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The hook's repairs of the optimizer's wrong answers, on every Hive. */
class OptimizerTest {
  @ParameterizedTest
  @EnumSource
  void answersAreRight(HiveVersion version) throws Exception {
    try (HiveServer server = Build.hive(version, launcher -> launcher);
        Session hive = server.connect(SetUp.ADD_JAR_AND_HOOK, "tez")) {
      OptimizerCases.createTables(hive, Build.newDirectory("optimizer"));

      SoftAssertions softly = new SoftAssertions();
      for (OptimizerCases.Case each : OptimizerCases.all()) {
        softly.assertThat(answer(hive, each.query())).as(each.query()).isEqualTo(each.rows());
      }
      softly.assertAll();
    }
  }

  private static List<String> answer(Session hive, String query) {
    try {
      return hive.rows(query);
    } catch (SQLException e) {
      return List.of(e.toString());
    }
  }

  @Test
  void hive3KeepsViewsAndRowFiltersForTheAuthorizer() throws Exception {
    try (HiveServer server =
            Build.hive(
                HiveVersion.HIVE_3_1, launcher -> launcher.settings(TestAuthorizer.SETTINGS));
        Session hive = server.connect(SetUp.ADD_JAR_AND_HOOK, "tez")) {
      OptimizerCases.createTables(hive, Build.newDirectory("optimizer"));
      hive.run("CREATE VIEW denied AS SELECT id FROM r WHERE a IS NULL");
      hive.run("CREATE VIEW filtered AS SELECT id + 2422 AS id, s FROM r");

      assertThat(hive.rows("SELECT id FROM with_struct ORDER BY id"))
          .containsExactly("1", "3", "4");
      assertThat(hive.rows("SELECT id FROM r WHERE a IS NULL ORDER BY id")).containsExactly("3");
      assertThat(hive.rows("SELECT id FROM r EXCEPT SELECT id FROM r WHERE a IS NOT NULL"))
          .containsExactly("3");
      assertThat(hive.rows("SELECT count(s), count(*) FROM filtered")).containsExactly("2\t2");
      assertThat(answer(hive, "SELECT * FROM denied").get(0)).contains("Permission denied");
    }
  }
}
