package dev.inlay.itests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.ScanCounter;
import dev.inlay.harness.Session;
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
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A join on a path field reads only the directories that the smaller side names. */
class JoinPruningIT {
  private static final int DIRECTORIES = 20;
  private static final String FACTS =
      "SELECT i id, [i % 3, 1] a, if(i % 10 = 9, NULL, DATE '2020-01-01' + (i % 10)::INT) AS day,"
          + " if(i % 20 < 10, 'x', '${y} é') shop FROM range(40000) t(i)";
  private static final String DAYS =
      "SELECT if(i = 12, NULL, DATE '2020-01-01' + i::INT) AS day, i::INT n,"
          + " if(i < 2, 'rest', 'work') kind FROM range(13) t(i)";
  private static final String SHOPS = "FROM (VALUES ('x', 1), ('${y} é', 2)) t(shop, zone)";

  @TempDir static Path lake;
  private static Hive hive;

  @BeforeAll
  static void create() throws Exception {
    hive = new Hive();
    Tables.copy(FACTS, lake.resolve("facts"), "FORMAT parquet, PARTITION_BY (day, shop)");
    hive.create(
        "facts", "id bigint, a array<bigint>, day date, shop string", lake.resolve("facts"));
    hive.create(
        "days",
        "day date, n int, kind string",
        Tables.write(DAYS, lake.resolve("days/0")).getParent());
    hive.run(
        "CREATE EXTERNAL TABLE shops (shop string, zone int) STORED AS PARQUET LOCATION '%s'"
            .formatted(Tables.write(SHOPS, lake.resolve("shops/0")).getParent()));
  }

  @AfterAll
  static void disconnect() throws SQLException {
    hive.close();
  }

  /** Each case has the number of directories of facts that it reads. */
  static Stream<Arguments> joins() {
    String rest = "(SELECT * FROM days WHERE kind = 'rest') d";
    return Stream.of(true, false)
        .flatMap(
            broadcast ->
                Stream.of(
                        List.of("JOIN days d ON f.day = d.day WHERE kind = 'rest'", 4),
                        List.of("JOIN days d ON day(f.day) = d.n WHERE kind = 'rest'", 2),
                        List.of("LEFT SEMI JOIN " + rest + " ON f.day = d.day", 4),
                        List.of("JOIN days d ON f.day = d.day WHERE n > 9", 0),
                        List.of("JOIN days d ON f.day = d.day WHERE n > 11", 0),
                        List.of("JOIN shops s ON f.shop = s.shop WHERE zone = 2", 10),
                        List.of("JOIN (SELECT min(day) m FROM days) d ON f.day = m", 2),
                        List.of("LEFT JOIN " + rest + " ON f.day = d.day", DIRECTORIES),
                        List.of("JOIN days d ON f.id = d.n", DIRECTORIES),
                        List.of(
                            "JOIN days d ON f.day IS NOT DISTINCT FROM d.day WHERE n > 11",
                            DIRECTORIES))
                    .map(each -> Arguments.of(each.get(0), each.get(1), broadcast)));
  }

  @ParameterizedTest
  @MethodSource("joins")
  void readsTheNamedDirectories(String join, int directories, boolean broadcast) throws Exception {
    hive.in(Mode.TEZ_VECTORS).run("SET hive.auto.convert.join=" + broadcast);
    String query = "SELECT count(*), sum(id) FROM facts f " + join;

    assertThat(hive.rows(query)).isEqualTo(answer(query.replace("LEFT SEMI", "SEMI")));
    assertThat(hive.counter(ScanCounter.PARTITIONS_READ))
        .isEqualTo(directories + (join.contains("days") ? 1 : 0));
  }

  @Test
  void eachJoinOfAStarPrunesAndLateralViewsAreNoObstacle() throws Exception {
    String joins =
        " JOIN days d ON f.day = d.day JOIN shops s ON f.shop = s.shop"
            + " WHERE kind = 'rest' AND zone = 1";
    String query =
        "SELECT count(*), sum(e) FROM (SELECT day, shop, e FROM facts LATERAL VIEW explode(a) x AS e) f"
            + joins;
    hive.in(Mode.TEZ_VECTORS).run("SET hive.auto.convert.join=true");

    assertThat(hive.rows(query))
        .isEqualTo(
            answer(
                "SELECT count(*), sum(e) FROM (SELECT day, shop, unnest(a) e FROM facts) f"
                    + joins));
    assertThat(hive.counter(ScanCounter.PARTITIONS_READ)).isEqualTo(2 + 1);
    assertThat(hive.explain(query)).contains("Dynamic Partitioning Event", Session.PIPELINE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        // A scan that has another use.
        "(SELECT id FROM facts f JOIN days d ON f.day = d.day WHERE n = 1 UNION ALL SELECT id FROM facts) u",
        // A side that is two stages.
        "facts f JOIN (SELECT day FROM days WHERE n = 1 UNION ALL SELECT max(day) FROM facts) d ON f.day = d.day",
        // A scan that is one of two stages.
        "(SELECT id, day FROM facts UNION ALL SELECT n id, day FROM days) f JOIN days d ON f.day = d.day WHERE n = 1",
        // A side that may wait for the scan itself.
        "facts f JOIN (SELECT day FROM facts GROUP BY day HAVING min(id) < 2) d ON f.day = d.day",
        // More values than an event holds.
        "facts f JOIN (SELECT if(id = 19999, 'x', md5(cast(id AS string))) k FROM facts WHERE id < 20000) d ON f.shop = k",
        // A limit that must see the rows which find no match.
        "(SELECT * FROM facts ORDER BY id LIMIT 25) f JOIN days d ON f.day = d.day WHERE n = 1"
      })
  void losesNoRow(String from) throws Exception {
    String query = "SELECT count(*), sum(id) FROM " + from;
    for (boolean broadcast : new boolean[] {true, false}) {
      hive.in(Mode.TEZ_VECTORS).run("SET hive.auto.convert.join=" + broadcast);
      assertThat(hive.rows(query)).isEqualTo(answer(query));
    }
  }

  @Test
  void aRollupKeepsItsTotalWhenNoDirectoryIsLeft() throws Exception {
    String query =
        "SELECT shop, count(*) FROM facts f JOIN days d ON f.day = d.day WHERE n > 11"
            + " GROUP BY ROLLUP (shop)";

    assertThat(hive.in(Mode.TEZ_VECTORS).rows(query)).isEqualTo(answer(query)).hasSize(1);
  }

  private static List<String> answer(String query) throws SQLException {
    return Tables.duckDb(
        "WITH facts AS (%s), days AS (%s), shops AS (%s) %s".formatted(FACTS, DAYS, SHOPS, query));
  }
}
