package dev.inlay.internal.compute.step;

import dev.inlay.internal.compute.aggregate.Accumulator;
import dev.inlay.internal.compute.expr.Column;
import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Kernel;
import dev.inlay.internal.compute.expr.Literal;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.compute.store.Grouper;
import dev.inlay.internal.compute.store.Store;
import dev.inlay.internal.vector.Positions;
import dev.inlay.internal.vector.View;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * Runs a {@link GroupBy}. It emits all groups when they reach the memory bound. If they hardly
 * reduced the rows, each row is passed on as a group of its own for an ever longer stretch.
 */
final class Grouping implements Stage {
  private static final int BATCH = VectorizedRowBatch.DEFAULT_SIZE;

  /** Past this many groups a lookup misses the cache, and costs as much as a join's probe. */
  private static final int FEW_GROUPS = 1 << 17;

  /** By this many groups, keys that do repeat have shown it. */
  private static final int MANY_GROUPS = 1 << 19;

  private final GroupBy step;
  private final Scope input;
  private final Host host;
  private final Kernel[][] keySets;
  private final View[] keyValues;
  private final Store[] keptKeys;
  private final Accumulator[] accumulators;
  private final Scope output;
  private final Stage next;

  /** What the output's columns show: the keys, then the results. */
  private final View[] emitted;

  private final View[] keptViews;
  private int[] positions = {};

  private Grouper grouper;
  private boolean sawRows;
  private long rowsGrouped;
  private long rowsToPass;
  private int backoff = 1;

  Grouping(GroupBy step, Scope input, Host host) throws HiveException {
    this.step = step;
    this.input = input;
    this.host = host;
    keySets = new Kernel[step.keySets.size()][];
    for (int i = 0; i < keySets.length; i++) {
      keySets[i] = input.kernels(step.keySets.get(i));
    }
    keyValues = new View[step.keys.size()];
    keptKeys = step.keys.stream().map(key -> Store.lasting(key.type)).toArray(Store[]::new);
    keptViews = step.keys.stream().map(key -> new View()).toArray(View[]::new);
    accumulators = new Accumulator[step.aggregates.size()];
    for (int i = 0; i < accumulators.length; i++) {
      accumulators[i] = step.aggregates.get(i).start(input);
    }
    grouper = new Grouper(Expr.typesOf(step.keys));
    output = Scope.root(input.settings());
    List<Column> columns = step.columns();
    emitted = new View[columns.size()];
    for (int i = 0; i < emitted.length; i++) {
      int column = i;
      output.define(columns.get(i), () -> emitted[column]);
    }
    next = Step.start(step.next, output, host);
  }

  @Override
  public void push() throws HiveException {
    sawRows = true;
    int rows = input.size();
    for (Kernel[] keys : keySets) {
      Scope.evaluate(keys, keyValues);
      if (rowsToPass > 0) {
        rowsToPass -= rows;
        pass(rows);
      } else {
        group(rows);
      }
    }
  }

  private void pass(int rows) throws HiveException {
    int[] groups = Positions.inOrder(rows);
    accumulate(groups, rows);
    System.arraycopy(keyValues, 0, emitted, 0, keyValues.length);
    emit(groups, rows);
    clearAccumulators();
  }

  private void group(int rows) throws HiveException {
    int[] groups = grouper.group(keyValues, rows);
    int first = grouper.size() - grouper.added();
    for (int key = 0; key < keptKeys.length; key++) {
      keptKeys[key].reserve(grouper.size());
      for (int i = 0; i < grouper.added(); i++) {
        keptKeys[key].set(first + i, keyValues[key], grouper.firstRows()[i]);
      }
    }
    accumulate(groups, grouper.size());
    rowsGrouped += rows;
    boolean full = bytes() > host.memoryForGroups();
    double left = (double) grouper.size() / (double) rowsGrouped;
    boolean useless =
        step.optional
            ? (full || grouper.size() > FEW_GROUPS) && left > 0.5
            : full ? left > 0.8 : grouper.size() > MANY_GROUPS && left > 0.97;
    if (useless) {
      backoff = Math.min(backoff * 8, 1 << 12);
      rowsToPass = backoff * rowsGrouped;
    }
    if (full || useless) {
      flush(grouper.size());
    }
  }

  private void accumulate(int[] groups, int groupCount) throws HiveException {
    for (Accumulator accumulator : accumulators) {
      accumulator.reserve(groupCount);
      accumulator.add(groups);
    }
  }

  /** Twice what is held, since an array that grows is there twice for a moment. */
  private long bytes() {
    long bytes = grouper.bytes();
    for (Store keys : keptKeys) {
      bytes += keys.bytes();
    }
    for (Accumulator accumulator : accumulators) {
      bytes += accumulator.bytes();
    }
    return 2 * bytes;
  }

  private void flush(int groups) throws HiveException {
    grouper = new Grouper(Expr.typesOf(step.keys));
    positions = Positions.grow(positions, BATCH);
    for (int first = 0; first < groups && !host.isDone(); first += BATCH) {
      int count = Math.min(BATCH, groups - first);
      for (int i = 0; i < count; i++) {
        positions[i] = first + i;
      }
      for (int key = 0; key < keptKeys.length; key++) {
        emitted[key] = keptViews[key].pick(keptKeys[key].vector(), positions, null, count);
      }
      emit(positions, count);
    }
    for (Store keys : keptKeys) {
      keys.reset(0);
    }
    clearAccumulators();
    rowsGrouped = 0;
  }

  private void emit(int[] groups, int count) throws HiveException {
    for (int i = 0; i < accumulators.length; i++) {
      emitted[keyValues.length + i] = accumulators[i].results(groups, count);
    }
    output.start(count);
    next.push();
  }

  private void clearAccumulators() {
    for (Accumulator accumulator : accumulators) {
      accumulator.clear();
    }
  }

  @Override
  public void finish() throws HiveException {
    List<Expr> summary = sawRows ? null : step.keysWhenEmpty;
    if (summary != null) {
      for (int key = 0; key < keptKeys.length; key++) {
        keptKeys[key].reset(1);
        keptKeys[key].set(0, ((Literal) summary.get(key)).toVector(), 0);
      }
      for (Accumulator accumulator : accumulators) {
        accumulator.reserve(1);
      }
    }
    flush(summary != null ? 1 : grouper.size());
    for (Accumulator accumulator : accumulators) {
      accumulator.close();
    }
    next.finish();
  }
}
