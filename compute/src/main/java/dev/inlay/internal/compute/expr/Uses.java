package dev.inlay.internal.compute.expr;

import dev.inlay.internal.type.Use;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Traces the parts of columns that expressions need back to where the columns come from. */
public final class Uses {
  /** The part that is all of a value. */
  public static final List<Object> WHOLE = Collections.emptyList();

  private final Map<Column, Consumer<List<Object>>> origins = new HashMap<>();

  /** The steps of a part, with more steps before them. */
  public static List<Object> within(List<Object> part, Object... outer) {
    List<Object> steps = new ArrayList<>(Arrays.asList(outer));
    steps.addAll(part);
    return steps;
  }

  /** What a part of a list or map asks of its elements or values. */
  public static List<Object> ofEntries(List<Object> part) {
    if (part.isEmpty()) {
      return WHOLE;
    }
    return part.get(0) == Use.Mark.SIZE || part.get(0) == Use.Mark.PRESENCE
        ? within(WHOLE, Use.Mark.PRESENCE)
        : part.subList(1, part.size());
  }

  /** Says who is to hear of each part of a column that is used from now on. */
  public void define(Column column, Consumer<List<Object>> origin) {
    Set<List<Object>> heard = new HashSet<>();
    origins.put(
        column,
        part -> {
          if (heard.add(part)) {
            origin.accept(part);
          }
        });
  }

  void add(Column column, List<Object> part) {
    origins.getOrDefault(column, unheard -> {}).accept(part);
  }

  public void whole(Expr value) {
    value.use(WHOLE, this);
  }

  /** Only whether the value is NULL is needed. */
  public void presence(Expr value) {
    value.use(within(WHOLE, Use.Mark.PRESENCE), this);
  }

  /** Only the length of a list, or the keys of a map, are needed. */
  public void size(Expr collection) {
    collection.use(within(WHOLE, Use.Mark.SIZE), this);
  }

  /** A part of every element of a list, or value of a map, is needed. */
  public void each(Expr collection, List<Object> part) {
    collection.use(within(part, Use.Mark.EACH), this);
  }
}
