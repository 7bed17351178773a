package dev.inlay.itests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.harness.Planning;
import dev.inlay.harness.Session;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An authorizer's column masks and row filter hold, with the pipeline on and off. */
class MaskingIT {
  /** What {@link dev.inlay.harness.TestAuthorizer} lets a user see, in DuckDB's SQL. */
  private static final String VISIBLE =
      """
      WITH filtered AS (SELECT * REPLACE (
          if(id %% 2 = 0, NULL, round(price, -1))::DECIMAL(12,2) AS price,
          if(id %% 5 = 0, 'hidden', dt) AS dt)
        FROM (%s) WHERE id > 2424 AND s.k > 1)
      """
          .formatted(Tables.EVENT_ROWS);

  @TempDir static Path lake;
  private static Hive hive;

  @BeforeAll
  static void createTable() throws Exception {
    hive = new Hive(Hive.securedServer());
    hive.create("filtered", Tables.EVENT_COLUMNS, Tables.events(lake.resolve("events")));
  }

  @AfterAll
  static void disconnect() throws SQLException {
    hive.close();
  }

  /** The second query is DuckDB's, where it needs another. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT dt, min(id), count(*), sum(price), max(s.geo.zip) FROM filtered GROUP BY dt |
          SELECT id, price FROM filtered WHERE price = 310 OR id < 100 ORDER BY id |
          SELECT count(*), sum(id) FROM filtered WHERE dt IN ('20200102', 'hidden') |
          SELECT tag, dt, sum(price) FROM filtered LATERAL VIEW explode(tags) x AS tag GROUP BY tag, dt | SELECT tag, dt, sum(price) FROM filtered, unnest(tags) x(tag) GROUP BY tag, dt
          """)
  void usersSeeOnlyWhatIsLeftToThem(String query, String inDuckDb) throws SQLException {
    List<String> expected = Tables.duckDb(VISIBLE + (inDuckDb == null ? query : inDuckDb));

    for (Planning planning : List.of(Planning.HOOK_WITHOUT_PIPELINE, Planning.HOOK)) {
      Tables.assertSameRows(hive.with(planning).rows(query), expected);
      assertThat(hive.explain(query).contains(Session.PIPELINE))
          .as("whether the plan of %s has the pipeline", planning)
          .isEqualTo(planning == Planning.HOOK);
    }
  }
}
