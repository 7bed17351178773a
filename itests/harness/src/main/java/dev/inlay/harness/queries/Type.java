package dev.inlay.harness.queries;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.Predicate;

/** The type of a column or an expression. */
sealed interface Type permits Scalar, Type.ListOf, Type.MapOf, Type.StructOf {
  /** As Hive spells it. */
  String sql();

  /** The types directly inside this one. */
  List<Type> children();

  default boolean isNested() {
    return !children().isEmpty();
  }

  /** Whether this type, or any inside it, passes the test. */
  default boolean holds(Predicate<Type> test) {
    return test.test(this) || children().stream().anyMatch(child -> child.holds(test));
  }

  /**
   * Whether values that Hive takes for equal print alike, so that it does not matter which of them
   * stands for a group or wins a tie. 0.0 and -0.0 do not, and maps have no order.
   */
  default boolean isKey() {
    return !holds(type -> type instanceof MapOf || Scalar.Kind.FLOATING.includes(type));
  }

  record ListOf(Type element) implements Type {
    @Override
    public String sql() {
      return "array<" + element.sql() + ">";
    }

    @Override
    public List<Type> children() {
      return List.of(element);
    }
  }

  record MapOf(Scalar key, Type value) implements Type {
    @Override
    public String sql() {
      return "map<" + key.sql() + "," + value.sql() + ">";
    }

    @Override
    public List<Type> children() {
      return List.of(key, value);
    }
  }

  record StructOf(List<Value> fields) implements Type {
    StructOf(Value... fields) {
      this(List.of(fields));
    }

    @Override
    public String sql() {
      return fields.stream()
          .map(field -> field.sql() + ":" + field.type().sql())
          .collect(joining(",", "struct<", ">"));
    }

    @Override
    public List<Type> children() {
      return fields.stream().map(Value::type).toList();
    }
  }
}
