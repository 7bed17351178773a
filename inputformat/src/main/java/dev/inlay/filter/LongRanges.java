package dev.inlay.filter;

import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;

/** {@link Ranges} over a vector of longs. */
final class LongRanges implements ValueSet.SlotTest {

  private final boolean startsInside;
  private final long[] flips;
  private final ValueSet.SlotTest otherVectors;

  /** Takes the ascending values at which membership flips, and the test for decimals as objects. */
  LongRanges(boolean startsInside, long[] flips, ValueSet.SlotTest otherVectors) {
    this.startsInside = startsInside;
    this.flips = flips;
    this.otherVectors = otherVectors;
  }

  @Override
  public boolean contains(ColumnVector vector, int slot) {
    if (!(vector instanceof LongColumnVector)) {
      return otherVectors.contains(vector, slot);
    }
    long value = ((LongColumnVector) vector).vector[slot];
    int low = 0;
    for (int high = flips.length; low < high; ) {
      int middle = (low + high) >>> 1;
      boolean below = flips[middle] <= value;
      low = below ? middle + 1 : low;
      high = below ? high : middle;
    }
    return startsInside == (low % 2 == 0);
  }

  /** One interval is the usual case, and needs no search. */
  @Override
  public void containsFirst(ColumnVector vector, int count, boolean[] matches) {
    if (!(vector instanceof LongColumnVector)
        || !(flips.length == 1 || (flips.length == 2 && flips[0] < flips[1]))) {
      ValueSet.SlotTest.super.containsFirst(vector, count, matches);
      return;
    }
    long[] values = ((LongColumnVector) vector).vector;
    long first = flips[0];
    long last = flips.length == 1 ? Long.MAX_VALUE : flips[1] - 1;
    // Shifted so that one unsigned comparison tests both ends.
    long span = last - first + Long.MIN_VALUE;
    long shift = Long.MIN_VALUE - first;

    for (int slot = 0; slot < count; slot++) {
      matches[slot] = (values[slot] + shift <= span) != startsInside;
    }
  }
}
