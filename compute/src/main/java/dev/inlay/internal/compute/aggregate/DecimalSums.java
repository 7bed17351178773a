package dev.inlay.internal.compute.aggregate;

import dev.inlay.internal.compute.expr.Kernel;
import dev.inlay.internal.compute.store.Store;
import dev.inlay.internal.vector.Positions;
import dev.inlay.internal.vector.SlotOrder;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.jspecify.annotations.Nullable;

/** Sums of decimals, in a long for each group, and in Hive's object for what does not fit that. */
final class DecimalSums extends LongState {
  private static final int BYTES_PER_OBJECT = 96;

  private final DataType type;
  private final Kernel value;
  private final HiveDecimalWritable spare = new HiveDecimalWritable(0);
  private final Store wide;
  private @Nullable HiveDecimalWritable[] rest = {};
  private int objects;

  /** The values have the scale of the type. */
  DecimalSums(DataType type, Kernel value) {
    this.type = type;
    this.value = value;
    wide = Store.lasting(type);
  }

  @Override
  public void add(int[] groups) throws HiveException {
    View values = value.evaluate();
    if (values.base instanceof LongColumnVector) {
      addLongs(values.longs(), values.isNull, groups, values.size);
    } else {
      for (int i = 0; i < values.size; i++) {
        if (!values.isNull[i]) {
          restOf(groups[i]).mutateAdd(((DecimalColumnVector) values.base).vector[values.slots[i]]);
        }
      }
    }
    if (anyUnseen()) {
      markSeen(values, groups);
    }
  }

  private void addLongs(long[] values, boolean[] isNull, int[] groups, int rows) {
    long[] sums = state;
    for (int i = 0; i < rows; i++) {
      int group = groups[i];
      long added = values[i] & (Positions.bit(isNull[i]) - 1);
      long sum = sums[group] + added;
      if (((sums[group] ^ sum) & (added ^ sum)) < 0) {
        moveToRest(group);
        sum = added;
      }
      sums[group] = sum;
    }
  }

  private void moveToRest(int group) {
    restOf(group).mutateAdd(SlotOrder.decimalAt(stateVector(), group, type, spare));
    state[group] = 0;
  }

  private HiveDecimalWritable restOf(int group) {
    if (rest.length <= group) {
      rest = Arrays.copyOf(rest, state.length);
    }
    HiveDecimalWritable sum = rest[group];
    if (sum == null) {
      sum = new HiveDecimalWritable(0);
      rest[group] = sum;
      objects++;
    }
    return sum;
  }

  @Override
  public View results(int[] groups, int count) throws HiveException {
    if (objects == 0) {
      return super.results(groups, count);
    }
    wide.reset(count);
    for (int i = 0; i < count; i++) {
      if (seen[groups[i]]) {
        moveToRest(groups[i]);
        wide.setDecimal(i, restOf(groups[i]));
      } else {
        wide.setNull(i);
      }
    }
    return out.of(wide.vector(), count);
  }

  @Override
  public void clear() {
    super.clear();
    rest = new HiveDecimalWritable[0];
    objects = 0;
  }

  @Override
  public long bytes() {
    return super.bytes() + (long) BYTES_PER_OBJECT * objects;
  }
}
