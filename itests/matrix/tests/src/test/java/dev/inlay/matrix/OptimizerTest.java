package dev.inlay.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.harness.HiveServer;
import dev.inlay.harness.HiveVersion;
import dev.inlay.harness.OptimizerCases;
import dev.inlay.harness.Session;
import dev.inlay.harness.SetUp;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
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
  void hive3ShowsViewsToAnAuthorizer() throws Exception {
    Map<String, String> authorizing =
        Map.of(
            "hive.security.authorization.enabled", "true",
            "hive.security.authorization.sqlstd.confwhitelist", ".*",
            "hive.security.authorization.manager",
                "org.apache.hadoop.hive.ql.security.authorization.plugin.sqlstd.SQLStdConfOnlyAuthorizerFactory");
    try (HiveServer server =
            Build.hive(HiveVersion.HIVE_3_1, launcher -> launcher.settings(authorizing));
        Session hive = server.connect(SetUp.ADD_JAR_AND_HOOK, "tez")) {
      OptimizerCases.createTables(hive, Build.newDirectory("optimizer"));
      hive.run("CREATE VIEW without_list AS SELECT id FROM r WHERE a IS NULL");

      assertThat(hive.rows("SELECT id FROM without_list ORDER BY id")).containsExactly("3");
      assertThat(hive.explain("DEPENDENCY SELECT id FROM without_list")).contains("without_list");
      assertThat(hive.rows("SELECT id FROM r EXCEPT SELECT id FROM r WHERE a IS NOT NULL"))
          .containsExactly("3");
    }
  }
}
