package dev.inlay.internal.compute.step;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.testing.HiveObjects;
import dev.inlay.internal.compute.testing.SqlTable;
import dev.inlay.type.DataType;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Top-N keeps every row that has one of the first N keys, and drops many others. */
class TopNTest {
  private static final SqlTable TABLE =
      new SqlTable("l bigint, d double, s string, w decimal(30,2), ts timestamp, c char(3)");
  private static final List<List<List<Object>>> BATCHES =
      Task.batches(TABLE, 3, 1, 300, 300, 300, 300, 300, 300, 300);

  private static Comparator<List<Object>> order(String name, char direction, char nulls) {
    DataType type = TABLE.column(name).type;
    ObjectInspector inspector = HiveObjects.inspector(type);
    // The shuffle puts -0.0 before 0.0.
    Comparator<Object> values =
        (a, b) ->
            a instanceof Double number
                ? number.compareTo((Double) b)
                : ObjectInspectorUtils.compare(
                    HiveObjects.of(a, type), inspector, HiveObjects.of(b, type), inspector);
    values = direction == '-' ? values.reversed() : values;
    return Comparator.comparing(
        row -> row.get(TABLE.type.indexOf(name)),
        nulls == 'a' ? Comparator.nullsFirst(values) : Comparator.nullsLast(values));
  }

  @ParameterizedTest
  @CsvSource({
    "1, l, +, a",
    "3, l, -, z",
    "5, d, +, z",
    "4, d, -, a",
    "3, s, -, a",
    "20, w, +, z",
    "2, ts, -, z",
    "3, c, +, a",
    "10, s l, +-, za",
    "40, d w s, -++, azz"
  })
  void keepsTheFirstKeys(int limit, String names, String directions, String nulls)
      throws Exception {
    List<String> keys = List.of(names.split(" ", -1));
    Comparator<List<Object>> order =
        IntStream.range(0, keys.size())
            .mapToObj(i -> order(keys.get(i), directions.charAt(i), nulls.charAt(i)))
            .reduce(Comparator::thenComparing)
            .orElseThrow();
    List<List<Object>> rows = Task.rowsOf(BATCHES);
    TreeSet<List<Object>> sorted = new TreeSet<>(order);
    sorted.addAll(rows);
    List<Object> last = List.copyOf(sorted).get(limit - 1);
    Predicate<List<Object>> wanted = row -> order.compare(row, last) <= 0;

    Step step =
        new TopN(
            limit,
            keys.stream().<Expr>map(TABLE::column).toList(),
            directions,
            nulls,
            Task.emit(TABLE.columns));
    List<List<Object>> kept = new Task().run(TABLE, List.of(step), BATCHES);

    assertThat(kept.stream().filter(wanted).toList())
        .isEqualTo(rows.stream().filter(wanted).toList());
    assertThat(kept.size()).isLessThan(rows.size() * 3 / 4);
  }
}
