package dev.inlay.harness.queries;

import static java.util.stream.Collectors.joining;

import dev.inlay.harness.queries.Scalar.Kind;
import dev.inlay.harness.queries.Type.ListOf;
import dev.inlay.harness.queries.Type.MapOf;
import dev.inlay.harness.queries.Type.StructOf;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes well-typed expressions over some columns, of which one must be an integer named {@code id}.
 *
 * <p>A depth is how many levels of calls may lie above the columns.
 */
final class Expressions {
  private static final Pattern HOLE = Pattern.compile("\\{([A-Z]+)([?!]?)}");
  private static final List<Kind> KINDS_BY_WEIGHT =
      List.of(
          Kind.INTEGER,
          Kind.INTEGER,
          Kind.INTEGER,
          Kind.DECIMAL,
          Kind.DECIMAL,
          Kind.DECIMAL,
          Kind.FLOATING,
          Kind.FLOATING,
          Kind.TEXT,
          Kind.TEXT,
          Kind.BOOLEAN,
          Kind.DATE,
          Kind.TIMESTAMP);
  private static final ListOf WORDS = new ListOf(Scalar.STRING);

  private final Dice dice;
  private final List<Route> routes;
  private final List<Route> favoured;

  /** The favoured columns, such as exploded ones, are used far more than their number suggests. */
  Expressions(Dice dice, List<Value> columns, List<Value> favoured) {
    this.dice = dice;
    this.routes = dice.routesFrom(columns);
    this.favoured = dice.routesFrom(favoured);
  }

  /** A value of any type. */
  Value any(int depth) {
    if (dice.oneIn(3)) {
      return suchThat(dice.oneIn(3) ? type -> true : Type::isNested, depth);
    }
    Kind kind = dice.oneIn(6) ? Kind.BOOLEAN : dice.pick(KINDS_BY_WEIGHT);
    return new Value(of(kind, depth), dice.pick(kind.types()));
  }

  /** A value with the type of some route that passes the test, or else a list of strings. */
  Value suchThat(Predicate<Type> wanted, int depth) {
    List<Route> choices = candidates(wanted);
    if (choices.isEmpty()) {
      return new Value("split(" + of(Kind.TEXT, depth - 1) + ", ',')", WORDS);
    }
    Route route = dice.pick(choices);
    return new Value(follow(route, depth), route.type());
  }

  /** Prefers short routes, of which there are few, and which hold a value more often. */
  private List<Route> candidates(Predicate<Type> wanted) {
    List<Route> near = matching(favoured, route -> wanted.test(route.type()));
    List<Route> all =
        !near.isEmpty() && dice.oneIn(2) ? near : matching(routes, r -> wanted.test(r.type()));
    List<Route> columns = matching(all, route -> route.from() == null);
    return dice.between(0, 7) < Math.min(columns.size(), 3) ? columns : all;
  }

  private static List<Route> matching(List<Route> routes, Predicate<Route> test) {
    return routes.stream().filter(test).toList();
  }

  String of(Kind kind, int depth) {
    if (depth > 0 && dice.oneIn(4)) {
      return conditional(of(kind, depth - 1), () -> orLiteral(kind, depth - 1), depth);
    }
    if (depth > 0 && !dice.oneIn(6)) {
      // Plain row mode folds <=> into the branches of a CASE as =.
      return fill(dice.pick(Forms.giving(kind)), kind, depth - 1)
          .replace(" <=> (CASE", " = (CASE")
          .replace("END) <=> ", "END) = ");
    }
    List<Route> choices = candidates(kind::includes);
    if (kind == Kind.BOOLEAN && (choices.isEmpty() || dice.oneIn(2))) {
      return fill("({SAME} {COMPARES} {SAME?})", kind, 0);
    }
    if (choices.isEmpty()) {
      Scalar type = dice.pick(kind.types());
      return "if(id %% 3 = 0, %s, %s)"
          .formatted(
              typed(type, type.usualValues().get(0)), typed(type, type.usualValues().get(1)));
    }
    return follow(dice.pick(choices), depth);
  }

  /** A condition that keeps some rows of most tables. */
  String filter() {
    String condition = of(Kind.BOOLEAN, dice.between(1, 2));
    return dice.oneIn(3) ? "(" + condition + " OR id % 7 = 1)" : condition;
  }

  private String fill(String form, Kind giving, int depth) {
    Kind same = dice.pick(KINDS_BY_WEIGHT);
    return HOLE.matcher(form)
        .replaceAll(
            hole ->
                Matcher.quoteReplacement(
                    switch (hole.group(1)) {
                      case "SAME" -> operand(same, hole.group(2), depth);
                      case "NUMBER" -> number(hole.group(2), depth);
                      case "CHOICES" -> choices(same);
                      case "ANY" -> any(depth).sql();
                      case "LIST" -> suchThat(ListOf.class::isInstance, depth).sql();
                      case "MAP" -> suchThat(MapOf.class::isInstance, depth).sql();
                      case "WORDS" -> suchThat(WORDS::equals, depth).sql();
                      case "CONTAINS" -> listAndElement(depth);
                      case "TYPE" -> dice.pick(giving.types()).sql();
                      case "COMPARES" -> comparison();
                      default -> operand(Kind.valueOf(hole.group(1)), hole.group(2), depth);
                    }));
  }

  String comparison() {
    return dice.pick("=", "<>", "<", "<=", ">", ">=");
  }

  /**
   * A number that may meet a floating-point one. Its decimals are not computed, and so have at most
   * 20 whole digits. Hive's optimizer adds a cast there, which makes longer ones NULL.
   */
  private String number(String mark, int depth) {
    Kind kind = dice.pick(Kind.NUMBERS);
    return operand(kind, mark, kind == Kind.DECIMAL ? 0 : depth);
  }

  private String operand(Kind kind, String mark, int depth) {
    return switch (mark) {
      case "!" -> literal(dice.pick(kind.types()));
      case "?" -> orLiteral(kind, depth);
      default -> of(kind, depth);
    };
  }

  private String orLiteral(Kind kind, int depth) {
    return dice.oneIn(3) ? literal(dice.pick(kind.types())) : of(kind, depth);
  }

  private String literal(Scalar type) {
    return type.literal(dice.pick(type.usualValues()));
  }

  private static String typed(Scalar type, String value) {
    return "cast(" + type.literal(value) + " AS " + type.sql() + ")";
  }

  /** All have one type, since Hive 4's plain row mode cannot ship an IN of several to its tasks. */
  private String choices(Kind kind) {
    Scalar type = dice.pick(kind.types());
    boolean widthsDiffer = kind == Kind.DECIMAL || type == Scalar.BIGINT;
    return dice.several(2, 4, () -> dice.pick(type.usualValues())).stream()
        .map(value -> widthsDiffer ? typed(type, value) : type.literal(value))
        .collect(joining(", "));
  }

  private String listAndElement(int depth) {
    Value list = suchThat(type -> type instanceof ListOf l && !l.element().isNested(), depth);
    return list.sql() + ", " + exactly(((ListOf) list.type()).element(), depth - 1);
  }

  private String conditional(String first, Supplier<String> other, int depth) {
    Supplier<String> test = () -> of(Kind.BOOLEAN, Math.max(depth - 1, dice.between(0, 1)));
    return switch (dice.between(0, 6)) {
      case 0, 1 -> "if(%s, %s, %s)".formatted(test.get(), first, other.get());
      case 2 -> "(CASE WHEN %s THEN %s END)".formatted(test.get(), first);
      case 3 ->
          "(CASE WHEN %s THEN %s WHEN %s THEN %s ELSE %s END)"
              .formatted(test.get(), other.get(), test.get(), other.get(), first);
      case 4 -> "(CASE id %% 3 WHEN 0 THEN %s WHEN 1 THEN %s END)".formatted(first, other.get());
      case 5 -> "nvl(%s, %s)".formatted(first, other.get());
      default -> "coalesce(%s, %s)".formatted(first, String.join(", ", dice.several(1, 2, other)));
    };
  }

  /** Any nested value along the way may become one branch of a conditional. */
  private String follow(Route route, int depth) {
    if (depth > 0 && route.type().isNested() && dice.oneIn(3)) {
      return conditional(follow(route, depth - 1), () -> exactly(route.type(), depth - 1), depth);
    }
    if (depth > 0 && route.type().isNested() && dice.oneIn(4)) {
      return dice.pick(Forms.keeping(route.type())).replace("$", follow(route, depth - 1));
    }
    Route from = route.from();
    if (from == null) {
      return route.step();
    }
    String parent = follow(from, depth);
    String step = route.step();
    if (step.contains("$index")) {
      step = step.replace("$index", index(parent, depth));
    } else if (step.contains("$key")) {
      step = step.replace("$key", key(((MapOf) from.type()).key(), depth));
    }
    return step.replace("$from", parent);
  }

  private String index(String list, int depth) {
    return switch (dice.between(0, 7)) {
      case 0 -> "id % 3";
      case 1 -> "size(" + list + ") - 1";
      case 2 -> depth > 0 ? "cast(" + of(Kind.INTEGER, depth - 1) + " % 4 AS int)" : "3";
      default -> dice.pick("0", "0", "1", "2");
    };
  }

  /** A literal is left in its own type, so {@code rates[1]} asks a map of doubles for an int. */
  private String key(Scalar type, int depth) {
    if (depth > 0 && dice.oneIn(3)) {
      return exactly(type, depth - 1);
    }
    String value = dice.pick(type.usualValues().subList(0, 4));
    return Kind.NUMBERS.contains(type.kind()) ? value : type.literal(value);
  }

  /** A value of just this type: one that the tables have, or one built from parts. */
  private String exactly(Type type, int depth) {
    if (type instanceof Scalar scalar) {
      // From 4.1, Hive's optimizer drops a literal's cast to a length, and then refuses the query.
      boolean hasLength = type.sql().contains("(");
      String value = hasLength ? of(scalar.kind(), depth) : orLiteral(scalar.kind(), depth);
      return "cast(" + value + " AS " + type.sql() + ")";
    }
    List<Route> choices = candidates(type::equals);
    if (!choices.isEmpty() && !dice.oneIn(choices.size() + 1)) {
      return follow(dice.pick(choices), depth);
    }
    if (type instanceof ListOf list) {
      return "array("
          + String.join(", ", dice.several(1, 2, () -> exactly(list.element(), 0)))
          + ")";
    }
    if (type instanceof MapOf map) {
      return "map(%s, %s)"
          .formatted(typed(map.key(), dice.pick(map.key().usualValues())), exactly(map.value(), 0));
    }
    return ((StructOf) type)
        .fields().stream()
            .map(field -> "'" + field.sql() + "', " + exactly(field.type(), 0))
            .collect(joining(", ", "named_struct(", ")"));
  }
}
