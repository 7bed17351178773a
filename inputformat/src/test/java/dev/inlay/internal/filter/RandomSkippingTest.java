package dev.inlay.internal.filter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.internal.type.Use;
import dev.inlay.mapreduce.InlaySettings;
import dev.inlay.testing.RandomField;
import dev.inlay.testing.RandomTable;
import dev.inlay.testing.Scan;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Over random nested tables, a filtered and narrowed scan returns the parts that were written. */
class RandomSkippingTest {
  @TempDir java.nio.file.Path directory;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("seeds", 60));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void sameRowsWithSkippingOnAndOff(int seed) throws IOException {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    List<RandomField> fields = new ArrayList<>(List.of(key(random.nextBoolean())));
    fields.addAll(RandomField.fields(1 + random.nextInt(3), 1 + random.nextInt(4), true, random));
    RandomTable table =
        RandomTable.write(
            directory.resolve("t"),
            fields,
            1 + random.nextInt(3000),
            builder -> RandomTable.randomize(builder, random),
            random);
    DataType written = Scan.of(table.file()).columns();

    for (int query = 0; query < 6; query++) {
      long low = random.nextInt(100);
      long high = low + new int[] {0, 5, 100}[query % 3];
      List<Use> uses =
          Stream.generate(
                  () ->
                      wander(
                          written, table.rows().get(random.nextInt(table.rows().size())), random))
              .limit(1 + random.nextInt(4))
              .toList();
      List<Object> matching =
          table.rows().stream()
              .filter(
                  row -> ((List<?>) row).get(0) instanceof Long key && key >= low && key <= high)
              .toList();
      for (boolean skipping : List.of(true, false)) {
        Scan scan =
            Scan.of(table.file())
                .with("inlay.filter", "k BETWEEN " + low + " AND " + high)
                .with(
                    "inlay.columns",
                    uses.stream().map(Use::toString).collect(Collectors.joining(",")));
        InlaySettings.of(scan.conf()).skipping(skipping);
        List<Object> read = scan.rowsFromBatches(query % 2 == 0 ? 1024 : 9);
        DataType narrowed = scan.columns();

        for (Use use : uses) {
          assertThat(parts(read, narrowed, use))
              .as("%s of %s", use, table.schema())
              .isEqualTo(parts(matching, written, use));
        }
      }
    }
  }

  private static RandomField key(boolean clustered) {
    long[] rows = {0};
    return new RandomField(
        "required int64 k;",
        (parent, random) -> {
          long key = clustered ? rows[0]++ / 30 : random.nextInt(100);
          parent.add("k", key);
          return key;
        });
  }

  /** A way into a row, by its own indexes and keys, that ends at a leaf or an empty value. */
  private static Use wander(DataType table, Object row, Random random) {
    int column = random.nextInt(table.names().size());
    Use use = Use.of(table.names().get(column));
    DataType type = table.child(column);
    for (Object value = ((List<?>) row).get(column); value != null && type.kind().isNested(); ) {
      Object step;
      if (value instanceof Map<?, ?> map) {
        if (map.isEmpty()
            || !(type.child(0).kind() == Kind.STRING || type.child(0).kind().isInteger())) {
          break;
        }
        step = new Use.Subscript(new ArrayList<>(map.keySet()).get(random.nextInt(map.size())));
      } else {
        step =
            type.kind() == Kind.ARRAY
                ? new Use.Subscript((long) random.nextInt(3))
                : type.names().get(random.nextInt(type.names().size()));
      }
      use = use.then(step);
      value = part(value, type, step);
      type = child(type, step);
    }
    return use;
  }

  private static List<Object> parts(List<Object> rows, DataType table, Use use) {
    List<Object> parts = new ArrayList<>(rows);
    DataType type = table;
    for (Object step : use.steps()) {
      DataType outer = type;
      parts.replaceAll(value -> value == null ? null : part(value, outer, step));
      type = child(type, step);
    }
    return parts;
  }

  private static Object part(Object value, DataType type, Object step) {
    if (value instanceof Map<?, ?> map) {
      return map.get(((Use.Subscript) step).value);
    }
    List<?> list = (List<?>) value;
    int index =
        step instanceof String name
            ? type.indexOf(name)
            : ((Long) ((Use.Subscript) step).value).intValue();
    return index < list.size() ? list.get(index) : null;
  }

  private static DataType child(DataType type, Object step) {
    return type.child(
        step instanceof String name ? type.indexOf(name) : type.children().size() - 1);
  }
}
