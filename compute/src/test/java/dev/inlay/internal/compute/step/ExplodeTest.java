package dev.inlay.internal.compute.step;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.internal.compute.expr.Column;
import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Literal;
import dev.inlay.internal.compute.function.Compare;
import dev.inlay.internal.compute.function.Conditional;
import dev.inlay.internal.compute.testing.SqlTable;
import dev.inlay.internal.filter.Comparison;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each entry of a list or map becomes a row, beside the values of the row that it is in. */
class ExplodeTest {
  private static final SqlTable TABLE =
      new SqlTable(
          "id bigint, s string, ints array<int>, grid array<array<string>>, attrs map<string,double>,"
              + " items array<struct<qty:int,name:string>>");
  private static final List<List<List<Object>>> BATCHES =
      Task.batches(TABLE, 1, 1, 200, 1, 1, 50, 300, 2, 100, 100);

  private static Explode explode(
      Expr source, boolean outer, BiFunction<Column, Column, List<Step>> next) {
    DataType type = source.type;
    Column key = new Column("key", type.kind() == Kind.MAP ? type.child(0) : DataType.of(Kind.INT));
    Column value = new Column("value", type.child(type.children().size() - 1));
    return new Explode(source, outer, key, value, next.apply(key, value));
  }

  /** Pairs of a key or an index, and a value. */
  private static List<List<Object>> entries(Object collection, boolean outer) {
    List<List<Object>> entries = new ArrayList<>();
    if (collection instanceof Map<?, ?> map) {
      map.forEach((key, value) -> entries.add(Arrays.asList(key, value)));
    } else if (collection instanceof List<?> list) {
      list.forEach(value -> entries.add(Arrays.asList((long) entries.size(), value)));
    }
    return entries.isEmpty() && outer ? List.of(Arrays.asList(null, null)) : entries;
  }

  private static void check(String sql, boolean outer, List<List<List<Object>>> batches)
      throws Exception {
    SqlTable.RowMode source = TABLE.rowMode(sql);
    List<List<Object>> expected = new ArrayList<>();
    for (List<Object> row : Task.rowsOf(batches)) {
      for (List<Object> entry : entries(source.value(row), outer)) {
        expected.add(Arrays.asList(row.get(0), row.get(1), entry.get(0), entry.get(1)));
      }
    }
    Step step =
        explode(
            TABLE.translate(sql),
            outer,
            (key, value) -> Task.emit(List.of(TABLE.column("id"), TABLE.column("s"), key, value)));
    assertThat(new Task().run(TABLE, List.of(step), batches)).isNotEmpty().isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ints",
        "grid",
        "grid[1]",
        "attrs",
        "items",
        "items.name",
        "map_keys(attrs)",
        "split(s, 'b')",
        "str_to_map(s)",
        "if(id > 2, grid[0], items.name)",
        "if(id > 2, attrs, null)"
      })
  void anyListOrMap(String sql) throws Exception {
    check(sql, false, BATCHES);
    check(sql, true, BATCHES);
  }

  private static List<List<List<Object>>> listsOfLengths(int... lengths) {
    return List.of(
        Arrays.stream(lengths)
            .mapToObj(
                length ->
                    Arrays.<Object>asList(
                        (long) length,
                        "s" + length,
                        LongStream.range(0, length).boxed().toList(),
                        null,
                        null,
                        null))
            .toList());
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void listsLongerThanAStretch(boolean outer) throws Exception {
    check("ints", outer, listsOfLengths(0, 1 << 14, 0, 0, 3, 40_000, 0));
    check("ints", outer, listsOfLengths(20_000, 20_000));
  }

  @Test
  void stopsWithinAListWhenNoMoreRowsAreWanted() throws Exception {
    Task task = new Task();
    task.wanted = 1;
    Step step = explode(TABLE.column("ints"), false, (key, value) -> Task.emit(List.of(value)));
    assertThat(task.run(TABLE, List.of(step), listsOfLengths(40_000)).size()).isBetween(1, 20_000);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void twiceWithFiltersInBetween(boolean outer) throws Exception {
    List<List<Object>> expected = new ArrayList<>();
    for (List<Object> row : Task.rowsOf(BATCHES)) {
      for (List<Object> line :
          row.get(0) instanceof Long id && id > 0
              ? entries(row.get(3), outer)
              : List.<List<Object>>of()) {
        for (List<Object> cell : entries(line.get(1), outer)) {
          if (!Objects.equals(line.get(0), 1L)) {
            expected.add(
                Arrays.asList(
                    row.get(1) == null ? null : row.get(1) + "!", line.get(0), cell.get(1)));
          }
        }
      }
    }
    Expr shout = TABLE.translate("concat(s, '!')");
    Step lines =
        explode(
            TABLE.column("grid"),
            outer,
            (index, line) -> {
              Expr notSecond =
                  Conditional.of(
                      new Compare(index, Comparison.EQUAL, new Literal(index.type, 1L)),
                      Literal.of(false),
                      Literal.of(true));
              return List.of(
                  new Filter(
                      notSecond,
                      List.of(
                          explode(
                              line,
                              outer,
                              (unused, cell) -> Task.emit(List.of(shout, index, cell))))));
            });
    Step step = new Filter(TABLE.translate("id > 0"), List.of(lines));
    assertThat(new Task().run(TABLE, List.of(step), BATCHES)).isNotEmpty().isEqualTo(expected);
  }
}
