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
import org.junit.jupiter.params.provider.MethodSource;

/** With the hook, explode runs on batches and gives what Hive's own operators give on rows. */
class ExplodeIT {
  private static final String ITEMS = " FROM $T LATERAL VIEW explode(items) x AS item";

  private static final List<String> ON_BATCHES =
      List.of(
          "SELECT item.sku, count(*), sum(item.qty), max(dt), sum(price)"
              + ITEMS
              + " GROUP BY item.sku",
          "SELECT count(*)" + ITEMS,
          "SELECT *" + ITEMS,
          "SELECT id, item, size(items), items[0].qty, s.geo.city, price + 1"
              + ITEMS
              + " WHERE item.qty > 3 AND id % 3 > 0 AND item.sku <> tags[0]",
          "SELECT id, p, n FROM $T LATERAL VIEW OUTER posexplode(a) x AS p, n",
          "SELECT id, item, item.qty FROM $T LATERAL VIEW OUTER explode(items) x AS item WHERE item IS NULL OR item.sku = 's1'",
          "SELECT id, k, v, tag, attrs FROM $T LATERAL VIEW OUTER explode(attrs) x AS k, v LATERAL VIEW explode(tags) y AS tag WHERE k = 'k1' OR k IS NULL",
          "SELECT id, k, e.xs[0], n FROM $T LATERAL VIEW explode(deep) x AS k, v LATERAL VIEW OUTER explode(v) y AS e LATERAL VIEW OUTER explode(e.xs) z AS n",
          "SELECT explode(tags) FROM $T WHERE id % 7 = 0",
          "SELECT k, max(v) FROM (SELECT explode(attrs) AS (k, v) FROM $T) x GROUP BY k",
          "SELECT e.id, e.item.sku, r.tags FROM (SELECT id, item"
              + ITEMS
              + ") e LEFT JOIN (SELECT * FROM as_orc WHERE id < 5) r ON e.item.qty = r.id",
          "SELECT id, n FROM (SELECT l.id, r.a FROM $T l JOIN (SELECT id, a FROM as_orc WHERE id < 9) r ON l.s.k = r.id) j LATERAL VIEW OUTER explode(a) x AS n",
          "SELECT k, n FROM (SELECT s.k, array(min(id), max(id)) AS ends FROM $T GROUP BY s.k) g LATERAL VIEW explode(ends) x AS n",
          "SELECT id, n FROM (SELECT id, if(id % 2 = 0, a, array(7, 8)) AS xs FROM $T) c LATERAL VIEW explode(xs) x AS n",
          "SELECT one, word FROM (SELECT 1 AS one, split(concat(repeat('a,', cast(id % 50 AS int)), dt), ',') AS words FROM $T) c LATERAL VIEW explode(words) x AS word",
          "SELECT id, item.qty AS qty" + ITEMS + " ORDER BY id DESC, qty LIMIT 9",
          "SELECT item.qty" + ITEMS + " UNION ALL SELECT n FROM $T LATERAL VIEW explode(a) y AS n",
          "SELECT id, word FROM $T LATERAL VIEW explode(split(dt, '0')) x AS word",
          "SELECT id, item, n"
              + ITEMS
              + " LATERAL VIEW explode(array(item.qty, 1)) y AS n WHERE item.qty > 1");

  /** Hive's batches do not carry this virtual column. */
  private static final String WITH_FILE_NAME =
      "SELECT id, item.sku, length(INPUT__FILE__NAME) > 0"
          + ITEMS
          + " WHERE item.qty = 1 AND id % 2 = 0";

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

  static Stream<String> queries() {
    return Stream.concat(ON_BATCHES.stream(), Stream.of(WITH_FILE_NAME));
  }

  @ParameterizedTest
  @MethodSource("queries")
  void sameAnswerAsPlainRowMode(String query) throws SQLException {
    List<String> expected = hive.in(Mode.PLAIN_ROWS).rows(query.replace("$T", "as_orc"));
    for (Mode mode : List.of(Mode.MR_VECTORS, Mode.TEZ_VECTORS)) {
      List<String> actual = hive.in(mode).rows(query.replace("$T", "events"));
      Tables.assertSameRows(actual, expected);
      // Hive does not vectorize a union within an MR job.
      if (ON_BATCHES.contains(query) && !(mode == Mode.MR_VECTORS && query.contains(" UNION "))) {
        assertThat(hive.counter(ScanCounter.VECTOR_BATCHES)).as("batches in %s", mode).isPositive();
      }
    }
  }

  @Test
  void listsLongerThanABatchAndElementsOfEveryType() throws Exception {
    String rows =
        """
        SELECT i AS id, if(i = 1, NULL, {xs: [{b: j % 2 = 0, f: (j / 4)::FLOAT, d: (j + 0.5)::DECIMAL(9,2),
          big: (j + 0.25)::DECIMAL(30,2), day: DATE '2020-01-01' + j::INT,
          t: TIMESTAMP '2020-01-01 07:00:01.5' + to_days(j::INT)} FOR j IN range(i * 700)]}) AS s,
          [(i + 0.75)::DECIMAL(9,2), NULL] AS ds FROM range(5) t(i)
        """;
    hive.create(
        "long_lists", "", Tables.write(rows, directory.resolve("long/f.parquet")).getParent());
    Tables.assertSameRows(
        hive.in(Mode.TEZ_VECTORS)
            .rows(
                "SELECT id, p, x.b, x.f, x.d, x.big, x.day, x.t, d + 1 FROM long_lists LATERAL VIEW posexplode(s.xs) v AS p, x LATERAL VIEW explode(ds) w AS d"),
        Tables.duckDb(
                "SELECT id, p, x.b, x.f, x.d, x.big, x.day::VARCHAR, x.t::VARCHAR, coalesce((unnest(ds) + 1)::VARCHAR, 'NULL') FROM"
                    + " (SELECT id, ds, unnest(s.xs) AS x, generate_subscripts(s.xs, 1) - 1 AS p FROM (%s))"
                        .formatted(rows))
            .stream()
            .sorted()
            .toList());
    assertThat(hive.counter(ScanCounter.VECTOR_BATCHES)).isPositive();
  }

  @Test
  void onlyTheUsedFieldIsReadAndALimitEndsTheScan() throws Exception {
    String from = ITEMS.replace("$T", "events");
    hive.in(Mode.TEZ_VECTORS).rows("SELECT sum(item.qty)" + from);
    assertThat(hive.counter(ScanCounter.PAGES_READ)).as("one leaf of three files").isEqualTo(3);
    hive.create(
        "many_lists",
        "",
        Tables.write("SELECT [i] AS xs FROM range(50000) t(i)", directory.resolve("many/f.parquet"))
            .getParent());
    assertThat(hive.rows("SELECT x FROM many_lists LATERAL VIEW explode(xs) v AS x LIMIT 3"))
        .hasSize(3);
    assertThat(hive.counter(ScanCounter.ROWS_READ)).as("a few batches").isLessThan(10_000);
    assertThat(hive.explain("SELECT item.qty" + from)).contains(Session.PIPELINE);
  }

  @Test
  void twoInsertsShareOneExplode() throws SQLException {
    for (String table : List.of("events", "as_orc")) {
      hive.in(table.equals("events") ? Mode.TEZ_VECTORS : Mode.PLAIN_ROWS)
          .run(
              "CREATE EXTERNAL TABLE from_%s (id bigint, item struct<sku:string,qty:int>) PARTITIONED BY (p int) STORED AS ORC"
                  .formatted(table),
              (ITEMS
                      + " INSERT INTO from_$T PARTITION (p=1) SELECT id, item WHERE item.qty > 4 INSERT INTO from_$T PARTITION (p=2) SELECT -id, item WHERE id % 2 = 0")
                  .replace("$T", table));
    }
    assertThat(hive.rows("SELECT * FROM from_events"))
        .isNotEmpty()
        .isEqualTo(hive.rows("SELECT * FROM from_as_orc"));
  }
}
