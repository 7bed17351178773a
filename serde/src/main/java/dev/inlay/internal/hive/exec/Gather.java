package dev.inlay.internal.hive.exec;

import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;

/**
 * Copies chosen slots of a vector to the first slots of another of its type. Strings and the
 * entries of lists and maps are shared with the source, and not copied.
 */
final class Gather {
  private Gather() {}

  /** Takes rows of a column. A primitive constant, such as a path field, stays one. */
  static void column(ColumnVector from, int[] rows, int count, ColumnVector to) {
    boolean constant =
        from.isRepeating
            && !(from instanceof StructColumnVector || from instanceof MultiValuedColumnVector);
    slots(from, rows, constant ? 1 : count, to);
    to.isRepeating = constant;
  }

  /** A slot of -1 gives NULL. */
  static void slots(ColumnVector from, int[] slots, int count, ColumnVector to) {
    // A missing slot reads the first one, as does every slot of a repeating vector.
    int mask = from.isRepeating ? 0 : -1;
    boolean anyNull = false;
    for (int i = 0; i < count; i++) {
      to.isNull[i] = slots[i] < 0 || (!from.noNulls && from.isNull[slots[i] & mask]);
      anyNull |= to.isNull[i];
    }
    Arrays.fill(to.isNull, count, to.isNull.length, false);
    to.noNulls = !anyNull;
    to.isRepeating = false;
    if (from instanceof LongColumnVector) {
      copy(((LongColumnVector) from).vector, slots, mask, count, ((LongColumnVector) to).vector);
    } else if (from instanceof DoubleColumnVector) {
      double[] in = ((DoubleColumnVector) from).vector;
      double[] out = ((DoubleColumnVector) to).vector;
      for (int i = 0; i < count; i++) {
        out[i] = in[Math.max(0, slots[i] & mask)];
      }
    } else if (from instanceof BytesColumnVector) {
      BytesColumnVector in = (BytesColumnVector) from;
      for (int i = 0; i < count; i++) {
        int slot = Math.max(0, slots[i] & mask);
        ((BytesColumnVector) to).setRef(i, in.vector[slot], in.start[slot], in.length[slot]);
      }
    } else if (from instanceof MultiValuedColumnVector) {
      lists((MultiValuedColumnVector) from, slots, mask, count, (MultiValuedColumnVector) to);
    } else if (from instanceof StructColumnVector) {
      int[] fieldSlots = from.isRepeating ? new int[count] : slots;
      for (int i = 0; i < ((StructColumnVector) from).fields.length; i++) {
        slots(
            ((StructColumnVector) from).fields[i],
            fieldSlots,
            count,
            ((StructColumnVector) to).fields[i]);
      }
    } else {
      for (int i = 0; i < count; i++) {
        if (!to.isNull[i]) {
          to.setElement(i, slots[i] & mask, from);
        }
      }
    }
  }

  private static void lists(
      MultiValuedColumnVector from, int[] slots, int mask, int count, MultiValuedColumnVector to) {
    copy(from.offsets, slots, mask, count, to.offsets);
    copy(from.lengths, slots, mask, count, to.lengths);
    to.childCount = from.childCount;
    if (from instanceof MapColumnVector) {
      ((MapColumnVector) to).keys = ((MapColumnVector) from).keys;
      ((MapColumnVector) to).values = ((MapColumnVector) from).values;
    } else {
      ((ListColumnVector) to).child = ((ListColumnVector) from).child;
    }
  }

  private static void copy(long[] from, int[] slots, int mask, int count, long[] to) {
    for (int i = 0; i < count; i++) {
      to[i] = from[Math.max(0, slots[i] & mask)];
    }
  }
}
