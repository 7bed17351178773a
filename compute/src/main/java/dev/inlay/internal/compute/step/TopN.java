package dev.inlay.internal.compute.step;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Kernel;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.compute.expr.Selection;
import dev.inlay.internal.compute.store.Store;
import dev.inlay.internal.vector.SlotOrder;
import dev.inlay.internal.vector.Vectors;
import dev.inlay.internal.vector.View;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * Drops rows that sort after the first N distinct keys seen so far. It lets more through than that,
 * and a later limit takes the first N.
 */
public final class TopN extends Step {
  private static final long serialVersionUID = 1L;

  private final int limit;
  private final List<Expr> keys;

  /** For each key, in Hive's letters: + or - for its direction; a or z for NULLs first or last. */
  private final String directions;

  private final String nullOrders;

  /** The keys are flat. */
  public TopN(int limit, List<Expr> keys, String directions, String nullOrders, List<Step> next) {
    super(next);
    this.limit = limit;
    this.keys = new ArrayList<>(keys);
    this.directions = directions;
    this.nullOrders = nullOrders;
  }

  @Override
  public Stage start(Scope scope, Host host) throws HiveException {
    Kernel[] kernels = scope.kernels(keys);
    View[] values = new View[kernels.length];
    Selection kept = new Selection(scope);
    BestKeys best = new BestKeys();
    return new Stage.Passing(start(next, kept.scope, host)) {
      @Override
      public void push() throws HiveException {
        Scope.evaluate(kernels, values);
        int rows = scope.size();
        int[] chosen = kept.buffer(rows);
        int count = 0;
        for (int row = 0; row < rows; row++) {
          if (best.admit(values, row)) {
            chosen[count++] = row;
          }
        }
        if (kept.choose(count, rows) > 0) {
          next.push();
        }
      }
    };
  }

  /** Keys that were let through. Now and then they are sorted and cut to the first N. */
  private final class BestKeys {
    private final SlotOrder[] orders =
        keys.stream().map(key -> SlotOrder.of(key.type)).toArray(SlotOrder[]::new);
    private Store[] stores = newStores();
    private ColumnVector[] vectors = vectorsOf(stores);
    private int size;

    /** Whether the first N slots are sorted and distinct, so that the last of them is the bound. */
    private boolean bounded;

    private Store[] newStores() {
      return keys.stream().map(key -> Store.lasting(key.type)).toArray(Store[]::new);
    }

    private ColumnVector[] vectorsOf(Store[] all) {
      return Arrays.stream(all).map(Store::vector).toArray(ColumnVector[]::new);
    }

    boolean admit(View[] values, int row) {
      int sign = bounded ? compare(values, row, vectors, limit - 1) : -1;
      if (sign < 0) {
        append(stores, size++, values, row);
        if (size >= 2L * limit + 256) {
          cut();
        }
      }
      return sign <= 0;
    }

    private void append(Store[] to, int slot, ColumnVector[] from, int position) {
      for (int key = 0; key < to.length; key++) {
        to[key].reserve(slot + 1);
        to[key].set(slot, from[key], position);
      }
    }

    private void cut() {
      TreeSet<Integer> sorted = new TreeSet<>((a, b) -> compare(vectors, a, vectors, b));
      IntStream.range(0, size).forEach(sorted::add);
      Store[] first = newStores();
      size = 0;
      sorted.stream().limit(limit).forEachOrdered(slot -> append(first, size++, vectors, slot));
      stores = first;
      vectors = vectorsOf(first);
      bounded = size == limit;
    }

    /** Says "equal" where the shuffle's order is not certain, as for -0.0 and 0.0. */
    private int compare(ColumnVector[] left, int a, ColumnVector[] right, int b) {
      for (int key = 0; key < orders.length; key++) {
        int nulls = Boolean.compare(left[key].isNull[a], right[key].isNull[b]);
        if (nulls != 0) {
          return nullOrders.charAt(key) == 'z' ? nulls : -nulls;
        }
        if (left[key].isNull[a]) {
          continue;
        }
        ColumnVector base = View.baseOf(left[key]);
        int slot = View.slotOf(left[key], a);
        int sign = orders[key].compare(base, slot, right[key], b);
        if (sign != 0) {
          return directions.charAt(key) == '-' ? -sign : sign;
        }
        if (base instanceof DoubleColumnVector && !Vectors.equal(base, slot, right[key], b)) {
          return 0;
        }
      }
      return 0;
    }
  }

  @Override
  public Step with(UnaryOperator<Expr> change, List<Step> others) {
    return new TopN(limit, Expr.map(keys, change), directions, nullOrders, others);
  }

  @Override
  public List<Expr> expressions() {
    return keys;
  }

  @Override
  public String toString() {
    return "top " + limit + " by " + keys + " " + directions;
  }
}
