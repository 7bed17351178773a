package dev.inlay.itests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.ScanCounter;
import dev.inlay.harness.Planning;
import dev.inlay.harness.Session;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Hive's operators and functions give, in every mode, what plain row mode gives on a copy. */
class OperatorsIT {
  private static final List<String> ROW_BY_ROW =
      List.of(
          "SELECT * FROM $T",
          "SELECT id, a[0], a[1], tags[0], tags[1], items[0], items[1].sku, attrs['k0'], attrs['k1'], deep[1][1].xs[2] FROM $T",
          "SELECT id, size(a), size(attrs), a[0] IS NULL, s IS NULL, s.geo IS NULL, items[0] IS NULL, a[cast(id % 3 AS int)] FROM $T",
          "SELECT id, s.geo.city, items.qty, array(a[0], a[1], a[2]), named_struct('x', items[0], 'y', items[1]), map(id, tags) FROM $T WHERE s.k > 2",
          "SELECT id, array_contains(a, 3), map_keys(attrs), map_values(attrs), concat_ws('/', tags), hash(a, s, attrs), sort_array(tags) FROM $T",
          "SELECT id, array_distinct(tags), array_min(a), array_max(a), array_join(tags, '+'), array_slice(a, 1, 2), array_remove(tags, tags[0]),"
              + " array_union(tags, array('t1')), array_intersect(tags, array('t1', 't2')), array_except(tags, array('t0')) FROM $T WHERE size(tags) > 0 AND size(a) > 3",
          "SELECT id, if(id % 2 = 0, items[0], items[1]), coalesce(a, array(-1)), CASE WHEN id % 2 = 0 THEN s END FROM $T",
          "SELECT id, pos, item, k, v, tags[0] FROM $T LATERAL VIEW posexplode(items) x AS pos, item LATERAL VIEW OUTER explode(attrs) y AS k, v",
          "SELECT id, sku, qty FROM $T LATERAL VIEW inline(items) x AS sku, qty WHERE id % 9 = 1");

  private static final List<String> ACROSS_ROWS =
      List.of(
          "SELECT dt, count(*), count(a), sum(a[1]), sum(price), max(s.geo.zip), min(attrs['k1']), sum(deep[1][0].xs[0]), sum(size(items)) FROM $T GROUP BY dt",
          "SELECT tags, count(*), sort_array(collect_set(s.k)), size(collect_list(items)) FROM $T GROUP BY tags",
          "SELECT id, lag(tags) OVER w, first_value(s.geo.city) OVER w, sum(a[0]) OVER w, rank() OVER w, items FROM $T WINDOW w AS (PARTITION BY dt ORDER BY id)",
          "SELECT id, tags, s.k FROM $T WHERE id % 2 = 0 UNION ALL SELECT -id, map_keys(attrs), s.geo.zip FROM $T WHERE id % 3 = 0",
          "SELECT s.k FROM $T UNION SELECT a[0] FROM $T",
          "SELECT l.id, l.a, r.tags, r.s, r.dt FROM $T l JOIN $T r ON l.s.geo.zip = r.id + 1 WHERE r.id < 500",
          "SELECT x.k, x.n, y.top FROM (SELECT s.k, count(*) n FROM $T GROUP BY s.k) x JOIN (SELECT s.geo.zip % 10 k, max(s.v) top FROM $T GROUP BY s.geo.zip % 10) y ON x.k = y.k",
          "SELECT id, deep, items FROM $T ORDER BY id DESC LIMIT 5");

  private static final Map<String, List<String>> EXPECTED = new HashMap<>();

  @TempDir static Path directory;
  private static Hive hive;

  @BeforeAll
  static void createTables() throws Exception {
    hive = new Hive();
    Tables.eventsWithOrcCopy(hive, directory);
  }

  @AfterAll
  static void disconnect() throws SQLException {
    hive.close();
  }

  static Stream<Arguments> queries() {
    return Stream.concat(
        ROW_BY_ROW.stream()
            .flatMap(
                query ->
                    Stream.of(Mode.FETCH, Mode.TEZ_VECTORS, Mode.TEZ_ROWS)
                        .map(mode -> Arguments.of(mode, query))),
        ACROSS_ROWS.stream()
            .flatMap(
                query ->
                    Stream.of(Mode.TEZ_VECTORS, Mode.TEZ_ROWS, Mode.MR_VECTORS)
                        .map(mode -> Arguments.of(mode, query))));
  }

  @ParameterizedTest
  @MethodSource("queries")
  void sameAnswer(Mode mode, String query) throws SQLException {
    // A fetch task prints [null] as it is; a job's result file turns it into NULL.
    String key = (mode == Mode.FETCH) + query;
    if (!EXPECTED.containsKey(key)) {
      hive.in(mode == Mode.FETCH ? mode : Mode.PLAIN_ROWS).with(Planning.PLAIN_ROWS);
      EXPECTED.put(key, hive.rows(query.replace("$T", "as_orc")));
    }
    List<String> expected = EXPECTED.get(key);
    List<String> actual = hive.in(mode).rows(query.replace("$T", "events"));

    Tables.assertSameRows(actual, expected);
    if (mode != Mode.FETCH && !mayStayOnRows(mode, query)) {
      assertThat(hive.counter(ScanCounter.VECTOR_BATCHES) > 0)
          .as("whether it ran on batches")
          .isEqualTo(mode.hasBatches());
    }
  }

  /** Neither the pipeline nor Hive's vector operators run these, nor a union within an MR job. */
  private static boolean mayStayOnRows(Mode mode, String query) {
    return query.contains("inline(")
        || query.contains("collect_set(")
        || (mode == Mode.MR_VECTORS && query.contains(" UNION "));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void fetchedRowsSurviveTheirBatch(boolean cached) throws SQLException {
    hive.in(Mode.FETCH).run("SET hive.fetch.task.caching=" + cached);
    try {
      assertThat(hive.rows("SELECT * FROM events"))
          .hasSize(Tables.EVENTS)
          .isEqualTo(hive.rows("SELECT * FROM as_orc"));
    } finally {
      hive.run("SET hive.fetch.task.caching=true");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"TEZ_VECTORS", "MR_VECTORS"})
  void explainShowsThePlanThatRuns(Mode mode) throws SQLException {
    String join =
        "SELECT l.dt, sum(l.items[0].qty) FROM events l LEFT JOIN (SELECT id FROM as_orc WHERE id < 9) r ON l.id = r.id WHERE r.id IS NULL OR r.id > 2 GROUP BY l.dt";

    assertThat(String.join("\n", hive.in(mode).lines("EXPLAIN VECTORIZATION " + join)))
        .contains("Map Join Operator")
        .containsSubsequence(Session.PIPELINE, "Map Join Operator", Session.PIPELINE);
  }

  /** Hive sorts the list that it is given, which changes the column itself on ORC. */
  @ParameterizedTest
  @EnumSource(names = {"FETCH", "TEZ_ROWS"})
  void sortingLeavesTheColumnAlone(Mode mode) throws SQLException {
    assertThat(
            hive.in(mode)
                .rows(
                    "SELECT tags, sort_array(tags), tags[0], tag FROM events LATERAL VIEW explode(tags) x AS tag WHERE id = 7"))
        .containsExactly(
            Stream.of("t0", "t3", "t3")
                .map(tag -> "[\"t3\",\"t0\",\"t3\"] [\"t0\",\"t3\",\"t3\"] t3 " + tag)
                .toArray(String[]::new));
  }

  @Test
  void onlyTheHookGivesBatches() throws SQLException {
    String query = "SELECT sum(items[0].qty) FROM events";

    hive.in(Mode.TEZ_VECTORS).rows(query);
    assertThat(hive.counter(ScanCounter.VECTOR_BATCHES)).isEqualTo(3);
    hive.in(Mode.TEZ_ROWS).rows(query);
    assertThat(hive.counter(ScanCounter.VECTOR_BATCHES)).isZero();
    assertThat(hive.lines("EXPLAIN VECTORIZATION " + query))
        .anyMatch(line -> line.contains("enabledConditionsNotMet"));
  }

  @Test
  void onlyUsedFieldsAreRead() throws SQLException {
    hive.in(Mode.TEZ_VECTORS).rows("SELECT max(s.geo.zip) FROM events");
    assertThat(hive.counter(ScanCounter.PAGES_READ)).as("one leaf of three files").isEqualTo(3);
    hive.rows("SELECT dt, count(*) FROM events GROUP BY dt");
    assertThat(hive.counter(ScanCounter.PAGES_READ)).isZero();
  }

  @Test
  void anAddedScriptReachesLocalTasks() throws Exception {
    hive.in(Mode.TEZ_VECTORS)
        .run("ADD FILE " + Files.writeString(directory.resolve("shout.sh"), "tr a-z A-Z"));
    assertThat(
            hive.rows(
                "SELECT TRANSFORM(s.geo.city) USING 'sh shout.sh' AS city FROM events WHERE id = 1"))
        .containsExactly("C1");
  }
}
