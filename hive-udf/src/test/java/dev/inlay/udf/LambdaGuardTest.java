package dev.inlay.udf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.internal.compute.testing.SameAsRowMode;
import dev.inlay.internal.compute.testing.SqlTable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFReflect;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A lambda is one expression that sees only its own names, and calls only what anyone may. */
class LambdaGuardTest {
  private static final SqlTable TABLE = new SqlTable("texts array<string>, secret string");
  private static final AtomicInteger CALLS = new AtomicInteger();

  @SuppressWarnings("deprecation") // Many users' functions still extend this class.
  public static final class Own extends UDF {
    public String evaluate(String text) {
      return touch();
    }
  }

  public static String touch() {
    return "call " + CALLS.incrementAndGet();
  }

  @BeforeAll
  static void register() {
    ListFunctions.register();
    SqlTable.register("own", Own.class);
    SqlTable.register("soundex", Own.class);
    SqlTable.register("mirror", GenericUDFReflect.class);
  }

  private static ExprNodeDesc parse(String lambda) throws HiveException {
    return TABLE.parse("array_transform(texts, '" + lambda + "')");
  }

  private static void assertRefused(String lambda, String reason) {
    assertThatThrownBy(() -> parse(lambda))
        .isInstanceOf(SemanticException.class)
        .hasMessageContaining("Cannot use the lambda of array_transform")
        .hasMessageContaining(reason);
  }

  static Stream<String> callsThatAreNotOpenToAll() {
    return Stream.concat(
        SameAsRowMode.each(
            "#",
            "reflect REFLECT `reflect` `ReFlEcT` java_method Java_Method mirror",
            Stream.of(
                "#(\"dev.inlay.udf.LambdaGuardTest\", \"touch\")",
                "if(true, x, upper(# (\"dev.inlay.udf.LambdaGuardTest\", \"touch\")))")),
        Stream.of(
            "reflect2(x, \"length\")",
            "in_file(x, \"no-such-file\")",
            "`IN_FILE`(x, \"no-such-file\")",
            "own(\"a\")",
            "soundex(x)",
            "cast(own(x) as int)",
            "case when true then own(x) end",
            "array(x)[length(own(x))]",
            "x in (own(\"a\"))",
            "array_filter(array(x), \"y -> own(y) = y\")"));
  }

  @ParameterizedTest
  @MethodSource
  void callsThatAreNotOpenToAll(String call) {
    assertRefused("x -> " + call, "it cannot call");
    assertThat(CALLS).hasValue(0);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "secret",
        "t.secret",
        "texts[0]",
        "_input0",
        "`_input0`",
        "INPUT__FILE__NAME",
        "*",
        "t.*",
        "x.*",
        "struct(*)",
        "`.*`",
        "(select 1)",
        "x in (select 1)",
        "exists (select 1)",
        "max(x)",
        "count(*)",
        "count(distinct x)",
        "rank() over ()",
        "explode(array(x))",
        "rand()",
        "no_such(x)",
        "default.reflect(x, x)",
        "grouping(x)",
        "?",
        "default",
        "x, x",
        "x y",
        "x as y",
        "distinct x",
        "x from t",
        "x where true",
        "x limit 1",
        "x union all select x",
        "x; select 1",
        "x)",
        "x +",
        "",
        "transform(x) using \"true\""
      })
  void anythingButOneExpressionOfItsOwnNames(String body) {
    assertRefused("x -> " + body, "");
  }

  @ParameterizedTest
  @ValueSource(strings = {"x", "-> 1", "() -> 1", "x, y -> 1", "1 -> 1", "x => x"})
  void textThatIsNoLambda(String text) {
    assertRefused(text, "write it as");
  }

  @Test
  void textThatIsTooLongOrTooDeep() {
    assertRefused("x -> concat(x" + ", x".repeat(20_000) + ")", "characters");
    assertRefused("x -> " + "(".repeat(4000) + "x" + ")".repeat(4000), "nested");
    assertRefused("x -> " + "1+".repeat(4000) + "x", "nested");
    assertRefused("x -> " + "- ".repeat(4000) + "x", "nested");
  }

  @Test
  void ordinaryLongTextIsAccepted() throws HiveException {
    assertThat(parse("x -> x in (\"a\"" + ", \"b\"".repeat(1000) + ")").getTypeString())
        .isEqualTo("array<boolean>");
    assertThat(parse("x -> " + "upper(".repeat(20) + "x" + ")".repeat(20)).getTypeString())
        .isEqualTo("array<string>");
  }
}
