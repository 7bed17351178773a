package dev.inlay.harness.queries;

import dev.inlay.harness.queries.Scalar.Kind;
import java.util.List;

/**
 * The operators and functions that queries use. To cover another, add a line.
 *
 * <p>In a form, {@code {TEXT}} stands for an expression of that {@link Kind}, {@code {TEXT?}} for
 * an expression or a literal, and {@code {TEXT!}} for a literal. Beside the kinds there are {@code
 * NUMBER}; {@code SAME}, one flat kind for the whole form, and {@code CHOICES}, literals of that
 * kind; {@code ANY}, a value of any type; {@code LIST}, {@code MAP} and {@code WORDS}, a list of
 * strings; {@code CONTAINS}, a list and a value of its elements' type; {@code TYPE}, a type of the
 * form's own kind; and {@code COMPARES}.
 */
final class Forms {
  private Forms() {}

  /** Forms of a nested value, written {@code $}, that have its type. */
  static List<String> keeping(Type type) {
    if (type instanceof Type.ListOf) {
      return List.of(
          "array_filter($, 'x -> x IS NOT NULL')",
          "array_filter($, '(x, n) -> x IS NULL OR n % 3 > 0', id)",
          "array_transform($, '(x, n) -> if(n % 3 = 0, NULL, x)', id)",
          "flatten(array_transform($, 'x -> array(x, x)'))");
    }
    return List.of(
        type instanceof Type.MapOf
            ? "map_from_entries(array_transform(map_keys($), '(k, m) -> struct(k, m[k])', $))"
            : "named_struct('only', $).`only`");
  }

  static List<String> giving(Kind kind) {
    return switch (kind) {
      case BOOLEAN ->
          List.of(
              "({SAME} {COMPARES} {SAME?})",
              "({SAME} {COMPARES} {SAME?})",
              "({DECIMAL} {COMPARES} {INTEGER?})",
              "({FLOATING} {COMPARES} {DECIMAL!})",
              // Hive 4 refuses to compare a bigint with a double.
              "(cast({INTEGER} AS int) {COMPARES} {FLOATING?})",
              "({SAME} <=> {SAME})",
              "({SAME} IN ({CHOICES}))",
              "({SAME} NOT IN ({CHOICES}))",
              "nvl({SAME} BETWEEN {SAME?} AND {SAME?}, false)",
              "({NUMBER} NOT BETWEEN 1 AND 3)",
              "({BOOLEAN} AND {BOOLEAN})",
              "({BOOLEAN} OR {BOOLEAN})",
              "({BOOLEAN} OR {BOOLEAN} AND {BOOLEAN})",
              "(NOT {BOOLEAN})",
              "({ANY} IS NULL)",
              "({ANY} IS NOT NULL)",
              "array_contains({CONTAINS})",
              "array_contains({CONTAINS})",
              "({TEXT} LIKE 'a%')",
              "({TEXT} LIKE '%a_%')",
              "array_exists({LIST}, 'x -> x IS NULL')",
              "array_exists({WORDS}, '(x, other) -> upper(x) > other', {TEXT})",
              "({TEXT} RLIKE '^[a-z]+$')",
              // Each is the same for whole batches.
              "(id < 1024)",
              "(id >= 2048 OR id % 2 = 0)");
      case INTEGER ->
          List.of(
              "({INTEGER} + {INTEGER?})",
              "({INTEGER?} - {INTEGER})",
              "({INTEGER} * {INTEGER?})",
              "({INTEGER} % {INTEGER?})",
              // DIV throws on zero, so a branch must not see the rows that it was not given.
              "if(id % 3 > 0, {INTEGER} DIV (id % 3), 0)",
              "({INTEGER} DIV (cast({INTEGER} AS int) * 2 + 1))",
              "(- {INTEGER})",
              "abs({INTEGER})",
              "cast({NUMBER} AS {TYPE})",
              "cast({TEXT} AS {TYPE})",
              "cast({BOOLEAN} AS int)",
              "size({LIST})",
              "size({LIST})",
              "size({MAP})",
              "length({TEXT})",
              "length({BINARY})",
              "instr({TEXT}, {TEXT!})",
              "array_sum(array_transform({WORDS}, 'x -> length(x)'))",
              "floor({FLOATING})",
              "month({TIMESTAMP})",
              "year({DATE})",
              "hour({TIMESTAMP})",
              "datediff({DATE}, {DATE?})");
      case FLOATING ->
          List.of(
              "({FLOATING} + {NUMBER?})",
              "({NUMBER?} - {FLOATING})",
              "({FLOATING} * {FLOATING?})",
              "({FLOATING} / {NUMBER?})",
              "({FLOATING} % {FLOATING?})",
              "({INTEGER} / {INTEGER})",
              "(- {FLOATING})",
              "round(ln({FLOATING}), 2)",
              "sqrt({FLOATING})",
              "round({FLOATING})",
              "array_avg(array_transform({WORDS}, 'x -> length(x)'))",
              "cast({NUMBER} AS {TYPE})",
              "cast({DECIMAL} AS {TYPE})",
              "pow(cast({TEXT} AS double), 2)");
      case DECIMAL ->
          List.of(
              "({DECIMAL} + {DECIMAL?})",
              "({INTEGER?} - {DECIMAL})",
              "({DECIMAL} * {DECIMAL?})",
              "({DECIMAL} * {INTEGER?})",
              "({DECIMAL?} / {DECIMAL})",
              "({DECIMAL} % {DECIMAL?})",
              "(- {DECIMAL})",
              "abs({DECIMAL})",
              "round({DECIMAL}, 1)",
              "cast({NUMBER} AS {TYPE})",
              "cast({DECIMAL} AS decimal(3,2))",
              "cast({DECIMAL} AS decimal(11,1))",
              "cast({TEXT} AS {TYPE})",
              "if({BOOLEAN}, {INTEGER?}, {DECIMAL})");
      case TEXT ->
          List.of(
              "upper({TEXT})",
              "lower({TEXT})",
              "trim({TEXT})",
              "reverse({TEXT})",
              "concat({TEXT}, {TEXT?})",
              "substr({TEXT}, 2)",
              "substr({TEXT}, 1, 2)",
              "regexp_extract(regexp_replace({TEXT}, '[ab]', '_'), '_?([^,]+)?', 1)",
              "split({TEXT}, ',')[0]",
              "concat_ws('/', {WORDS})",
              "cast({TEXT} AS {TYPE})",
              "cast({SAME} AS string)");
      case BINARY -> List.of("cast({TEXT} AS binary)");
      case DATE ->
          List.of("date_add({DATE}, 45)", "to_date({TIMESTAMP})", "cast({TIMESTAMP} AS date)");
      case TIMESTAMP -> List.of("cast({DATE} AS timestamp)");
    };
  }
}
