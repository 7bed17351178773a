package dev.inlay.internal.hive.analyze;

import dev.inlay.internal.compute.expr.Column;
import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.step.Compute;
import dev.inlay.internal.compute.step.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/** Steps in a row, gathered before what follows them is known. */
final class Chain {
  /**
   * A safe expression up to this size is written into its uses, which cannot then grow unbounded.
   */
  private static final int MAX_INLINED = 48;

  private final List<Function<List<Step>, Step>> steps = new ArrayList<>();

  void add(Function<List<Step>, Step> step) {
    steps.add(step);
  }

  /** An expression for a value that any number of later steps may use. */
  Expr name(String name, Expr value) {
    if (value.isSafe() && value.weight <= MAX_INLINED) {
      return value;
    }
    Column column = new Column(name, value.type);
    add(next -> new Compute(column, value, next));
    return column;
  }

  List<Step> endWith(List<Step> last) {
    List<Step> rest = last;
    for (int i = steps.size() - 1; i >= 0; i--) {
      rest = Collections.singletonList(steps.get(i).apply(rest));
    }
    return rest;
  }
}
