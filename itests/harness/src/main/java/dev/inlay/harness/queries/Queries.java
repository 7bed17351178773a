package dev.inlay.harness.queries;

import static java.util.stream.Collectors.joining;

import dev.inlay.harness.queries.Query.Match;
import dev.inlay.harness.queries.Query.Output;
import dev.inlay.harness.queries.Scalar.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Makes the query of a seed. A statement costs far more than an expression, so each has many.
 *
 * <p>Most group or sort, since Hive would fetch the rows of a simple select without a task.
 */
final class Queries {
  private final Dice dice;
  private final Source source;
  private Expressions expressions;
  private final boolean star;
  private final List<String> conditions = new ArrayList<>();

  private Queries(Dice dice) {
    this.dice = dice;
    Sources sources = new Sources(dice, Query.DATABASE);
    star = dice.oneIn(8);
    source = star ? sources.star() : sources.any();
    expressions = source.expressions(dice);
    if (dice.oneIn(2)) {
      conditions.add(sources.where(source));
    }
  }

  static Query of(long seed, boolean fieldsOfLists) {
    Queries queries = new Queries(new Dice(seed, fieldsOfLists));
    if (queries.star) {
      return queries.groups();
    }
    return switch (queries.dice.between(0, 9)) {
      case 0, 1, 2, 3 -> queries.rows();
      case 4, 5, 6, 7 -> queries.groups();
      default -> queries.top();
    };
  }

  /** A job costs more than a Tez graph does, so one query in five runs on MR. */
  static String engine(long seed) {
    return seed % 5 == 4 ? "mr" : "tez";
  }

  private String from() {
    return "FROM "
        + source.from()
        + (conditions.isEmpty() ? "" : "\nWHERE (" + String.join(") AND (", conditions) + ")");
  }

  private List<Output> values(int least, int most) {
    return dice.several(least, most, () -> Output.exact(expressions.any(depth()).sql()));
  }

  private int depth() {
    return star ? 0 : dice.pick(0, 1, 1, 1, 2, 2);
  }

  private Query rows() {
    if (source.growth() > 1) {
      // Keeps the result small. Id 7 has a long list.
      conditions.add("id IS NULL OR id % 8 = 7");
    }
    boolean sorted = source.from().contains(" JOIN ") ? dice.oneIn(4) : !dice.oneIn(8);
    return new Query(
        List.of(Output.exact("id")), values(6, 12), from() + (sorted ? "\nSORT BY c0" : ""), false);
  }

  /** Ties are broken by the source's identity, or else are between rows that are wholly alike. */
  private Query top() {
    List<Output> keys = source.identity().isEmpty() ? keys(3, 6) : keys(1, 3);
    source.identity().forEach(column -> keys.add(Output.exact(column)));
    return new Query(
        keys, source.identity().isEmpty() ? List.of() : values(3, 6), from() + firstBy(keys), true);
  }

  private String firstBy(List<Output> keys) {
    return IntStream.range(0, keys.size())
        .mapToObj(c -> "c" + c + dice.pick("", "", " DESC", " NULLS FIRST", " DESC NULLS LAST"))
        .collect(joining(", ", "\nORDER BY ", " LIMIT " + dice.pick(1, 20, 300, 1100)));
  }

  private Query groups() {
    List<Output> keys = dice.oneIn(6) ? List.of() : keys(1, 2);
    if (!keys.isEmpty() && dice.oneIn(8)) {
      String distinct = "DISTINCT " + keys.get(0).sql();
      keys.set(0, Output.exact(distinct));
      return new Query(keys, List.of(), from(), false);
    }
    if (star) {
      // Aggregates of the facts alone can be computed before the join.
      expressions =
          new Expressions(
              dice,
              source.columns().stream().filter(c -> !c.sql().matches("r\\d+_.*")).toList(),
              List.of());
    }
    // Each of these changes the plan of the whole query, so most queries have neither.
    boolean distinct = !star && dice.oneIn(5);
    boolean collects = !star && dice.oneIn(4);
    List<Output> aggregates =
        new ArrayList<>(
            star ? dice.several(1, 3, this::aggregate) : dice.several(4, 8, this::aggregate));
    if (distinct) {
      aggregates.addAll(dice.several(1, 2, this::distinctAggregate));
    }
    if (collects) {
      aggregates.addAll(dice.several(1, 2, this::collection));
    }
    if (keys.isEmpty()) {
      return new Query(keys, aggregates, from(), false);
    }
    String grouped =
        from() + keys.stream().map(Output::sql).collect(joining(", ", "\nGROUP BY ", ""));
    if (!distinct && dice.oneIn(8)) {
      aggregates.add(Output.exact("percentile(" + expressions.of(Kind.INTEGER, 0) + " % 9, 0.5)"));
    }
    if (!distinct && dice.oneIn(8)) {
      // The total's NULL keys would tie with a group's own.
      keys.add(Output.exact("cast(grouping__id AS bigint)"));
      return new Query(keys, aggregates, grouped + dice.pick(" WITH ROLLUP", " WITH CUBE"), false);
    }
    boolean limited = dice.oneIn(8);
    return new Query(keys, aggregates, limited ? grouped + firstBy(keys) : grouped, limited);
  }

  private List<Output> keys(int least, int most) {
    return new ArrayList<>(
        dice.several(least, most, this::key).stream().distinct().map(Output::exact).toList());
  }

  private String key() {
    if (dice.oneIn(4)) {
      return expressions
          .suchThat(type -> type.isNested() && type.isKey(), dice.pick(0, 0, 1))
          .sql();
    }
    return flatKey();
  }

  private String flatKey() {
    Kind kind = dice.oneIn(2) ? dice.pick(Kind.INTEGER, Kind.TEXT) : dice.pick(Kind.values());
    return kind == Kind.FLOATING ? magnitude() : expressions.of(kind, dice.pick(0, 0, 1));
  }

  /** Has no -0.0, and its sums lose nothing by cancelling in one order and not in another. */
  private String magnitude() {
    return "abs(" + expressions.of(Kind.FLOATING, depth()) + ")";
  }

  private Output aggregate() {
    String extreme = dice.pick("min(", "max(");
    String total = dice.pick("sum(", "avg(");
    return switch (dice.between(0, 9)) {
      case 0 -> Output.exact("count(*)");
      case 1 -> Output.exact("count(" + expressions.any(depth()).sql() + ")");
      case 2 -> Output.exact("sum(" + expressions.of(Kind.INTEGER, depth()) + ")");
      // Hive averages integers as doubles, which hold any sum of these.
      case 3 ->
          new Output(
              "avg(cast(" + expressions.of(Kind.INTEGER, depth()) + " AS int))", Match.CLOSE);
      case 4 -> new Output(total + (dice.oneIn(2) ? magnitude() : finite()) + ")", Match.CLOSE);
      case 5, 6 -> Output.exact(dice.oneIn(3) ? decimalAverage() : "sum(" + boundedDecimal() + ")");
      case 7 -> new Output(extreme + expressions.of(Kind.FLOATING, depth()) + ")", Match.ANY_ZERO);
      default -> Output.exact(extreme + key() + ")");
    };
  }

  /** One NaN or infinity hides the rest of a sum, and most large groups have one. */
  private String finite() {
    return "if(abs(%1$s) < 10000, %1$s, 0.5D)".formatted(expressions.of(Kind.FLOATING, 0));
  }

  /** Narrow enough that no partial sum overflows. */
  private String boundedDecimal() {
    return dice.oneIn(2)
        ? expressions.of(Kind.DECIMAL, 0)
        : "cast(%s AS %s)"
            .formatted(
                expressions.of(Kind.DECIMAL, depth()), dice.pick(Kind.DECIMAL.types()).sql());
  }

  /**
   * Hive's optimizer turns it into a division. That keeps too few places of a wider type, and on
   * Hive 3 more places than the average has. It would drop a cast to the average's own type.
   */
  private String decimalAverage() {
    Scalar type = dice.pick(Scalar.MONEY, Scalar.PRECISE);
    return "cast(avg(cast(%s AS %s)) AS decimal(24,%d))"
        .formatted(expressions.of(Kind.DECIMAL, depth()), type.sql(), type == Scalar.MONEY ? 6 : 8);
  }

  private Output distinctAggregate() {
    return Output.exact(
        dice.oneIn(3)
            ? "sum(DISTINCT " + expressions.of(Kind.INTEGER, 1) + ")"
            : "count(DISTINCT " + key() + ")");
  }

  private Output collection() {
    return new Output(
        dice.pick("collect_set(", "collect_set(", "collect_list(") + flatKey() + ")",
        Match.ANY_ORDER);
  }
}
