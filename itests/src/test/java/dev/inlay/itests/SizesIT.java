package dev.inlay.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.harness.Planning;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The planner sees a table as it is today, though it was created small. */
class SizesIT {
  private static final int DAYS = 40;
  private static final int ROWS_A_DAY = 50_000;
  private static final String COLUMNS = "id bigint, text string, items array<int>, day int";
  private static final String SELF_JOIN =
      "SELECT a.text, b.text FROM grown a JOIN grown b ON a.id = b.id";

  @TempDir static Path lake;
  private static Hive hive;

  @BeforeAll
  static void createSmallAndGrow() throws Exception {
    Path root = lake.resolve("grown");
    Path first =
        Tables.write("SELECT -1::BIGINT id, 'a' AS text, [1] items", root.resolve("day=0/first"));
    hive = new Hive();
    hive.create("grown", COLUMNS, root);
    hive.create("analysed", COLUMNS, root);
    hive.run("ANALYZE TABLE analysed COMPUTE STATISTICS");
    assertThat(hive.explain(SELF_JOIN)).contains("Map Join");
    Files.delete(first);
    Tables.copy(
        "SELECT i id, md5(i::VARCHAR) AS text, [1, 2] items, i %% %d AS day FROM range(%d) t(i)"
            .formatted(DAYS, DAYS * ROWS_A_DAY),
        root,
        "FORMAT parquet, PARTITION_BY (day), OVERWRITE_OR_IGNORE");
  }

  @AfterAll
  static void disconnect() throws SQLException {
    hive.close();
  }

  @ParameterizedTest
  @CsvSource({
    "TEZ_VECTORS, grown",
    "TEZ_VECTORS, analysed",
    "TEZ_ROWS, grown",
    "TEZ_ROWS, analysed"
  })
  void aGrownTableIsNotBroadcast(Mode mode, String table) throws Exception {
    try (Hive other = new Hive()) {
      other.in(mode).run("USE " + hive.database());
      for (int time = 0; time < 2; time++) {
        assertThat(other.explain(SELF_JOIN.replace("grown", table)))
            .contains("Merge Join")
            .doesNotContain("Map Join");
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"HOOK", "NO_HOOK"})
  void aGrownTableIsNotFetched(Planning planning) throws Exception {
    try (Hive other = new Hive()) {
      other.with(planning).run("USE " + hive.database());
      String query = "SELECT text FROM grown WHERE id > 5";
      assertThat(other.explain(query)).doesNotContain("Map 1");
      other.run("SET hive.fetch.task.conversion.threshold=1000000");
      assertThat(other.explain(query)).contains("Map 1");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          grown; 40
          analysed; 40
          grown WHERE day = 3 AND id > 0; 1
          grown g WHERE g.day BETWEEN 1 + 1 AND 5; 4
          grown WHERE day = 3 OR id > 0; 40
          grown LATERAL VIEW explode(items) x AS i WHERE day IN (1, 2) AND i > 0; 2
          (SELECT 1 k) s JOIN grown ON k = id AND pmod(day, 10) = 0; 4
          (SELECT 1 k) s LEFT JOIN grown ON k = id WHERE day IS NULL; 40
          (SELECT id, text FROM grown WHERE day = 1 UNION ALL SELECT id, text FROM grown WHERE day = 2) u; 2
          """)
  void theHookCountsTheRowsOfTheDirectoriesThatAreKept(String from, int days) throws Exception {
    hive.in(Mode.TEZ_VECTORS).run("SET hive.explain.user=false");
    Matcher scan =
        Pattern.compile("(?s)alias: (?:grown|analysed|g)\\n.*?Num rows: (\\d+)")
            .matcher(hive.explain("SELECT max(text) FROM " + from));

    assertThat(scan.find()).isTrue();
    assertThat(Long.parseLong(scan.group(1)))
        .isCloseTo((long) days * ROWS_A_DAY, Percentage.withPercentage(2));
  }

  @Test
  void estimatesAreNeverStoredOrTakenForAnswers() throws Exception {
    List<String> stored = hive.in(Mode.TEZ_VECTORS).rows("SHOW TBLPROPERTIES grown");

    assertThat(hive.rows("SELECT count(*) FROM analysed")).containsExactly("2000000");
    assertThatThrownBy(() -> hive.rows("SELECT absent FROM grown")).hasMessageContaining("absent");
    assertThat(hive.with(Planning.NO_HOOK).rows("SHOW TBLPROPERTIES grown")).isEqualTo(stored);
  }
}
