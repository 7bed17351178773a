package dev.inlay.internal.compute.expr;

import dev.inlay.internal.vector.Positions;
import dev.inlay.internal.vector.View;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;

/** Chooses rows of a scope for a subset of it. */
public final class Selection {
  public final Scope scope;
  private int[] rows = {};
  private boolean all;

  public Selection(Scope parent) {
    scope = parent.subset();
  }

  /** The chosen rows of the parent, in order. */
  public int[] rows() {
    return all ? Positions.inOrder(scope.size()) : rows;
  }

  /** An array with room for this many rows. Fill it, and call {@link #choose}. */
  public int[] buffer(int count) {
    rows = Positions.grow(rows, count);
    return rows;
  }

  /** Chooses the first rows in the buffer, out of the parent's. Returns how many they are. */
  public int choose(int count, int parentCount) {
    all = count == parentCount;
    scope.start(count, all ? null : this::rows);
    return count;
  }

  /** Chooses the rows where a test is TRUE; or, if not {@code wanted}, FALSE or NULL. */
  public int whereTrue(View test, boolean wanted) {
    int[] out = buffer(test.size);
    long[] values = ((LongColumnVector) test.base).vector;
    int flip = Positions.bit(!wanted);
    return choose(
        test.noNulls
            ? findTrue(values, test.slots, flip, out, test.size)
            : findTrue(values, test.slots, test.isNull, flip, out, test.size),
        test.size);
  }

  private static int findTrue(long[] values, int[] slots, int flip, int[] out, int size) {
    int count = 0;
    for (int i = 0; i < size; i++) {
      out[count] = i;
      count += (int) values[slots[i]] ^ flip;
    }
    return count;
  }

  private static int findTrue(
      long[] values, int[] slots, boolean[] isNull, int flip, int[] out, int size) {
    int count = 0;
    for (int i = 0; i < size; i++) {
      out[count] = i;
      count += ((int) values[slots[i]] & (Positions.bit(isNull[i]) ^ 1)) ^ flip;
    }
    return count;
  }

  /** Chooses the rows where a value is not NULL. */
  public int wherePresent(View values) {
    int size = values.size;
    int[] out = buffer(size);
    boolean[] isNull = values.isNull;
    int count = values.noNulls ? size : 0;
    for (int i = count; i < size; i++) {
      out[count] = i;
      count += Positions.bit(isNull[i]) ^ 1;
    }
    return choose(count, size);
  }
}
