package dev.inlay.internal.hive.rewrite;

import dev.inlay.internal.compute.expr.Column;
import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.step.Filter;
import dev.inlay.internal.compute.step.Step;
import dev.inlay.internal.hive.analyze.MapJoin;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A rule that rewrites the steps at each map join, the last joins first. */
abstract class JoinRule {
  /** The step to stand in the join's place. */
  abstract Step atJoin(MapJoin join);

  final List<Step> applyTo(List<Step> steps) {
    List<Step> rewritten = new ArrayList<>();
    for (Step step : steps) {
      Step done = step.followedBy(applyTo(step.next));
      rewritten.add(done instanceof MapJoin ? atJoin((MapJoin) done) : done);
    }
    return rewritten;
  }

  /** The step after this one, or null if there are several. */
  static @Nullable Step only(Step step) {
    return step.next.size() == 1 ? step.next.get(0) : null;
  }

  /** Whether rows may be repeated or merged before a step without changing what it keeps. */
  static boolean isPlainFilter(@Nullable Step step) {
    return step instanceof Filter && ((Filter) step).test.isDeterministic();
  }

  /** Whether the values can be computed before the join, even for rows that it will drop. */
  static boolean areKnownBefore(MapJoin join, List<Expr> values) {
    Set<Column> later = ShrinkBeforeJoin.columnsFrom(join);
    return values.stream()
        .allMatch(value -> value.isSafe() && Collections.disjoint(value.columns(), later));
  }

  /** The steps from the first up to the given one, which is replaced. */
  static List<Step> replace(Step first, Step last, List<Step> replacement) {
    return first == last
        ? replacement
        : Collections.singletonList(
            first.followedBy(replace(first.next.get(0), last, replacement)));
  }
}
