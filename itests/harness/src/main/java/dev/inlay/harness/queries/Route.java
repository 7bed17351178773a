package dev.inlay.harness.queries;

import dev.inlay.harness.queries.Type.ListOf;
import dev.inlay.harness.queries.Type.MapOf;
import dev.inlay.harness.queries.Type.StructOf;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A way to reach a value from a column, such as {@code items[?].price}.
 *
 * @param from the route to the value that this one is part of, or null for a column
 * @param step SQL, with {@code $from} for that value and {@code $index} or {@code $key} to be
 *     chosen
 */
record Route(@Nullable Route from, String step, Type type) {
  /** Every route from some columns. */
  static List<Route> all(List<Value> columns) {
    List<Route> routes = new ArrayList<>();
    columns.forEach(column -> new Route(null, column.sql(), column.type()).addWithParts(routes));
    return routes;
  }

  /** Whether it takes a field of every element of a list, as {@code items.price} does. */
  boolean takesFieldOfList() {
    return from != null
        && ((from.type instanceof ListOf && step.startsWith("$from.")) || from.takesFieldOfList());
  }

  private void addWithParts(List<Route> routes) {
    routes.add(this);
    if (type instanceof StructOf struct) {
      for (Value field : struct.fields()) {
        new Route(this, "$from." + field.sql(), field.type()).addWithParts(routes);
      }
    } else if (type instanceof MapOf map) {
      new Route(this, "$from[$key]", map.value()).addWithParts(routes);
      new Route(this, "map_keys($from)", new ListOf(map.key())).addWithParts(routes);
      new Route(this, "map_values($from)", new ListOf(map.value())).addWithParts(routes);
    } else if (type instanceof ListOf list) {
      new Route(this, "$from[$index]", list.element()).addWithParts(routes);
      if (list.element() instanceof StructOf struct) {
        for (Value field : struct.fields()) {
          new Route(this, "$from." + field.sql(), new ListOf(field.type())).addWithParts(routes);
        }
      }
    }
  }
}
