package dev.inlay.itests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.harness.Planning;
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

/**
 * Kinds of query that Hive's vector operators get wrong, with the hook and Hive's default settings.
 * DuckDB gives the answers, from the rows that it wrote.
 */
class FaultProneQueriesIT {
  /** Three batches in one file. */
  private static final String TRIPS =
      """
      SELECT i::INT AS id, (i % 4)::INT AS line,
        if(i % 10 = 9, NULL, (i % 50 - 20.25)::DECIMAL(10,2)) AS fare,
        [(j + 0.5)::DECIMAL(10,2) FOR j IN range(i % 3)] AS tolls,
        if(i % 7 = 6, NULL, [(i + j)::INT FOR j IN range(1 + i % 3)]) AS stops,
        [[-i::INT]] AS legs,
        if(i % 5 = 0, NULL, {name: 'd' || i % 9, age: (i % 60)::INT}) AS driver,
        [{name: 'r' || j, age: (i % 30 + j)::INT} FOR j IN range(i % 3)] AS riders,
        map([(i % 3)::DOUBLE], [i::INT]) AS waits
      FROM range(3000) t(i)
      """;

  private static final String LINES =
      "SELECT (i % 4)::INT AS line, ['north', 'south'][1 + i // 4] AS side FROM range(8) t(i)";

  /** DuckDB counts elements from 1, and spells LATERAL VIEW in its own way. */
  private record Case(String name, String inHive, String inDuckDb) {
    Case(String name, String inBoth) {
      this(name, inBoth, inBoth);
    }

    @Override
    public String toString() {
      return name;
    }
  }

  private static final List<Case> CASES =
      List.of(
          new Case(
              "an integer keeps its value beside a decimal in CASE",
              "SELECT line, sum(CASE WHEN line = 0 THEN 3 WHEN line = 1 THEN 7 ELSE fare END) FROM trips GROUP BY line"),
          new Case(
              "count(DISTINCT) beside collect_set",
              "SELECT count(DISTINCT stop), size(collect_set(line)) FROM trips LATERAL VIEW explode(stops) x AS stop",
              "SELECT count(DISTINCT stop), count(DISTINCT line) FROM (SELECT line, unnest(stops) AS stop FROM trips)"),
          new Case(
              "the first groups by a nested key",
              "SELECT k[0], n FROM (SELECT array(-id % 1500) AS k, count(*) AS n FROM trips GROUP BY array(-id % 1500) ORDER BY k LIMIT 20) g",
              "SELECT -id % 1500 AS k, count(*) FROM trips GROUP BY k ORDER BY k LIMIT 20"),
          new Case(
              "inline after a shuffle, with none of its fields used",
              "SELECT count(*) FROM (SELECT t.riders FROM trips t FULL JOIN trips l ON t.id = l.line) j LATERAL VIEW inline(riders) x AS name, age",
              "SELECT sum(len(t.riders)) FROM trips t FULL JOIN trips l ON t.id = l.line"),
          new Case(
              "a table function takes a column from before two others",
              "SELECT sum(id + n) FROM trips LATERAL VIEW explode(stops) x AS stop LATERAL VIEW explode(tolls) y AS toll LATERAL VIEW stack(2, 1, 2) z AS n WHERE id >= 0",
              "SELECT sum((2 * id + 3) * len(stops) * len(tolls)) FROM trips"),
          new Case(
              "map_values of structs on the small side of a join",
              "SELECT count(*) FROM trips a RIGHT JOIN trips b ON map_values(map(1, a.driver))[0].age = b.id AND map_values(map(1, a.driver))[0].name > ''",
              "SELECT count(*) FROM trips a RIGHT JOIN trips b ON a.driver.age = b.id AND a.driver.name > ''"),
          new Case(
              "a cast to a narrower decimal overflows to NULL",
              "SELECT count(cast(fare AS decimal(3,2))) FROM trips",
              "SELECT count(*) FROM trips WHERE abs(fare) < 10"),
          new Case(
              "a cast to fewer places rounds",
              "SELECT id, round(61 / cast(fare AS decimal(9,1)), 2) AS x FROM trips WHERE id < 9 ORDER BY x",
              "SELECT id, (61 / round(fare, 1))::DECIMAL(9,2) FROM trips WHERE id < 9"),
          new Case(
              "COALESCE of a decimal element and a decimal column",
              "SELECT sum(coalesce(tolls[1], fare)) FROM trips LATERAL VIEW OUTER explode(tolls) x AS toll",
              "SELECT sum(coalesce(tolls[2], fare) * greatest(len(tolls), 1)) FROM trips"),
          new Case(
              "IF over lists leaves its input alone after a batch that took one branch",
              "SELECT sum(if(id < 1024 OR line = 0, stops, legs[0])[0]), sum(stops[0]) FROM trips",
              "SELECT sum(if(id < 1024 OR line = 0, stops, legs[1])[1]), sum(stops[1]) FROM trips"),
          new Case(
              "IF over the list that was exploded",
              "SELECT sum(stop), sum(if(line < 9, stops, legs[0])[0]) FROM trips LATERAL VIEW explode(stops) x AS stop",
              "SELECT sum(stop), sum(stops[1]) FROM trips, unnest(stops) x(stop)"),
          new Case(
              "COALESCE over structs",
              "SELECT id, coalesce(riders[0], driver).age FROM trips WHERE id % 3 > 0 ORDER BY id",
              "SELECT id, riders[1].age FROM trips WHERE id % 3 > 0"),
          new Case(
              "the first rows in the order of a list",
              "SELECT id FROM (SELECT id, legs FROM trips ORDER BY legs LIMIT 3) lowest"),
          new Case(
              "an integer looks up a key of type double",
              "SELECT line, sum(waits[2]) FROM trips GROUP BY line"),
          new Case(
              "an exploded struct that the filter shows to be NULL",
              "SELECT id, rider IS NULL FROM trips LATERAL VIEW OUTER explode(riders) x AS rider WHERE rider IS NULL ORDER BY id",
              "SELECT id, true FROM trips WHERE len(riders) = 0"),
          new Case(
              "explode after a join with the same table",
              "SELECT sum(stop) FROM (SELECT a.stops FROM trips a JOIN trips b ON a.id = b.id + 1) j LATERAL VIEW explode(stops) x AS stop",
              "SELECT sum(stop) FROM trips, unnest(stops) x(stop) WHERE id > 0"),
          new Case(
              "explode after a join with a small table",
              "SELECT side, sum(stop) FROM (SELECT stops, side FROM trips t JOIN routes r ON t.line = r.line) j LATERAL VIEW explode(stops) x AS stop GROUP BY side",
              "SELECT side, sum(stop) FROM trips JOIN routes USING (line), unnest(stops) x(stop) GROUP BY side"));

  @TempDir static Path lake;
  private static Hive hive;

  @BeforeAll
  static void createTables() throws Exception {
    hive = new Hive().with(Planning.HOOK);
    hive.create("trips", "", Tables.write(TRIPS, lake.resolve("trips/f.parquet")).getParent());
    hive.create(
        "routes",
        "line int, side string",
        Tables.copy(LINES, lake.resolve("routes"), "FORMAT parquet, PARTITION_BY (side)"));
  }

  @AfterAll
  static void disconnect() throws SQLException {
    hive.close();
  }

  static Stream<Arguments> cases() {
    return Stream.of("tez", "mr")
        .flatMap(engine -> CASES.stream().map(each -> Arguments.of(engine, each)));
  }

  @ParameterizedTest(name = "{1}, on {0}")
  @MethodSource("cases")
  void answerIsRight(String engine, Case query) throws SQLException {
    hive.run("SET hive.execution.engine=" + engine);

    Tables.assertSameRows(
        hive.rows(query.inHive()),
        Tables.duckDb(
            "WITH trips AS (%s), routes AS (%s) %s".formatted(TRIPS, LINES, query.inDuckDb())));
  }

  /** Hive 3.1 merges such joins by default. */
  @Test
  void twoSmallSidesOfOneJoinKeepTheirOwnFiltersOnMr() throws Exception {
    try (Hive merging = new Hive().with(Planning.HOOK)) {
      merging.run(
          "USE " + hive.database(),
          "SET hive.execution.engine=mr",
          "SET hive.merge.nway.joins=true");

      assertThat(
              merging.rows(
                  "SELECT n.side, s.side, count(*) FROM trips t JOIN routes n ON t.line = n.line JOIN routes s ON t.line = s.line"
                      + " WHERE n.side = 'north' AND s.side = 'south' GROUP BY n.side, s.side"))
          .containsExactly("north south 3000");
    }
  }
}
