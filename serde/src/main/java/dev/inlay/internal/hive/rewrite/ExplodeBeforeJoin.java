package dev.inlay.internal.hive.rewrite;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.compute.step.Explode;
import dev.inlay.internal.compute.step.Step;
import dev.inlay.internal.hive.analyze.MapJoin;
import java.util.Collections;
import java.util.List;

/**
 * Moves an explode of the big side, and the filters on its entries, from after a map join to before
 * it. Flat entries then cross the join in batches, where whole lists would be copied row by row.
 */
final class ExplodeBeforeJoin extends JoinRule {
  private ExplodeBeforeJoin() {}

  static List<Step> apply(List<Step> steps) {
    return new ExplodeBeforeJoin().applyTo(steps);
  }

  @Override
  Step atJoin(MapJoin join) {
    for (Step step = only(join);
        step instanceof Explode || isPlainFilter(step);
        step = only(step)) {
      if (areKnownBefore(join, requireNonNull(step).expressions())) {
        Step rest = replace(join, step, step.next).get(0);
        return step.followedBy(Collections.singletonList(atJoin((MapJoin) rest)));
      }
    }
    return join;
  }
}
