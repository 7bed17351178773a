package dev.inlay.harness.queries;

import dev.inlay.harness.queries.Scalar.Kind;
import dev.inlay.harness.queries.Type.ListOf;
import dev.inlay.harness.queries.Type.MapOf;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Makes FROM clauses: a table or a view, and then lateral views, joins and subqueries. */
final class Sources {
  private static final Value ID = new Value("id", Scalar.INT);

  /** Keeps the rows of any source to some tens of thousands. */
  private static final int MOST_GROWTH = 3;

  private final Dice dice;
  private final String database;

  Sources(Dice dice, String database) {
    this.dice = dice;
    this.database = database;
  }

  Source any() {
    Source source = start();
    for (int steps = dice.pick(0, 0, 1, 1, 1, 2, 2, 3); steps > 0; steps--) {
      if (source.growth() >= MOST_GROWTH || dice.oneIn(6)) {
        source = subquery(source);
      } else if (dice.oneIn(3)) {
        source = join(source);
      } else {
        source = lateralView(source.joined() ? subquery(source) : source);
      }
    }
    return source;
  }

  private Source start() {
    Source facts = table("facts");
    return switch (dice.between(0, 11)) {
      case 0 -> table("recent");
      case 1 -> lateralView(facts, SampleTables.LONG_LIST);
      case 2 -> {
        List<Value> exploded = List.of(SampleTables.SALES.get(0), new Value("place", Scalar.INT));
        yield new Source(
            database + ".sales " + dice.name("t"),
            concat(facts.columns(), exploded),
            exploded,
            List.of("id", "place"),
            1,
            false);
      }
      default -> facts;
    };
  }

  private Source table(String name) {
    return new Source(
        database + "." + name + " " + dice.name("t"),
        concat(List.of(ID), SampleTables.COLUMNS),
        List.of(),
        List.of("id"),
        0,
        false);
  }

  /** A join of the facts, and perhaps a lateral view after it. */
  Source star() {
    Source joined = join(start());
    return dice.oneIn(3) ? lateralView(subquery(joined)) : joined;
  }

  /** A table function that has no kernel. */
  private Source stacked(Source source) {
    Expressions expressions = source.expressions(dice);
    Value value = expressions.suchThat(type -> true, 0);
    List<Value> added =
        List.of(new Value(dice.name("e"), Scalar.INT), new Value(dice.name("e"), value.type()));
    String from =
        "%1$s LATERAL VIEW stack(2, 1, %2$s, 2, %2$s) %3$s AS %4$s"
            .formatted(source.from(), value.sql(), dice.name("x"), String.join(", ", names(added)));
    return new Source(
        from,
        concat(source.columns(), added),
        added,
        identity(source, List.of(added.get(0).sql())),
        source.growth() + 1,
        false);
  }

  private Source lateralView(Source source) {
    if (dice.oneIn(8)) {
      return stacked(source);
    }
    Predicate<Type> wanted =
        switch (dice.between(0, 6)) {
          case 0 -> MapOf.class::isInstance;
          case 1 -> SampleTables.PAYMENTS::equals;
          case 2, 3 -> type -> type instanceof ListOf list && list.element().isNested();
          default -> ListOf.class::isInstance;
        };
    return lateralView(source, source.expressions(dice).suchThat(wanted, dice.pick(0, 0, 1)));
  }

  private Source lateralView(Source source, Value collection) {
    String function = "explode";
    List<Type> types = collection.type().children();
    if (collection.type() instanceof ListOf list) {
      boolean mayHaveNulls = collection.sql().matches(".*(NULL, x|array\\().*");
      if (list.equals(SampleTables.PAYMENTS) && !mayHaveNulls && !dice.oneIn(4)) {
        function = "inline";
        types = list.element().children();
      } else if (dice.oneIn(3)) {
        function = "posexplode";
        types = List.of(Scalar.INT, list.element());
      }
    }
    List<Value> added = types.stream().map(type -> new Value(dice.name("e"), type)).toList();
    String from =
        "%s LATERAL VIEW %s%s(%s) %s AS %s"
            .formatted(
                source.from(),
                dice.oneIn(3) ? "OUTER " : "",
                function,
                collection.sql(),
                dice.name("x"),
                String.join(", ", names(added)));
    List<String> identity =
        function.equals("posexplode") ? identity(source, List.of(added.get(0).sql())) : List.of();
    return new Source(
        from, concat(source.columns(), added), added, identity, source.growth() + 1, false);
  }

  private static List<String> identity(Source source, List<String> more) {
    return source.identity().isEmpty() || more.isEmpty()
        ? List.of()
        : concat(source.identity(), more);
  }

  /** Keeps some columns, computes some more, and may filter. */
  private Source subquery(Source source) {
    Set<Value> kept = new LinkedHashSet<>(List.of(ID));
    source.columns().stream().filter(c -> source.identity().contains(c.sql())).forEach(kept::add);
    kept.addAll(source.newest());
    kept.addAll(dice.several(8, 16, () -> dice.pick(source.columns())));
    Expressions expressions = source.expressions(dice);
    List<String> selected = new ArrayList<>(names(List.copyOf(kept)));
    List<Value> computed = new ArrayList<>();
    for (Value value : dice.several(0, 3, () -> expressions.any(1))) {
      Value column = new Value(dice.name("s"), value.type());
      // The cast makes a scalar's type exact, like any other column's.
      String sql =
          value.type().isNested()
              ? value.sql()
              : "cast(" + value.sql() + " AS " + value.type().sql() + ")";
      selected.add(sql + " AS " + column.sql());
      computed.add(column);
    }
    return new Source(
        select(selected, source, dice.oneIn(3)),
        concat(List.copyOf(kept), computed),
        concat(source.newest(), computed),
        source.identity(),
        source.growth(),
        false);
  }

  private String select(List<String> selected, Source source, boolean filtered) {
    return "(SELECT %s FROM %s%s) %s"
        .formatted(
            String.join(", ", selected),
            source.from(),
            filtered ? " WHERE " + where(source) : "",
            dice.name("q"));
  }

  /** Often sets a new column against an old one, which Hive's optimizer is apt to lose. */
  String where(Source source) {
    Expressions all = source.expressions(dice);
    List<Route> flat =
        dice.routesFrom(source.newest()).stream()
            .filter(route -> !route.type().isNested())
            .toList();
    if (flat.isEmpty() || dice.oneIn(2)) {
      return all.filter();
    }
    Kind kind = ((Scalar) dice.pick(flat).type()).kind();
    String newer = new Expressions(dice, source.newest(), List.of()).of(kind, 0);
    String older = new Expressions(dice, source.columns(), List.of()).of(kind, 0);
    String across = newer + " " + all.comparison() + " " + older;
    return dice.oneIn(3) ? across + dice.pick(" AND ", " OR ") + all.filter() : across;
  }

  private Source join(Source before) {
    Source left = before.from().contains("LATERAL") && !before.joined() ? subquery(before) : before;
    boolean large = dice.oneIn(6);
    Source other = table(large ? "facts" : "dims");
    if (dice.oneIn(4)) {
      other = lateralView(other);
    }
    Source right = renamed(other);
    String rightId = right.columns().get(0).sql();

    String kind = dice.pick("", "", "LEFT", "LEFT", "RIGHT", "FULL", "LEFT SEMI", "CROSS");
    String on = " ON " + (large ? "id + 1" : joinKey(left)) + " = " + rightId;
    if (kind.equals("CROSS")) {
      // No equality, so every pair is tried.
      on = large ? on : " ON " + rightId + " < 2";
    } else if (dice.oneIn(4)) {
      on += " AND " + rightId + " % 3 > 0";
    }
    String from = left.from() + " " + (kind + " JOIN ").stripLeading() + right.from() + on;
    if (kind.equals("LEFT SEMI")) {
      return new Source(from, left.columns(), left.newest(), left.identity(), left.growth(), true);
    }
    return new Source(
        from,
        concat(left.columns(), right.columns()),
        concat(left.newest(), right.columns()),
        identity(left, right.identity()),
        left.growth() + right.growth() + (kind.equals("CROSS") ? 1 : 0),
        true);
  }

  /** Matches at most one id of the small table, and some rows of either side match none. */
  private String joinKey(Source left) {
    return dice.oneIn(2)
        ? "id % " + (SampleTables.DIMS + 3) + " + 2"
        : left.expressions(dice).of(Kind.INTEGER, 0);
  }

  /** Some of a source's columns under new names, its id first. */
  private Source renamed(Source source) {
    String prefix = dice.name("r") + "_";
    Set<Value> kept = new LinkedHashSet<>(List.of(ID));
    kept.addAll(source.newest());
    kept.addAll(dice.several(3, 8, () -> dice.pick(source.columns())));
    List<String> selected = kept.stream().map(c -> c.sql() + " AS " + prefix + c.sql()).toList();
    return new Source(
        select(selected, source, dice.oneIn(3)),
        kept.stream().map(c -> new Value(prefix + c.sql(), c.type())).toList(),
        List.of(),
        source.identity().stream().map(name -> prefix + name).toList(),
        source.growth(),
        false);
  }

  private static List<String> names(List<Value> columns) {
    return columns.stream().map(Value::sql).toList();
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
