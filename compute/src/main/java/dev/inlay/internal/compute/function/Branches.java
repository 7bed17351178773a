package dev.inlay.internal.compute.function;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Kernel;
import dev.inlay.internal.compute.expr.Literal;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.compute.expr.Selection;
import dev.inlay.internal.compute.store.Store;
import dev.inlay.internal.vector.Dictionary;
import dev.inlay.internal.vector.Positions;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/** The kernel of a {@link Conditional}: it parts the rows, and puts their values together again. */
final class Branches implements Kernel {
  private final Scope scope;
  private final Kernel[] tests;

  /** For each test, the rows that pass it and those that go on. */
  private final Selection[] passed;

  private final Selection[] failed;

  /** One more than the tests. Null stands for NULL. */
  private final @Nullable Kernel[] values;

  /** For each value: how many rows take it, and which rows of the scope they are. */
  private final int[] counts;

  private final int[][] rows;
  private final @Nullable View[] results;
  private int[] remaining = {};

  /** The values as a dictionary with id 1 for the first, if all of them are constant strings. */
  private final @Nullable Dictionary constants;

  private final Store merged;
  private final Store mergedLongs;
  private final View out = new View();
  private int[] positions = {};
  private boolean[] missing = {};

  Branches(Conditional conditional, Scope scope) throws HiveException {
    this.scope = scope;
    tests = new Kernel[conditional.arguments.size() / 2];
    passed = new Selection[tests.length];
    failed = new Selection[tests.length];
    values = new Kernel[tests.length + 1];
    List<Expr> choices = new ArrayList<>();
    Scope reached = scope;
    for (int i = 0; i < values.length; i++) {
      Scope taking = reached;
      if (i < tests.length) {
        tests[i] = reached.kernel(conditional.argument(2 * i));
        passed[i] = new Selection(reached);
        failed[i] = new Selection(reached);
        taking = passed[i].scope;
        reached = failed[i].scope;
      }
      Expr choice = conditional.argument(i < tests.length ? 2 * i + 1 : 2 * i);
      choices.add(choice);
      values[i] = Literal.isNull(choice) ? null : taking.kernel(choice);
    }
    counts = new int[values.length];
    rows = new int[values.length][0];
    results = new View[values.length];
    constants =
        conditional.type.kind().isText() && choices.stream().allMatch(Literal.class::isInstance)
            ? dictionaryOf(choices)
            : null;
    merged = Store.borrowing(conditional.type);
    mergedLongs =
        conditional.type.kind() == Kind.DECIMAL
            ? Store.borrowing(conditional.type, new LongColumnVector(1))
            : merged;
  }

  private static Dictionary dictionaryOf(List<Expr> literals) {
    Store entries = Store.borrowing(literals.get(0).type);
    entries.reset(literals.size() + 1);
    entries.setNull(0);
    for (int i = 0; i < literals.size(); i++) {
      entries.set(i + 1, ((Literal) literals.get(i)).toVector(), 0);
    }
    return new Dictionary(entries.vector(), literals.size() + 1);
  }

  @Override
  public View evaluate() throws HiveException {
    int count = scope.size();
    part(count);
    positions = Positions.grow(positions, count);
    if (constants != null) {
      for (int branch = 0; branch < values.length; branch++) {
        for (int i = 0; i < counts[branch]; i++) {
          positions[rows[branch][i]] = branch + 1;
        }
      }
      return out.ofIds(constants, positions, true, count);
    }
    int filled = 0;
    int last = 0;
    boolean allLongs = true;
    for (int branch = 0; branch < values.length; branch++) {
      Kernel value = values[branch];
      View result = value == null || counts[branch] == 0 ? null : value.evaluate();
      results[branch] = result;
      if (result != null) {
        filled++;
        last = branch;
        allLongs &= result.base instanceof LongColumnVector;
      }
    }
    return filled == 1 ? spread(last, count) : merge(allLongs ? mergedLongs : merged, count);
  }

  private void part(int count) throws HiveException {
    Arrays.fill(counts, 0);
    int[] reached = Positions.inOrder(count);
    int left = count;
    remaining = Positions.grow(remaining, count);
    for (int i = 0; i < tests.length && left > 0; i++) {
      View test = tests[i].evaluate();
      counts[i] = passed[i].whereTrue(test, true);
      rows[i] = Positions.grow(rows[i], counts[i]);
      Positions.gather(reached, passed[i].rows(), rows[i], counts[i]);
      if (i == tests.length - 1 && values[tests.length] == null && constants == null) {
        return;
      }
      left = failed[i].whereTrue(test, false);
      // Each row moves down or stays, so this can be done in place.
      Positions.gather(reached, failed[i].rows(), remaining, left);
      reached = remaining;
    }
    counts[tests.length] = left;
    rows[tests.length] = reached;
  }

  /** Only one branch has values, so they need no copying and keep their dictionary. */
  private View spread(int branch, int count) {
    View result = requireNonNull(results[branch]);
    if (result.size == count) {
      return result;
    }
    missing = Positions.grow(missing, count);
    Arrays.fill(missing, 0, count, true);
    Arrays.fill(positions, 0, count, 0);
    int[] taken = rows[branch];
    for (int i = 0; i < result.size; i++) {
      positions[taken[i]] = i;
      missing[taken[i]] = false;
    }
    return out.pick(result, positions, missing, count);
  }

  private View merge(Store store, int count) {
    store.reset(count);
    int written = 0;
    for (int branch = 0; branch < values.length; branch++) {
      View result = results[branch];
      if (result != null) {
        store.scatter(result, rows[branch]);
        written += result.size;
      }
    }
    if (written < count) {
      fillGaps(store, count);
    }
    return out.of(store.vector(), count);
  }

  private void fillGaps(Store store, int count) {
    missing = Positions.grow(missing, count);
    Arrays.fill(missing, 0, count, true);
    for (int branch = 0; branch < values.length; branch++) {
      for (int i = 0; results[branch] != null && i < counts[branch]; i++) {
        missing[rows[branch][i]] = false;
      }
    }
    for (int row = 0; row < count; row++) {
      if (missing[row]) {
        store.setNull(row);
      }
    }
  }
}
