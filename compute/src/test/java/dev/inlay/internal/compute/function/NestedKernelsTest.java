package dev.inlay.internal.compute.function;

import dev.inlay.internal.compute.testing.SameAsRowMode;
import dev.inlay.internal.compute.testing.SqlTable;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The kernels of lists, maps and structs mean what Hive's row mode means. */
class NestedKernelsTest {
  private static final String ITEM =
      "struct<qty:int,name:string,price:decimal(25,2),tags:array<string>,ok:boolean>";
  private static final SqlTable TABLE =
      new SqlTable(
          "p boolean, q boolean, i int, l bigint, d double, s string, w decimal(25,2), ts timestamp, dt date,"
              + " ints array<int>, others array<int>, texts array<string>, doubles array<double>, wides array<decimal(25,2)>,"
              + " times array<timestamp>, chars array<char(3)>, grid array<array<int>>, attrs map<string,string>,"
              + " counts map<int,bigint>, tiny map<tinyint,int>, byday map<date,int>, byprice map<decimal(25,2),int>,"
              + " bychar map<char(3),int>, byvarchar map<varchar(2),int>, byreal map<double,int>, maps array<map<string,int>>,"
              + " item "
              + ITEM
              + ", other "
              + ITEM
              + ", items array<"
              + ITEM
              + ">, named map<string,"
              + ITEM
              + ">,"
              + " deep struct<a:struct<b:struct<c:string>,n:int>,m:map<string,array<int>>>");

  static Stream<String> onKernels() {
    Stream<String> ofItems =
        SameAsRowMode.each(
            "#",
            "item items[0] items[i] named['a'] named[s] if(p,item,other) if(p,items[1],null) coalesce(item,items[0]) map_values(named)[1]",
            Stream.of(
                "#",
                "#.qty",
                "#.name",
                "#.price * 2",
                "#.tags",
                "#.tags[1]",
                "#.ok",
                "# is null",
                "#.qty > 1",
                "#.name is null",
                "upper(#.name)",
                "size(#.tags)",
                "array_contains(#.tags, 'a')",
                "#.name in ('a', 'b')"));
    Stream<String> ofLists =
        SameAsRowMode.each(
            "#",
            "texts item.tags items.name items.tags[1] map_keys(attrs) map_values(attrs) map_values(named).name if(p,texts,item.tags) coalesce(texts,items.name)",
            Stream.of(
                "#",
                "#[0]",
                "#[2] = 'a'",
                "#[i]",
                "#[-1]",
                "size(#)",
                "# is null",
                "#[1] is null",
                "#[0] like 'a%'",
                "array_contains(#, 'a')",
                "array_contains(#, s)",
                "if(q, #, texts)[1]",
                "struct(#, i)"));
    return Stream.of(
            ofItems,
            ofLists,
            Stream.of(
                "grid[i][0]",
                "grid[1]",
                "size(grid[0])",
                "ints[ints[0]]",
                "ints[2147483647]",
                "maps[0]['a']",
                "maps[i][s]",
                "attrs['a']",
                "attrs['']",
                "attrs[s]",
                "attrs[attrs['a']]",
                "attrs['a'] = 'b'",
                "attrs['a'] is null",
                "counts[1]",
                "counts[i]",
                "counts[-1] > 0",
                "byday[dt]",
                "byprice[w]",
                "size(attrs)",
                "size(named) + size(items)",
                "map_keys(counts)",
                "map_keys(named)",
                "size(map_values(named))",
                "map_keys(maps[0])",
                "items.qty",
                "items.price",
                "items.tags",
                "size(items.qty)",
                "items.qty[1]",
                "deep.a.b.c",
                "deep.a.b is null",
                "deep.m['a'][1]",
                "deep.a.n < 2",
                "array_contains(ints, 2)",
                "array_contains(ints, i)",
                "array_contains(doubles, d)",
                "array_contains(doubles, 0D)",
                "array_contains(wides, w)",
                "array_contains(times, ts)",
                "array_contains(chars, chars[1])",
                "array_contains(items.qty, 1)",
                "not array_contains(texts, 'b')",
                "if(p, ints, others)",
                "if(p, attrs, null)",
                "if(p, grid, null)[0]",
                "case when p then ints when q then grid[0] else others end",
                "if(p, named, named)['a'].qty",
                "if(p, items, map_values(named)).price",
                "named_struct('a', i, 'b', items).b.qty",
                "struct(s, item, w * w)",
                "if(p, struct(s, w + 1), struct('x', w + 2))",
                "if(p, struct(s, i), null).col1",
                "struct(i, s) is null",
                "if(p, struct(ints, attrs), null).col2['a']"))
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
        "tiny[1Y]",
        "attrs[1]",
        "attrs[i]",
        "bychar['a']",
        "bychar['abcd']",
        "bychar[s]",
        "byvarchar['abc']",
        "byvarchar[s]",
        "byreal[d]",
        "byprice[1]",
        "byprice[i]",
        "attrs[null]",
        "sort_array(ints)",
        "sort_array(items.name)[0]",
        "concat_ws(',', texts)",
        "split(s, 'b')[i]",
        "size(split(s, ''))",
        "array_contains(split(s, 'b'), 'a')",
        "str_to_map(s, 'b', 'c')['a']",
        "map_keys(str_to_map(s))",
        "array(i, l)[i]",
        "array(item, other).name",
        "map(s, item)[s].tags",
        "array(items[0], items[1])",
        "hash(item)",
        "hash(attrs)",
        "array_contains(grid, ints)",
        "array_contains(items, item)",
        "if(p, split(s, 'b'), texts)",
        "array(1, 2)[i]",
        "if(p, ints, array(1))",
        "map('a', 1, 'b', 2)[s]",
        "struct(i, s) in (struct(1, 'a'), struct(2, 'b'))",
        "named_struct('a', split(s, 'b'), 'b', i).a[0]",
        "struct(i, null)",
        "array(null)[i]",
        "size(null)",
        "split(if(assert_true(i is not null) is null, s, 'a'), 'b')[i]"
      })
  void onEither(String sql) throws Exception {
    SameAsRowMode.check(TABLE, sql);
  }
}
