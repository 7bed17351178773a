package dev.inlay.internal.compute.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.internal.compute.testing.SameAsRowMode;
import dev.inlay.internal.compute.testing.SqlTable;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The kernels of flat values mean what Hive's row mode means. */
class FlatKernelsTest {
  private static final SqlTable TABLE =
      new SqlTable(
          "p boolean, q boolean, ti tinyint, si smallint, i int, j int, l bigint, f float, g float,"
              + " d double, e double, m decimal(7,2), n decimal(18,6), u decimal(4,4), w decimal(38,10),"
              + " x decimal(22,0), y decimal(38,30), s string, z string, v varchar(3), vv varchar(8), c char(3),"
              + " cc char(6), b binary, bb binary, dt date, du date, ts timestamp, tt timestamp");
  private static final String NUMBERS = "ti si i l f d m n u w x y";

  private static Stream<String> over(String columns, String... texts) {
    return SameAsRowMode.each("#", columns, Stream.of(texts));
  }

  private static Stream<String> with(String words, Stream<String> texts) {
    return SameAsRowMode.each("@", words, texts);
  }

  static Stream<String> onKernels() {
    return Stream.of(
            with("+ - * / %", over("ti i l f d", "# @ j", "# @ e", "# @ #", "3 @ #")),
            with("+ - * / %", over("i l m n u w x y", "# @ m", "w @ #", "x @ #", "# @ 2.5")),
            over(
                "m n w x",
                "# * # * # - #",
                "(# + 1) * (1 - u)",
                "# * 100 > l",
                "-1 * # % 7",
                "# * 2",
                "# * (1 + 1)",
                "# / 3",
                "7 - #"),
            with("tinyint smallint int bigint float double", over("ti i l f d", "cast(# as @)")),
            with(
                "double decimal(5,1) decimal(18,0) decimal(18,9) decimal(19,2) decimal(38,0) decimal(38,25)",
                over("ti i l m n u w x y", "cast(# as @)")),
            with(
                "= <> < <= > >=",
                Stream.of(
                    "p @ q",
                    "i @ l",
                    "l @ j",
                    "f @ g",
                    "d @ e",
                    "f @ d",
                    "l @ f",
                    "l @ d",
                    "m @ n",
                    "m @ i",
                    "w @ m",
                    "x @ l",
                    "m @ d",
                    "s @ z",
                    "v @ s",
                    "v @ vv",
                    "c @ cc",
                    "b @ bb",
                    "dt @ du",
                    "ts @ tt",
                    "s @ 'ab'",
                    "'é' @ s",
                    "d @ 0",
                    "2 @ i",
                    "m @ 1.005",
                    "f @ 0.1D",
                    "ti @ 300",
                    "dt @ date '2024-02-29'",
                    "ts @ timestamp '1969-12-31 23:59:59.5'",
                    "v @ 'abcd'",
                    "c @ 'a '")),
            over("ti i l d m w", "# between 1 and 3", "# not between -1 and 2", "# = 2", "# < 1.5"),
            over("ti si i l", "# in (1, 2, 5)", "# not in (0, -1, 3)"),
            with("- abs floor ceil sqrt", over("ti i l f d", "@(#)")),
            with(
                "exp ln log log2 log10 sin cos tan asin acos atan radians",
                over("ti l f d", "@(#)")),
            over("ti l f d", "pow(#, 2)", "power(#, 2.0)"),
            with("0 1 2 7 18", over("f d m n u w y", "round(#, @)")),
            over("f d m", "round(#)"),
            over(
                "d f",
                "round(# / 40, 2)",
                "round(# * 1.005D + 0.005D, 2)",
                "round(# + 0.49999999999999994D)",
                "round(# * 1e9D / 7, 3)"),
            over("a b ab bc abc _ \\\\. \\\\[`", "split(s, '#')", "split(concat(s, z), '#')[1]"),
            over(
                "a(b)? (.)(.)$ ([^b]*) (é|\\\\s) ^()",
                "regexp_extract(s, '#')",
                "regexp_extract(s, '#', 0)"),
            with("year month day hour minute second to_date", over("dt ts", "@(#)")),
            with("length upper lower trim", over("s", "@(#)")),
            over(
                "a a% %b %b% a_c _ __ % %% a%c %a_ é% _é a.c %b%c% %ca%bc %é%",
                "s like '#'", "s not like '#'"),
            over(
                "p i f m w s v c b dt ts",
                "# is null",
                "# is not null",
                "if(q, #, null)",
                "coalesce(#, #)"),
            Stream.of(
                "p and q",
                "p or q",
                "not p",
                "p and q or i > 1 and not (s = 'a')",
                "not (p or i < 2)",
                "s in ('a', '', 'é')",
                "s between 'a' and 'b'",
                "s like ''",
                "cast(ts as date)",
                "instr(s, z)",
                "instr(s, '')",
                "concat(s, z)",
                "concat(s, '-', z, s)",
                "substr(s, i)",
                "substr(s, i, j)",
                "substr(s, 2, 1)",
                "substr(s, -2)",
                "upper(substr(trim(s), 1, 2)) = 'AB'",
                "length(concat(s, z)) + i",
                "if(p, i, l)",
                "if(p, m, w)",
                "if(p, m, i)",
                "if(p, f, d)",
                "if(p, s, z)",
                "if(p, 'a', 'b')",
                "if(p, ts, tt)",
                "if(p, v, s)",
                "if(p, c, cc)",
                "if(p, x, y)",
                "if(p, 'a', null)",
                "case when i = 2 then 5 else m end",
                "case when p then s when q then 'x' end",
                "case when p then 'a' when q then null when i > 1 then 'a' else 'c' end",
                "upper(case when p then 'a' when q then 'é' end)",
                "case when p then w when q then n else 0 end",
                "coalesce(i, l, 7)",
                "coalesce(m, w)",
                "coalesce(x, y)",
                "coalesce(s, z, 'none')",
                "nvl(d, 0)",
                "nvl(m / n, null)",
                "if(s = 'a', length(s), length(z))",
                "if(p, if(q, s, null), upper(s)) like 'A%'"))
        .flatMap(texts -> texts);
  }

  /** Hive's type checker, or we, may leave some of these to the row evaluator. */
  static Stream<String> onEither() {
    return Stream.of(
            with(
                "= <",
                over(
                    NUMBERS,
                    "# @ s",
                    "# @ '1'",
                    "# @ y",
                    "# @ g",
                    "# @ 0.1",
                    "# @ 1e10",
                    "# @ null")),
            with(
                "= <",
                Stream.of(
                    "c @ s",
                    "c @ v",
                    "dt @ ts",
                    "dt @ '2024-02-29'",
                    "ts @ '2024-02-28'",
                    "dt @ 'x'",
                    "s @ dt",
                    "p @ i",
                    "p @ 'true'",
                    "vv @ 'a '",
                    "c @ 'abcd'",
                    "s @ 1",
                    "dt @ timestamp '2024-02-28 01:00:00'",
                    "ts @ date '2024-02-27'",
                    "l @ '9223372036854775806'")),
            over(
                NUMBERS,
                "# in (1, 2.5, null)",
                "# in (1, 2.5)",
                "# in (0, 300)",
                "# between j and 3",
                "# between '1' and 2.5",
                "# + s",
                "# * f",
                "# <=> j",
                "-#",
                "exp(#)",
                "ln(#)",
                "abs(#)",
                "floor(#)",
                "pow(#, 3)",
                "pow(#, 2)",
                "round(#, -1)",
                "round(#, 1)",
                "cast(# as string)",
                "cast(# as int)",
                "cast(# as float)",
                "cast(# as boolean)",
                "cast(# as decimal(9,3))",
                "if(p, #, s)",
                "coalesce(#, f)",
                "# + null",
                "if(p, #, 0.1)"),
            over(
                "s v c",
                "# like 'a\\\\%'",
                "# like z",
                "# rlike '^a.'",
                "split(#, 'b')",
                "split(#, '')",
                "split(#, '[ab]')",
                "split(#, '.')",
                "regexp_extract(#, '(q)', 2)",
                "length(#)",
                "upper(#)",
                "concat(#, v)",
                "# in ('a', 'a ', 'abcd')",
                "cast(# as string)",
                "cast(# as varchar(2))",
                "if(p, #, 'long text ')",
                "coalesce(#, vv)",
                "case # when 'a' then 1 when 'b' then 2 end",
                "substr(#, l)",
                "trim(#)"),
            Stream.of(
                "dt in (date '2024-02-29', date '0001-01-01')",
                "dt in ('2024-02-29', '2024-02-28')",
                "p in (true)",
                "date_add(dt, ti)",
                "cast(dt as timestamp)",
                "if(p, dt, ts)",
                "coalesce(dt, date '1582-10-10')",
                "year(s)",
                "hex(b)",
                "p is true",
                "p is not false",
                "nullif(i, j)",
                "greatest(i, l)",
                "p and null",
                "p or null",
                "ts + interval '1' day",
                "hash(s, i, m, w, ts, c)",
                "if(null, i, j)"))
        .flatMap(texts -> texts);
  }

  @ParameterizedTest
  @MethodSource
  void onKernels(String sql) throws Exception {
    SameAsRowMode.onKernels(TABLE, sql);
  }

  @ParameterizedTest
  @MethodSource
  void onEither(String sql) throws Exception {
    SameAsRowMode.check(TABLE, sql);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "if(i > 1, assert_true(i > 1) is null, p)",
        "case when i <= 1 then 0 when i is null then 1 when assert_true(i > 1) is null then 2 end",
        "s <> 'a' and assert_true(s <> 'a' or s is null) is null",
        "s = 'a' or assert_true(s <> 'a' or s is null) is null",
        "coalesce(p, assert_true(p is null) is null)",
        "p = (assert_true(p is not null) is null)",
        "concat(s, if(assert_true(s is not null) is null, 'a', 'b'))",
        "elt(i, s, if(assert_true(i = 2) is null, 'a', 'b'))",
        "assert_true(s <> 'a') is null"
      })
  void rowsThatDoNotReachACallRaiseNoError(String sql) throws Exception {
    SameAsRowMode.check(TABLE, sql);
  }

  @ParameterizedTest
  @ValueSource(strings = {"nvl(#, j)", "if(# between 1 and 3, j, 2)"})
  void callsThatUseAnArgumentTwiceDoNotDoubleAtEachLevel(String call) throws Exception {
    String sql = "i";
    for (int level = 0; level < 16; level++) {
      sql = call.replace("#", sql);
    }
    assertThat(TABLE.translate(sql).weight).isLessThan(10_000);
  }
}
