package dev.inlay.udf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Kernel;
import dev.inlay.internal.compute.testing.Feed;
import dev.inlay.internal.compute.testing.Plain;
import dev.inlay.internal.compute.testing.SameAsRowMode;
import dev.inlay.internal.compute.testing.SqlTable;
import dev.inlay.internal.type.TypeParser;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The kernels of the list functions give what their row forms give. */
class KernelsTest {
  private static final SqlTable TABLE =
      new SqlTable(
          "p boolean, i int, s string, w decimal(25,2), dt date, ints array<int>, longs array<bigint>, reals array<float>,"
              + " prices array<decimal(9,2)>, wides array<decimal(38,2)>, fine array<decimal(38,10)>, texts array<string>, grid array<array<string>>,"
              + " cubes array<array<array<int>>>, attrs map<string,int>,"
              + " items array<struct<qty:int,name:string,tags:array<string>>>,"
              + " params array<struct<k:string,v:struct<text:string,number:bigint>>>,"
              + " byint array<struct<k:int,v:array<string>>>, byprice array<struct<k:decimal(25,2),v:int>>,"
              + " bychar array<struct<k:char(2),v:int>>, byreal array<struct<k:double,v:int>>");

  @BeforeAll
  static void register() {
    ListFunctions.register();
  }

  static Stream<String> onKernels() {
    Stream<String> ofTexts =
        SameAsRowMode.each(
            "#",
            "texts items.name flatten(grid) flatten(items.tags) map_keys(attrs) if(p,texts,grid[0]) array_filter(texts,'y->length(y)>0')"
                + " array_transform(items,'y->y.tags[0]') array_filter(items,'y->y.qty>1').name map_from_entries(byint)[1]",
            Stream.of(
                "#",
                "#[1]",
                "size(#)",
                "# is null",
                "array_contains(#, 'a')",
                "array_transform(#, 'x -> upper(x)')",
                "array_transform(#, '(x, s) -> concat(x, s)', s)",
                "array_filter(#, '(x, s) -> x > s', s)[0]",
                "array_exists(#, 'x -> x = \"a\"')",
                "array_transform(#, '(x, all_) -> all_[0] = x', texts)"));
    Stream<String> totals =
        SameAsRowMode.each(
            "#",
            "ints longs reals prices wides items.qty flatten(cubes[0]) array_transform(prices,'x->x*x')",
            Stream.of("array_sum(#)", "array_avg(#)", "array_sum(#) is null"));
    return Stream.of(
            ofTexts,
            totals,
            Stream.of(
                "array_transform(items, 'x -> x.qty * 2')",
                "array_transform(items, 'x -> x')[1].name",
                "array_transform(items, 'x -> struct(x.name, x.qty + 1)').col2",
                "array_transform(ints, 'x -> 1')",
                "array_transform(ints, '(x, a) -> a', attrs)",
                "array_transform(ints, '(x, a) -> a[x]', items).name",
                "array_transform(ints, '(x, a, b) -> if(b, x, a)', i + 1, p)",
                "array_transform(ints, '(x, a) -> x + a', 2)",
                "array_transform(wides, '(x, w) -> x + w', w)",
                "array_transform(ints, '(x, s) -> upper(s)', s)",
                "array_transform(ints, '(x, m) -> x * m', 1.50)",
                "array_transform(ints, '(x, unused) -> x', items)",
                "array_filter(items, '(x, least) -> x.qty > least', i)",
                "array_filter(items, 'x -> x is null')",
                "array_filter(ints, 'x -> null')",
                "size(array_filter(items, 'x -> x.name like \"a%\"'))",
                "array_exists(items, 'x -> x.qty > 2')",
                "array_exists(ints, '(x, p) -> p', p)",
                "not array_exists(ints, 'x -> x = 1')",
                "array_transform(grid, 'r -> array_transform(r, \"x -> length(x)\")')",
                "array_transform(grid, '(r, s) -> array_filter(r, \"(x, s) -> x <> s\", s)', s)",
                "array_transform(texts, '(x, t) -> array_exists(t, \"(y, x) -> y > x\", x)', texts)",
                "array_filter(items, 'x -> array_exists(x.tags, \"t -> t is null\")').qty",
                "array_transform(cubes, 'g -> array_sum(flatten(g))')",
                "flatten(flatten(cubes))",
                "flatten(cubes)[1][0]",
                "flatten(array_transform(items, 'x -> x.tags'))",
                "map_from_entries(params)",
                "size(map_from_entries(params))",
                "map_from_entries(params)['a'].text",
                "map_from_entries(params)[s]",
                "map_from_entries(params)['a'] is null",
                "map_keys(map_from_entries(params))",
                "map_values(map_from_entries(params)).number",
                "map_from_entries(params) is null",
                "map_from_entries(byint)[i][0]",
                "map_from_entries(byprice)[w]",
                "if(p, map_from_entries(params), null)['a'].number",
                "map_from_entries(array_transform(items, 'x -> struct(x.name, x.qty)'))['b']"))
        .flatMap(texts -> texts);
  }

  @ParameterizedTest
  @MethodSource
  void onKernels(String sql) throws Exception {
    SameAsRowMode.onKernels(TABLE, sql);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "array_transform(texts, 'x -> split(x, \"b\")')",
        "array_transform(split(s, 'b'), 'x -> reverse(x)')",
        "array_transform(texts, '(x, d) -> split(x, d)', 'b')",
        "array_transform(ints, '(x, r) -> concat(r, x)', reverse(s))",
        "array_transform(ints, '(x, d) -> date_add(d, x % 9)', dt)",
        "array_transform(reals, '(x, n) -> round(x, 1) + n', i)",
        "array_transform(ints, 'x -> null')",
        "array_transform(ints, '(x, n) -> x + n', null)",
        "array_transform(ints, 'x -> array(1, 2)')",
        "array_transform(array(1, 2), '(x, i) -> x + i', i)",
        "array_filter(array('a', 'b'), '(x, s) -> x = s', s)",
        "array_transform(ints, '(x, a) -> a[x]', array('a', 'b'))",
        "array_transform(texts, 'x -> map(x, 1)[\"a\"]')",
        "sort_array(array_transform(ints, 'x -> -x'))",
        "flatten(array(texts, grid[0]))",
        "flatten(array(split(s, 'a'), texts))",
        "map_from_entries(bychar)['a']",
        "map_from_entries(byreal)[0D]",
        "map_from_entries(byprice)[1]",
        "elt(i, s, array_transform(texts, 'x -> reverse(x)')[0])",
        "array_transform(fine, '(x, n) -> x * n', 2)",
        "array_transform(fine, 'x -> x * 2')",
        "array_transform(ints, '(x, ok) -> ok', assert_true(ints is not null) is null)",
        "array_filter(ints, '(x, ok) -> ok', assert_true(ints is not null) is null)",
        "array_exists(ints, '(x, ok) -> ok', assert_true(ints is not null) is null)"
      })
  void onEither(String sql) throws Exception {
    SameAsRowMode.check(TABLE, sql);
  }

  @Test
  void aLookUpInEntriesUsesOnlyTheKeyAndItsField() throws Exception {
    Expr lookUp = TABLE.translate("map_from_entries(params)['a'].text");
    assertThat(TABLE.projection(uses -> uses.whole(lookUp)).prune(TABLE.type))
        .isEqualTo(TypeParser.parseColumns("params array<struct<v:struct<text:string>,k:string>>"));
  }

  @Test
  void aFurtherArgumentHasOneValueForEachRow() throws Exception {
    Expr dice = TABLE.translate("array_transform(ints, '(x, r) -> r', rand(1))");
    List<Object> row = Arrays.asList(new Object[TABLE.columns.size()]);
    row.set(TABLE.type.indexOf("ints"), List.of(1L, 2L, 3L));
    Feed feed = new Feed(TABLE, dice.columns(), new Random(0));
    Kernel kernel = feed.scope.kernel(dice);
    feed.show(List.of(row, row));
    Random same = new Random(1);
    assertThat(Plain.values(kernel.evaluate(), dice.type))
        .containsExactly(
            Collections.nCopies(3, same.nextDouble()), Collections.nCopies(3, same.nextDouble()));
  }
}
