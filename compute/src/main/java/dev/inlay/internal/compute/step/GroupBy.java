package dev.inlay.internal.compute.step;

import dev.inlay.internal.compute.aggregate.Aggregate;
import dev.inlay.internal.compute.aggregate.HiveAggregate;
import dev.inlay.internal.compute.expr.Column;
import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.compute.expr.Uses;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/**
 * The partial GROUP BY of a map stage. It may emit a group more than once: a later step, or the
 * reducer, merges the parts.
 */
public final class GroupBy extends Step {
  private static final long serialVersionUID = 1L;

  /** The keys of each grouping set. A key that a set leaves out is a NULL there. */
  public final List<List<Expr>> keySets;

  public final List<Column> keys;
  public final List<Aggregate> aggregates;

  /** The keys of the one group that is emitted if there are no rows, or null if none is. */
  final @Nullable List<Expr> keysWhenEmpty;

  /** Whether it only saves a join some rows, and so is worth its time only if it saves many. */
  final boolean optional;

  public GroupBy(
      List<List<Expr>> keySets,
      List<Column> keys,
      List<Aggregate> aggregates,
      @Nullable List<Expr> keysWhenEmpty,
      boolean optional,
      List<Step> next) {
    super(next);
    this.keySets = new ArrayList<>(keySets);
    this.keys = new ArrayList<>(keys);
    this.aggregates = new ArrayList<>(aggregates);
    this.keysWhenEmpty = keysWhenEmpty;
    this.optional = optional;
  }

  @Override
  public Stage start(Scope scope, Host host) throws HiveException {
    return new Grouping(this, scope, host);
  }

  @Override
  protected void declare(Uses uses) {
    keySets.forEach(set -> set.forEach(uses::whole));
    aggregates.forEach(aggregate -> aggregate.use(uses));
  }

  /** Whether it has grouping sets, of which one is the total of all rows. */
  public boolean hasTotalOfSets() {
    return keysWhenEmpty != null && !keys.isEmpty();
  }

  public GroupBy withAggregates(List<Aggregate> others) {
    return new GroupBy(keySets, keys, others, keysWhenEmpty, optional, next);
  }

  @Override
  public Step with(UnaryOperator<Expr> change, List<Step> others) {
    return new GroupBy(
        keySets.stream().map(set -> Expr.map(set, change)).collect(Collectors.toList()),
        keys,
        aggregates.stream()
            .map(each -> each.with(each.result, Expr.map(each.arguments, change)))
            .collect(Collectors.toList()),
        keysWhenEmpty,
        optional,
        others);
  }

  @Override
  public List<Expr> expressions() {
    return Stream.concat(keySets.stream(), aggregates.stream().map(each -> each.arguments))
        .flatMap(List::stream)
        .collect(Collectors.toList());
  }

  @Override
  public List<Column> columns() {
    return Stream.concat(keys.stream(), aggregates.stream().map(each -> each.result))
        .collect(Collectors.toList());
  }

  @Override
  public List<String> rowWork() {
    return aggregates.stream()
        .filter(HiveAggregate.class::isInstance)
        .map(Aggregate::toString)
        .collect(Collectors.toList());
  }

  @Override
  public String toString() {
    return "group by " + Expr.join(keySets) + " with " + aggregates;
  }
}
