package dev.inlay.internal.parquet.skip;

import org.apache.hadoop.hive.ql.exec.vector.expressions.StringExpr;

/** A minimum and a maximum in the table's type. Text is bytes, and neither is NaN. */
final class Bounds {
  final Object min;
  final Object max;

  Bounds(Object min, Object max) {
    this.min = min;
    this.max = max;
  }

  boolean isReversed() {
    return compare(min, max) > 0;
  }

  boolean encloses(Bounds inner) {
    return compare(min, inner.min) <= 0 && compare(inner.max, max) <= 0;
  }

  @SuppressWarnings("unchecked") // Values of one column are of one class.
  private static int compare(Object left, Object right) {
    if (left instanceof byte[]) {
      byte[] one = (byte[]) left;
      byte[] other = (byte[]) right;
      return StringExpr.compare(one, 0, one.length, other, 0, other.length);
    }
    if (left instanceof Float || left instanceof Double) {
      // Adding zero makes -0.0 equal 0.0.
      return Double.compare(
          ((Number) left).doubleValue() + 0.0, ((Number) right).doubleValue() + 0.0);
    }
    return ((Comparable<Object>) left).compareTo(right);
  }
}
