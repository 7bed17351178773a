package dev.inlay.internal.filter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.testing.DuckDb;
import dev.inlay.testing.ParquetJava;
import dev.inlay.testing.RandomTable;
import dev.inlay.testing.Scan;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.parquet.example.data.Group;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A scan that prunes and skips gives the rows that DuckDB finds in a copy of the whole table. */
class PruningTest {
  private static final String FIELDS =
      "required int64 id; optional int32 n; optional double x; optional binary txt (STRING);"
          + " optional int32 u (UINT_32); optional fixed_len_byte_array(2) p (DECIMAL(4,1));"
          + " optional group s { optional int32 k; optional group tags (LIST) { repeated group list { optional binary element (STRING); } } }"
          + " optional group m (MAP) { repeated group key_value { required binary key (STRING); optional int32 value; } }";
  private static final String COLUMNS =
      "id bigint, n bigint, x double, txt string, u bigint, p decimal(6,2),"
          + " s struct<k:int,tags:array<string>>, m map<string,int>, y int, z string, absent int";
  private static final List<String> NUMBERS =
      List.of("id", "n", "x", "p", "s.k", "m['k1']", "y", "y", "absent");
  private static final List<String> WORDS = List.of("", "a", "ab", "b", "é", "zz");

  @TempDir Path table;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("seeds", 12));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void sameRowsAsDuckDb(int seed) throws IOException, SQLException {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    int rows = 0;
    for (String leaf :
        List.of(
            "y=01/z=a",
            "y=1/z=b",
            "y=20/z=ab",
            "y=__HIVE_DEFAULT_PARTITION__/z=a",
            "y=30/z=__HIVE_DEFAULT_PARTITION__")) {
      int count = 1 + random.nextInt(2500);
      ParquetJava.write(
          table.resolve(leaf + "/f"),
          FIELDS,
          builder ->
              RandomTable.randomize(builder, random)
                  .withBloomFilterEnabled(random.nextBoolean())
                  .withMaxBloomFilterBytes(4096),
          IntStream.range(rows, rows + count)
              .<Consumer<Group>>mapToObj(id -> row -> fill(row, id, random))
              .toList());
      rows += count;
    }
    Map<Object, Object> unfiltered = new HashMap<>();
    Scan.of(table)
        .schema(COLUMNS)
        .rows()
        .forEach(row -> unfiltered.put(((List<?>) row).get(0), row));

    try (DuckDb duckDb = new DuckDb()) {
      duckDb.execute(
          "CREATE TABLE t AS SELECT * REPLACE (try_cast(y AS INT) AS y, nullif(z, '__HIVE_DEFAULT_PARTITION__') AS z), NULL::INT AS absent"
              + " FROM read_parquet('"
              + table
              + "/*/*/f', hive_types = {y: VARCHAR, z: VARCHAR}); SET disabled_optimizers = 'statistics_propagation,filter_pushdown'");
      for (int query = 0; query < 40; query++) {
        String filter = condition(random.nextInt(3), rows, random);
        List<Object> expected =
            duckDb
                .query(
                    "SELECT id FROM t WHERE "
                        + filter.replaceAll("array_contains\\(.*?\\)", "coalesce($0, false)"))
                .stream()
                .map(id -> unfiltered.get(((List<?>) id).get(0)))
                .toList();
        List<Object> actual =
            Scan.of(table)
                .schema(COLUMNS)
                .with("inlay.filter", filter)
                .rowsFromBatches(query % 2 == 0 ? 1024 : 50);

        assertThat(actual.size()).as(filter).isEqualTo(expected.size());
        assertThat(new HashSet<>(actual).equals(new HashSet<>(expected))).as(filter).isTrue();
      }
    }
  }

  /** Values drift with the id, so that pages and row groups differ in their bounds. */
  private static void fill(Group row, int id, Random random) {
    int level = id / 150 % 40;
    boolean sparse = id / 400 % 3 == 0;
    BooleanSupplier present = () -> id / 200 % 7 != 0 && (!sparse || random.nextInt(5) > 0);
    Supplier<String> word = () -> WORDS.get((level + random.nextInt(2)) % WORDS.size());
    row.add("id", (long) id);
    if (present.getAsBoolean()) {
      row.append("n", random.nextInt(40))
          .append("txt", word.get())
          .append("u", random.nextInt(300) == 0 ? -1 : level);
      row.add(
          "x",
          random.nextInt(500) == 0
              ? Double.NaN
              : level == 0 ? -0.0 : level + random.nextInt(2) / 2.0);
      row.add(
          "p",
          org.apache.parquet.io.api.Binary.fromConstantByteArray(
              ByteBuffer.allocate(2).putShort((short) (10 * level - random.nextInt(30))).array()));
    }
    if (present.getAsBoolean()) {
      Group struct = row.addGroup("s").append("k", random.nextInt(900) == 0 ? 39 : 2 * (level / 2));
      Group tags = struct.addGroup("tags");
      IntStream.range(0, random.nextInt(4))
          .forEach(i -> tags.addGroup("list").add("element", word.get()));
      Group map = row.addGroup("m");
      IntStream.range(0, level % 4)
          .forEach(i -> map.addGroup("key_value").append("key", "k" + i).add("value", level + i));
    }
  }

  private static String condition(int depth, int rows, Random random) {
    if (depth > 0) {
      String both =
          "("
              + condition(depth - 1, rows, random)
              + (random.nextInt(3) > 0 ? " AND " : " OR ")
              + condition(random.nextInt(depth), rows, random)
              + ")";
      return random.nextInt(4) == 0 ? "NOT " + both : both;
    }
    boolean text = random.nextInt(4) == 0;
    String field =
        text ? random.nextBoolean() ? "txt" : "z" : NUMBERS.get(random.nextInt(NUMBERS.size()));
    Supplier<String> word = () -> WORDS.get(random.nextInt(WORDS.size()));
    Supplier<String> value =
        () ->
            text
                ? "'" + word.get() + "'"
                : random.nextInt(field.equals("id") ? rows : 42)
                    - 1
                    + (random.nextInt(6) == 0 ? ".5" : "");
    String not = random.nextInt(4) == 0 ? " NOT" : "";
    return switch (random.nextInt(10)) {
      case 0 -> field + " IS" + not + " NULL";
      case 1 ->
          field
              + not
              + " IN ("
              + value.get()
              + ", "
              + value.get()
              + (random.nextInt(5) == 0 ? ", NULL)" : ")");
      case 2 -> field + not + " BETWEEN " + value.get() + " AND " + value.get();
      case 3 ->
          "txt"
              + not
              + " LIKE '"
              + word.get()
              + List.of("%", "_", "%b").get(random.nextInt(3))
              + "'";
      case 4 -> not + " array_contains(s.tags, '" + word.get() + "')";
      case 5 -> "u " + (random.nextBoolean() ? "> 4000000000" : "= " + random.nextInt(40));
      default ->
          field
              + List.of(" = ", " = ", " <> ", " < ", " <= ", " > ", " >= ").get(random.nextInt(7))
              + value.get();
    };
  }
}
