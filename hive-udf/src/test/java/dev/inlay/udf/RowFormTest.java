package dev.inlay.udf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.internal.compute.testing.SqlTable;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the list functions give in Hive's row mode. */
class RowFormTest {
  private static final SqlTable TABLE =
      new SqlTable(
          "n int, ints array<int>, absent array<int>, blank array<int>, grid array<array<int>>,"
              + " pairs array<struct<k:string,v:int>>");
  private static final List<Object> ROW =
      list(
          2L,
          list(1L, null, 5L),
          null,
          list(),
          list(list(1L, null), null, list(), list(3L)),
          list(list("a", 1L), null, list(null, 2L), list("b", null), list("a", 3L)));

  private static List<Object> list(Object... values) {
    return Arrays.asList(values);
  }

  @BeforeAll
  static void register() {
    ListFunctions.register();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      array_transform(ints, 'x -> x * 2')                                | [2, null, 10]
      array_transform(ints, 'X -> nvl(x, 0)')                            | [1, 0, 5]
      array_transform(ints, '(x, a, b) -> concat(b, x + a)', n, '#')     | [#3, null, #7]
      array_transform(ints, 'x -> struct(x, array(x))')                  | [[1, [1]], [null, [null]], [5, [5]]]
      array_transform(ints, 'n -> n')                                    | [1, null, 5]
      array_transform(ints, 'x -> 7')                                    | [7, 7, 7]
      array_transform(ints, 'x -> cast(x as string)')                    | [1, null, 5]
      array_transform(pairs, 'p -> p.k')                                 | [a, null, null, b, a]
      array_transform(absent, 'x -> 1')                                  | null
      array_transform(blank, 'x -> 1')                                   | []
      array_transform(array(1, 2), '(x, n) -> x * n', 10)                | [10, 20]
      array_transform(grid, 'r -> array_transform(r, "x -> x + 1")')     | [[2, null], null, [], [4]]
      array_transform(grid, 'r -> array_sum(r)')                         | [1, null, null, 3]
      array_filter(ints, '(x, least) -> x > least', n)                   | [5]
      array_filter(ints, 'x -> x is null')                               | [null]
      array_filter(ints, 'x -> null')                                    | []
      array_filter(absent, 'x -> true')                                  | null
      array_filter(grid, '(r, n) -> array_exists(r, "(x, n) -> x > n", n)', n) | [[3]]
      array_exists(ints, 'x -> x > 4')                                   | true
      array_exists(ints, 'x -> x > 5')                                   | null
      array_exists(ints, 'x -> nvl(x, 0) > 5')                           | false
      array_exists(blank, 'x -> true')                                   | false
      array_exists(absent, 'x -> true')                                  | null
      map_from_entries(pairs)                                            | {a=3, b=null}
      map_from_entries(pairs)['a']                                       | 3
      map_from_entries(array(struct('a', 1), struct('a', 2)))            | {a=2}
      map_from_entries(array_transform(absent, 'x -> struct(x, x)'))     | null
      map_from_entries(array_transform(blank, 'x -> struct(x, x)'))      | {}
      flatten(grid)                                                      | [1, null, 3]
      flatten(array(array(1, 2), array(3)))                              | [1, 2, 3]
      flatten(array(absent, blank))                                      | []
      flatten(if(n = 2, null, grid))                                     | null
      """)
  void gives(String sql, String expected) throws HiveException {
    assertThat(String.valueOf(TABLE.rowMode(sql).value(ROW))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      array_transform(n, 'x -> x')                  | takes an array and a lambda
      array_transform(ints)                         | takes an array and a lambda
      array_transform(ints, pairs[0].k)             | must be a constant string
      array_transform(ints, 'x -> x', n)            | needs 2 distinct names
      array_transform(ints, '(x, X) -> x', n)       | needs 2 distinct names
      array_filter(ints, 'x -> x + 1')              | must give a boolean, not int
      array_exists(ints, 'x -> "yes"')              | must give a boolean, not string
      flatten(ints)                                 | takes an array of arrays
      map_from_entries(ints)                        | takes an array of structs
      map_from_entries(array(struct(ints, 1)))      | a primitive key
      map_from_entries(array(struct(1, 2, 3)))      | takes an array of structs
      """)
  void refuses(String sql, String message) {
    assertThatThrownBy(() -> TABLE.parse(sql))
        .isInstanceOf(SemanticException.class)
        .hasMessageContaining(message);
  }
}
