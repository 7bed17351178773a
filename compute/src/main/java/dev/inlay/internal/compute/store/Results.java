package dev.inlay.internal.compute.store;

import dev.inlay.internal.vector.Positions;
import dev.inlay.internal.vector.Vectors;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.jspecify.annotations.Nullable;

/** The numbers that one kernel computes for a batch, position by position. */
public final class Results {
  private final LongColumnVector longs = new LongColumnVector(1);
  private final DoubleColumnVector doubles = new DoubleColumnVector(1);
  private final View view = new View();
  private ColumnVector filled = longs;
  private boolean[] nulls = {};
  private int count;

  /** Whether values of the type are always held as longs. */
  public static boolean holdsLongs(DataType type) {
    return type.kind().isInteger()
        || type.kind() == Kind.BOOLEAN
        || type.kind() == Kind.DATE
        || type.kind() == Kind.VOID
        || (type.kind() == Kind.DECIMAL && type.precision() <= DataType.MAX_LONG_PRECISION);
  }

  /** Starts a batch of longs, and returns the array to write them to. */
  public long[] longs(int size) {
    start(longs, size);
    return longs.vector;
  }

  public double[] doubles(int size) {
    start(doubles, size);
    return doubles.vector;
  }

  private void start(ColumnVector vector, int size) {
    filled = vector;
    count = size;
    Vectors.reserve(vector, size);
  }

  /** An array to write the batch's NULL flags to. */
  public boolean[] nulls() {
    nulls = Positions.grow(nulls, count);
    return nulls;
  }

  /** The flags of the positions where either view is NULL, or null for none. */
  @SuppressWarnings("ShortCircuitBoolean") // A branch on NULL would be mispredicted.
  public boolean @Nullable [] eitherNull(View left, View right) {
    if (left.noNulls || right.noNulls) {
      return left.noNulls ? right.nulls() : left.nulls();
    }
    boolean[] out = nulls();
    boolean[] first = left.isNull;
    boolean[] second = right.isNull;
    for (int i = 0, size = count; i < size; i++) {
      out[i] = first[i] | second[i];
    }
    return out;
  }

  /** The batch, with NULL at the flagged positions. */
  public View view(boolean @Nullable [] isNull) {
    return view.pick(filled, null, isNull, count);
  }
}
