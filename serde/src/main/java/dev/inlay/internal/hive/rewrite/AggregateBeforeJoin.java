package dev.inlay.internal.hive.rewrite;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.compute.aggregate.Aggregate;
import dev.inlay.internal.compute.expr.Column;
import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Literal;
import dev.inlay.internal.compute.step.GroupBy;
import dev.inlay.internal.compute.step.Step;
import dev.inlay.internal.hive.analyze.MapJoin;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Aggregates the big side of a map join by its keys first, if the GROUP BY after the join takes its
 * values from that side alone. The join then probes once for each group, and each match counts the
 * group's partial results in, just as it would have counted its rows.
 */
final class AggregateBeforeJoin extends JoinRule {
  private AggregateBeforeJoin() {}

  static List<Step> apply(List<Step> steps) {
    return new AggregateBeforeJoin().applyTo(steps);
  }

  @Override
  Step atJoin(MapJoin join) {
    Step step = only(join);
    while (isPlainFilter(step)) {
      step = only(requireNonNull(step));
    }
    if (!(step instanceof GroupBy) || !canMove(join, (GroupBy) step)) {
      return join;
    }
    GroupBy groupBy = (GroupBy) step;
    // What would cross the join if there were no aggregates is what the early groups must keep
    // apart.
    MapJoin bare =
        (MapJoin)
            replace(
                    join,
                    groupBy,
                    Collections.singletonList(
                        groupBy
                            .withAggregates(Collections.emptyList())
                            .followedBy(Collections.emptyList())))
                .get(0);
    Map<Expr, Column> keys = new LinkedHashMap<>();
    new ShrinkBeforeJoin(bare)
        .inputs.forEach(
            key -> keys.computeIfAbsent(key, value -> new Column(value.toString(), value.type)));
    if (keys.keySet().stream().anyMatch(key -> key.type.kind().isNested())) {
      return join;
    }
    List<Aggregate> early = new ArrayList<>();
    List<Aggregate> merged = new ArrayList<>();
    for (Aggregate aggregate : groupBy.aggregates) {
      Column partial = new Column(aggregate.result.name(), aggregate.result.type);
      early.add(aggregate.with(partial, aggregate.arguments));
      merged.add(requireNonNull(aggregate.merging(partial)));
    }
    Step rest =
        replace(join, groupBy, Collections.singletonList(groupBy.withAggregates(merged))).get(0);
    return new GroupBy(
        Collections.singletonList(new ArrayList<>(keys.keySet())),
        new ArrayList<>(keys.values()),
        early,
        null,
        true,
        Collections.singletonList(overKeys(rest, keys)));
  }

  private static boolean canMove(MapJoin join, GroupBy groupBy) {
    return groupBy.keySets.stream().flatMap(List::stream).allMatch(Expr::isDeterministic)
        && groupBy.aggregates.stream()
            .allMatch(
                each -> each.merging(each.result) != null && areKnownBefore(join, each.arguments));
  }

  /** The steps up to the GROUP BY, reading the early groups' keys in place of what those are of. */
  private static Step overKeys(Step step, Map<Expr, Column> keys) {
    return step.with(
        expr -> overKeys(expr, keys),
        step instanceof GroupBy
            ? step.next
            : Collections.singletonList(overKeys(step.next.get(0), keys)));
  }

  private static Expr overKeys(Expr expr, Map<Expr, Column> keys) {
    Column key = expr instanceof Literal ? null : keys.get(expr);
    return key != null ? key : expr.mapArguments(argument -> overKeys(argument, keys));
  }
}
