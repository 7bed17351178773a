package dev.inlay.internal.compute.aggregate;

import dev.inlay.internal.compute.store.Results;
import dev.inlay.internal.vector.Positions;
import dev.inlay.internal.vector.View;
import java.util.Arrays;
import java.util.function.LongToDoubleFunction;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** An accumulator whose state is a long for each group, and a flag for having seen a value. */
abstract class LongState implements Accumulator {
  final View out = new View();
  long[] state = {};
  boolean[] seen = {};

  private final long initial;
  private final LongColumnVector vector = new LongColumnVector(0);
  private final Results doubles = new Results();
  private boolean[] unseen = {};
  private int size;

  LongState() {
    this(0);
  }

  LongState(long initial) {
    this.initial = initial;
  }

  @Override
  public void reserve(int groups) {
    state = Positions.grow(state, groups);
    seen = Positions.grow(seen, groups);
    Arrays.fill(state, size, groups, initial);
    Arrays.fill(seen, size, groups, false);
    size = groups;
  }

  @Override
  public void clear() {
    size = 0;
  }

  @Override
  public long bytes() {
    return (Long.BYTES + 1L) * size;
  }

  final ColumnVector stateVector() {
    vector.vector = state;
    return vector;
  }

  @SuppressWarnings("ShortCircuitBoolean") // A branch on NULL would be mispredicted.
  final void markSeen(View values, int[] groups) {
    boolean[] isNull = values.isNull;
    boolean[] flags = seen;
    for (int i = 0, rows = values.size; i < rows; i++) {
      flags[groups[i]] |= !isNull[i];
    }
  }

  /** Whether some group has seen no value yet. Only few groups are worth a look. */
  final boolean anyUnseen() {
    boolean any = size > 256;
    for (int group = 0; group < size && !any; group++) {
      any = !seen[group];
    }
    return any;
  }

  /** The state of each group that has seen a value, and NULL for the others. */
  @Override
  public View results(int[] groups, int count) throws HiveException {
    return out.pick(stateVector(), groups, unseen(groups, count), count);
  }

  /** The same for a state that stands for a double. */
  final View doubleResults(int[] groups, int count, LongToDoubleFunction decode) {
    double[] values = doubles.doubles(count);
    for (int i = 0; i < count; i++) {
      values[i] = decode.applyAsDouble(state[groups[i]]);
    }
    return doubles.view(unseen(groups, count));
  }

  private boolean[] unseen(int[] groups, int count) {
    unseen = Positions.grow(unseen, count);
    for (int i = 0; i < count; i++) {
      unseen[i] = !seen[groups[i]];
    }
    return unseen;
  }
}
