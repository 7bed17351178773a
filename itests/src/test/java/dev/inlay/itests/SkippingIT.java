package dev.inlay.itests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.ScanCounter;
import dev.inlay.harness.Planning;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Reading less changes no answer in Hive, and the counters show that less was read. */
class SkippingIT {
  private static final List<String> PARTS =
      List.of(
          "a[0]",
          "a[2]",
          "size(a)",
          "a[int(id % 2)]",
          "tags[1]",
          "attrs['k1']",
          "size(attrs)",
          "attrs[concat('k', id % 2)]",
          "map_keys(attrs)",
          "s.k",
          "s.geo.city",
          "s.geo IS NULL",
          "items[0].qty",
          "items[3].sku",
          "items.qty",
          "size(items)",
          "items[1] IS NULL",
          "items[1]",
          "deep[1][1].xs[2]",
          "size(deep[1])",
          "price");

  @TempDir static Path lake;
  private static Hive hive;

  @BeforeAll
  static void createTables() throws Exception {
    hive = new Hive();
    Path file =
        Tables.copy(
            Tables.EVENT_ROWS.replace("3000", "10000"),
            lake.resolve("t/f"),
            "FORMAT parquet, ROW_GROUP_SIZE 2048");
    hive.create("t", Tables.EVENT_COLUMNS, file.getParent());
    hive.create("whole", Tables.EVENT_COLUMNS, file.getParent(), "'inlay.skipping'='false'");
  }

  @AfterAll
  static void disconnect() throws SQLException {
    hive.close();
  }

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("seeds", 24));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void generatedQueriesGiveTheSameRowsWithoutSkipping(int seed) throws SQLException {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    Supplier<String> part = () -> PARTS.get(random.nextInt(PARTS.size()));
    boolean exploded = seed % 4 == 3;
    String query =
        "SELECT id, "
            + Stream.generate(part).limit(1 + random.nextInt(4)).collect(Collectors.joining(", "))
            + (exploded
                ? ", item.qty FROM TABLE_NAME LATERAL VIEW OUTER explode(items) x AS item"
                : " FROM TABLE_NAME")
            + " WHERE ("
            + condition(random)
            + (random.nextBoolean() ? " AND " : " OR ")
            + condition(random)
            + ") OR id = "
            + random.nextInt(10_000);
    hive.in(
        List.of(Mode.FETCH, Mode.TEZ_VECTORS, Mode.FETCH, Mode.MR_VECTORS, Mode.TEZ_ROWS)
            .get(seed % 5));

    List<String> actual = hive.rows(query.replace("TABLE_NAME", "t"));

    assertThat(actual)
        .as(query)
        .isNotEmpty()
        .isEqualTo(hive.with(Planning.PLAIN_ROWS).rows(query.replace("TABLE_NAME", "whole")));
  }

  private static String condition(Random random) {
    int id = random.nextInt(10_000);
    List<String> choices =
        List.of(
            "s.geo.zip BETWEEN " + id + " AND " + (id + 99),
            "s.v > " + (2400 + id % 100),
            "price < " + id % 50 + ".125",
            "id IN (" + id + ", 7)",
            "NOT (s.geo.zip > 300)",
            "s.k = " + id % 11,
            "s IS NULL",
            "array_contains(tags, 't" + id % 5 + "')",
            "attrs['k1'] = 'v" + id % 10 + "'",
            "items[1].qty = 7",
            "s.geo.zip = '" + id + "'",
            "s.geo.city LIKE 'c1%'");
    return choices.get(random.nextInt(choices.size()));
  }

  @Test
  void aNestedFilterSkipsRowGroups() throws SQLException {
    assertThat(
            hive.in(Mode.TEZ_VECTORS).rows("SELECT sum(id) FROM t WHERE s.geo.zip IN (5001, 5002)"))
        .containsExactly("10003");

    assertThat(hive.counter(ScanCounter.ROW_GROUPS_READ)).isEqualTo(1);
    assertThat(hive.counter(ScanCounter.ROW_GROUPS_SKIPPED)).isEqualTo(4);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT sum(items[0].qty) FROM %s",
        "SELECT sum(item.qty) FROM %s LATERAL VIEW explode(items) x AS item",
        "SELECT sum(size(items)) FROM %s",
        "SELECT sum(size(attrs)) FROM %s"
      })
  void theHookReadsOneLeafOfTwo(String query) throws SQLException {
    List<String> expected = hive.in(Mode.PLAIN_ROWS).rows(query.formatted("whole"));
    long pages = hive.counter(ScanCounter.PAGES_READ);

    assertThat(hive.in(Mode.TEZ_VECTORS).rows(query.formatted("t"))).isEqualTo(expected);
    assertThat(hive.counter(ScanCounter.PAGES_READ)).isPositive().isLessThan(pages);
  }

  @Test
  void countingDecodesNoPage() throws SQLException {
    assertThat(hive.in(Mode.TEZ_VECTORS).rows("SELECT count(*) FROM t")).containsExactly("10000");

    assertThat(hive.counter(ScanCounter.PAGES_READ)).isZero();
  }
}
