package dev.inlay.internal.compute.aggregate;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.compute.expr.Column;
import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Kernel;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.compute.function.Compare;
import dev.inlay.internal.compute.store.Results;
import dev.inlay.internal.compute.store.Store;
import dev.inlay.internal.vector.Positions;
import dev.inlay.internal.vector.SlotOrder;
import dev.inlay.internal.vector.View;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** The least or the greatest value of a flat type, in the order of {@link SlotOrder}. */
final class Extreme extends Aggregate {
  private static final long serialVersionUID = 1L;

  private final boolean greatest;

  Extreme(Column result, Expr value, boolean greatest) {
    super(result, Collections.singletonList(value));
    this.greatest = greatest;
  }

  @Override
  public Accumulator start(Scope scope) throws HiveException {
    Kernel value = scope.kernel(arguments.get(0));
    return Results.holdsLongs(result.type) || result.type.kind().isFloating()
        ? new OfNumbers(value)
        : new OfValues(value);
  }

  @Override
  public Aggregate with(Column otherResult, List<Expr> others) {
    return new Extreme(otherResult, others.get(0), greatest);
  }

  /** Keeps the greatest sort key. For the least value the keys are inverted. */
  private final class OfNumbers extends LongState {
    private final Kernel value;
    private final Results buffer = new Results();
    private final long inversion = greatest ? 0 : -1;

    /** The bits of each group's value. Of -0.0 and 0.0, Hive keeps the first. */
    private long[] best = {};

    OfNumbers(Kernel value) {
      super(Long.MIN_VALUE);
      this.value = value;
    }

    @Override
    public void add(int[] groups) throws HiveException {
      View values = value.evaluate();
      long[] keys = requireNonNull(Compare.sortKeys(values, buffer));
      boolean[] isNull = values.isNull;
      best = Positions.grow(best, state.length);
      for (int i = 0, rows = values.size; i < rows; i++) {
        int group = groups[i];
        long absent = -Positions.bit(isNull[i]);
        long key = ((keys[i] ^ inversion) & ~absent) | (Long.MIN_VALUE & absent);
        if (key > state[group] || (!seen[group] && absent == 0)) {
          state[group] = key;
          seen[group] = true;
          best[group] =
              values.base instanceof LongColumnVector
                  ? keys[i]
                  : Double.doubleToRawLongBits(values.doubles()[i]);
        }
      }
    }

    @Override
    public View results(int[] groups, int count) throws HiveException {
      best = Positions.grow(best, state.length);
      for (int i = 0; i < count; i++) {
        state[groups[i]] = best[groups[i]];
      }
      return result.type.kind().isFloating()
          ? doubleResults(groups, count, Double::longBitsToDouble)
          : super.results(groups, count);
    }

    @Override
    public long bytes() {
      return 2 * super.bytes();
    }
  }

  /** Keeps a copy of each best value so far. The state is the slot of that copy. */
  private final class OfValues extends LongState {
    private final Kernel value;
    private final SlotOrder order = SlotOrder.of(result.type);
    private final Store copies = Store.lasting(result.type);
    private final NewPairs pairs = new NewPairs();
    private int[] slots = {};
    private int size;

    OfValues(Kernel value) {
      this.value = value;
      clear();
    }

    @Override
    public void add(int[] groups) throws HiveException {
      View values = value.evaluate();
      int count = pairs.find(values, groups, state.length);
      int[] rows = pairs.rows();
      for (int i = 0; i < count; i++) {
        int row = rows[i];
        int kept = (int) state[groups[row]];
        if (!values.isNull[row] && (kept == 0 || beats(values, row, kept))) {
          copies.reserve(size + 1);
          copies.set(size, values, row);
          state[groups[row]] = size++;
        }
      }
    }

    private boolean beats(View values, int row, int kept) {
      int sign = order.compare(values.base, values.slots[row], copies.vector(), kept);
      return greatest ? sign > 0 : sign < 0;
    }

    @Override
    public View results(int[] groups, int count) {
      slots = Positions.grow(slots, count);
      for (int i = 0; i < count; i++) {
        slots[i] = (int) state[groups[i]];
      }
      return out.pick(copies.vector(), slots, null, count);
    }

    @Override
    public void clear() {
      super.clear();
      pairs.clear();
      copies.reset(1);
      copies.setNull(0);
      size = 1;
    }

    @Override
    public long bytes() {
      return super.bytes() + copies.bytes();
    }
  }
}
