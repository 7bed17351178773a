package dev.inlay.internal.vector;

import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.math.BigDecimal;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.expressions.StringExpr;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;

/**
 * Compares two values of one flat type as Hive's row mode does: strings by their bytes, NaN as the
 * greatest number, and -0.0 as equal to 0.0. Neither is NULL, and each vector holds its values
 * itself.
 */
public interface SlotOrder {
  int compare(ColumnVector left, int leftSlot, ColumnVector right, int rightSlot);

  /** An order for one thread. */
  static SlotOrder of(DataType type) {
    if (type.kind().isFloating()) {
      return (left, a, right, b) ->
          compare(((DoubleColumnVector) left).vector[a], ((DoubleColumnVector) right).vector[b]);
    }
    if (type.kind().isText() || type.kind() == Kind.BINARY) {
      return SlotOrder::compareBytes;
    }
    if (type.kind() == Kind.TIMESTAMP) {
      return SlotOrder::compareTimestamps;
    }
    if (type.kind() != Kind.DECIMAL) {
      return SlotOrder::compareLongs;
    }
    HiveDecimalWritable first = new HiveDecimalWritable(0);
    HiveDecimalWritable second = new HiveDecimalWritable(0);
    return (left, a, right, b) ->
        left instanceof LongColumnVector && right instanceof LongColumnVector
            ? compareLongs(left, a, right, b)
            : decimalAt(left, a, type, first).compareTo(decimalAt(right, b, type, second));
  }

  static int compare(double left, double right) {
    return Double.compare(left + 0.0, right + 0.0);
  }

  /**
   * A decimal of any precision may be held unscaled in a long, or as Hive's object. Returns that
   * object, or the spare one set to the value.
   */
  static HiveDecimalWritable decimalAt(
      ColumnVector vector, int slot, DataType type, HiveDecimalWritable spare) {
    if (vector instanceof DecimalColumnVector) {
      return ((DecimalColumnVector) vector).vector[slot];
    }
    long unscaled = ((LongColumnVector) vector).vector[slot];
    if (unscaled == Long.MIN_VALUE) {
      // Hive cannot negate this one.
      spare.set(HiveDecimal.create(BigDecimal.valueOf(unscaled, type.scale())));
    } else {
      spare.setFromLongAndScale(unscaled, type.scale());
    }
    return spare;
  }

  static int compareLongs(ColumnVector left, int a, ColumnVector right, int b) {
    return Long.compare(((LongColumnVector) left).vector[a], ((LongColumnVector) right).vector[b]);
  }

  static int compareBytes(ColumnVector left, int a, ColumnVector right, int b) {
    BytesColumnVector one = (BytesColumnVector) left;
    BytesColumnVector other = (BytesColumnVector) right;
    return StringExpr.compare(
        one.vector[a],
        one.start[a],
        one.length[a],
        other.vector[b],
        other.start[b],
        other.length[b]);
  }

  static int compareTimestamps(ColumnVector left, int a, ColumnVector right, int b) {
    TimestampColumnVector one = (TimestampColumnVector) left;
    TimestampColumnVector other = (TimestampColumnVector) right;
    int byMillis = Long.compare(one.time[a], other.time[b]);
    return byMillis != 0 ? byMillis : Integer.compare(one.nanos[a], other.nanos[b]);
  }
}
