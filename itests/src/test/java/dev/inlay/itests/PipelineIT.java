package dev.inlay.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.ScanCounter;
import dev.inlay.harness.Session;
import dev.inlay.sandbox.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What the pipeline takes of a query, and what EXPLAIN says of it. */
class PipelineIT {
  private static final String ON_ROWS = "on Hive's row evaluator";
  private static final String EVENTS =
      """
      SELECT range id,
        if(range % 7 = 0, NULL, ['sale', 't' || range % 5][1:range % 3]) tags,
        if(range % 5 = 0, NULL, MAP {'a' || range % 3: 'x', 'b': 'y' || range % 4}) attrs,
        if(range % 11 = 0, NULL,
          [{sku: chr((65 + (range + i) % 3)::int), qty: (range * i % 4)::int, price: (range % 9 / 2)::double}
           FOR i IN range(range % 4)]) items,
        [{key: 'source', value: {text: 'old', number: 1::bigint}}, NULL, {key: NULL, value: NULL},
         {key: if(range % 2 = 0, 'source', 'term'), value: {text: 's' || range % 3, number: range}}] params,
        [[range::int, NULL], NULL, [], [1]] grid
      FROM range(3000)
      """;

  @TempDir static Path lake;
  private static Hive hive;

  @BeforeAll
  static void createTables() throws Exception {
    hive = new Hive();
    Tables.write(EVENTS, lake.resolve("events/f"));
    Tables.write(
        "SELECT range k, 'r' || range % 3 region FROM range(2, 9)", lake.resolve("regions/f"));
    Tables.write("SELECT 1 id, [{a: 1, b: 'x'}, NULL] pairs", lake.resolve("holes/f"));
    for (String table : List.of("events", "regions", "holes")) {
      hive.create(table, "", lake.resolve(table));
    }
    hive.create("nothing", "a int, b int", Files.createDirectory(lake.resolve("nothing")));
  }

  @BeforeEach
  void useTheHook() throws SQLException {
    hive.in(Mode.TEZ_VECTORS);
  }

  @AfterAll
  static void disconnect() throws SQLException {
    hive.close();
  }

  /** Returns the plan. */
  private static String assertSameAsPlainRows(String query) throws SQLException {
    List<String> expected = hive.in(Mode.PLAIN_ROWS).rows(query);
    assertThat(expected).as(query).isNotEmpty();
    Tables.assertSameRows(hive.in(Mode.TEZ_VECTORS).rows(query), expected);
    return hive.explain(query);
  }

  static Stream<String> recipes() throws IOException {
    return Pattern.compile("`(SELECT .*)` \\|")
        .matcher(Files.readString(Checkout.home().resolve("docs/recipes.md")))
        .results()
        .map(recipe -> recipe.group(1));
  }

  @ParameterizedTest
  @MethodSource("recipes")
  void recipesRunOnKernels(String recipe) throws SQLException {
    assertThat(assertSameAsPlainRows(recipe)).contains(Session.PIPELINE).doesNotContain(ON_ROWS);
  }

  @ParameterizedTest
  @EnumSource(names = {"FETCH", "TEZ_VECTORS", "TEZ_ROWS", "MR_VECTORS", "MR_ROWS"})
  void listFunctionsGiveTheStatedValues(Mode mode) throws SQLException {
    String query =
        "SELECT id, map_from_entries(params)['source'].text, size(map_from_entries(params)), size(flatten(grid)),"
            + " array_transform(items, '(x, n) -> x.qty + n', id)[2], size(array_filter(items, 'x -> x.qty > 0')),"
            + " array_exists(flatten(grid), 'x -> x > 3') FROM events WHERE id IN (0, 3, 4)";

    assertThat(hive.in(mode).rows(query))
        .containsExactly("0 s0 1 3 NULL -1 NULL", "3 old 2 3 5 2 NULL", "4 s1 1 3 NULL 0 true");
  }

  /** Hive's pooled Kryo remembers the classes of connections that have closed. */
  @Test
  void lambdasRunOnEachNewConnection() throws Exception {
    for (int connection = 0; connection < 3; connection++) {
      try (Hive other = new Hive().in(connection == 1 ? Mode.TEZ_ROWS : Mode.TEZ_VECTORS)) {
        assertThat(
                other.rows(
                    "SELECT sum(size(array_filter(flatten(grid), 'x -> x < 1000'))) FROM "
                        + hive.database()
                        + ".events"))
            .containsExactly("4000");
      }
    }
  }

  @Test
  void inlineGivesNullsForANullElement() throws SQLException {
    assertThat(hive.rows("SELECT id, a, b FROM holes LATERAL VIEW inline(pairs) p AS a, b"))
        .containsExactly("1 1 x", "1 NULL NULL");
  }

  /** Hive's inline fails on a NULL element, which is how an unused one would read. */
  @Test
  void aRewriteThatIsGivenUpLeavesHiveWhatItNeeds() throws SQLException {
    String query =
        "SELECT count(*), max(ROW__ID.rowid) FROM events LATERAL VIEW inline(items) x AS sku, qty, price";

    assertThat(assertSameAsPlainRows(query)).contains("off, because the stage has the column");
  }

  @Test
  void explainNamesWhatRunsOnRowsAndWhereThePipelineStops() throws SQLException {
    String plan =
        assertSameAsPlainRows(
            "SELECT reverse(k), count(*) FROM events LATERAL VIEW json_tuple(concat('{\"k\":', id % 3, '}'), 'k') j AS k GROUP BY reverse(k)");

    assertThat(plan)
        .containsPattern(ON_ROWS + ":.*json_tuple\\(.*reverse\\(")
        .contains("to Hive's Reduce Output Operator");
    assertThat(
            hive.explain(
                "SELECT id, current_timestamp - cast(cast(id AS string) AS timestamp) FROM events"))
        .contains("to Hive's Select Operator, because it has a value of type interval_day_time");
  }

  @Test
  void pipelineCanBeTurnedOffAndSaysSo() throws SQLException {
    String query = "SELECT sum(id) FROM events";
    try {
      hive.run("SET inlay.pipeline=false");
      assertThat(hive.rows(query)).containsExactly("4498500");
      assertThat(hive.counter(ScanCounter.VECTOR_BATCHES)).isZero();
      assertThat(hive.explain(query))
          .contains("because inlay.pipeline is false")
          .doesNotContain(Session.PIPELINE);
      hive.run("SET inlay.pipeline=flase");
      assertThatThrownBy(() -> hive.rows(query)).hasMessageContaining("true or false");
    } finally {
      hive.run("SET inlay.pipeline=true");
    }
  }

  @Test
  void aggregatesAndExplodesMoveBeforeAMapJoin() throws SQLException {
    String join = "FROM events e JOIN regions r ON e.id % 10 = r.k";

    assertThat(
            assertSameAsPlainRows(
                "SELECT region, sum(items[0].price), avg(id), count(*) "
                    + join
                    + " GROUP BY region"))
        .containsPattern("group by .*sum\\(items\\[0].price\\).*as batches to Hive's Map Join");
    assertThat(assertSameAsPlainRows("SELECT region, items[1].sku " + join))
        .containsPattern("emit .*items\\[1].sku] as batches to Hive's Map Join");
    assertThat(
            assertSameAsPlainRows(
                "SELECT region, i.sku FROM (SELECT region, items "
                    + join
                    + ") j LATERAL VIEW explode(items) x AS i"))
        .containsPattern("explode items.*as batches to Hive's Map Join");
  }

  @Test
  void onlyTheUsedPartsCrossAShuffle() throws Exception {
    Tables.write(
        "SELECT range id, [{sku: 'a', qty: range % 3, note: md5(range::text)}] items FROM range(20000)",
        lake.resolve("noted/f"));
    hive.create("noted", "", lake.resolve("noted"));
    String query = "SELECT max(%s) FROM noted a FULL JOIN noted b ON a.id = b.id + 1";
    hive.rows(query.formatted("concat(a.items[0].qty, b.items[0].note)"));
    long withNotes = hive.counter(ScanCounter.BYTES_READ);

    assertSameAsPlainRows(query.formatted("concat(a.items[0].qty, b.items[0].sku)"));
    hive.rows(query.formatted("concat(a.items[0].qty, b.items[0].sku)"));

    assertThat(hive.counter(ScanCounter.BYTES_READ)).isPositive().isLessThan(withNotes / 2);
  }

  @ParameterizedTest
  @EnumSource(names = {"TEZ_VECTORS", "MR_VECTORS"})
  void totalsOfNoRowsAreEmitted(Mode mode) throws SQLException {
    hive.in(mode);

    assertThat(hive.rows("SELECT count(*), sum(a), avg(a) FROM nothing"))
        .containsExactly("0 NULL NULL");
    assertThat(hive.rows("SELECT a, count(*) FROM nothing GROUP BY a WITH ROLLUP"))
        .containsExactly("NULL 0");
    assertThat(
            hive.rows(
                "SELECT count(*), max(e.id) FROM events e JOIN regions r ON e.id + 100 = r.k"))
        .containsExactly("0 NULL");
  }

  @Test
  void oneScanFeedsSeveralInserts() throws SQLException {
    hive.run(
        "CREATE EXTERNAL TABLE skus (sku string, n bigint) STORED AS PARQUET",
        "CREATE EXTERNAL TABLE copied (id bigint, grid array<array<int>>) STORED AS ORC",
        "FROM (SELECT * FROM events WHERE id < 2000) e"
            + " INSERT INTO skus SELECT items[0].sku, count(*) WHERE id < 4 GROUP BY items[0].sku"
            + " INSERT INTO copied SELECT id, grid");

    assertThat(hive.counter(ScanCounter.VECTOR_BATCHES)).isPositive();
    hive.in(Mode.PLAIN_ROWS);
    assertThat(hive.rows("SELECT * FROM skus")).containsExactly("A 1", "B 1", "C 1", "NULL 1");
    assertThat(hive.rows("SELECT count(*), sum(grid[0][0]), sum(size(grid)) FROM copied"))
        .containsExactly("2000 1999000 8000");
  }
}
