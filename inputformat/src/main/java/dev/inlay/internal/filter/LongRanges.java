package dev.inlay.internal.filter;

import dev.inlay.internal.vector.SlotTest;
import dev.inlay.internal.vector.View;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;

/** {@link Ranges} over a vector of longs. */
final class LongRanges implements SlotTest, ViewTest {
  private final boolean startsInside;
  private final long[] flips;
  private final SlotTest otherVectors;

  /** Takes the ascending values at which membership flips, and the test for decimals as objects. */
  LongRanges(boolean startsInside, long[] flips, SlotTest otherVectors) {
    this.startsInside = startsInside;
    this.flips = flips;
    this.otherVectors = otherVectors;
  }

  @Override
  public boolean passes(ColumnVector vector, int slot) {
    if (!(vector instanceof LongColumnVector)) {
      return otherVectors.passes(vector, slot);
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
  public void test(View view, boolean[] matches) {
    if (!(view.base instanceof LongColumnVector)
        || !(flips.length == 1 || (flips.length == 2 && flips[0] < flips[1]))) {
      ViewTest.oneByOne(this, view, matches);
      return;
    }
    long[] values = view.longs();
    long first = flips[0];
    long last = flips.length == 1 ? Long.MAX_VALUE : flips[1] - 1;
    // Shifted so that one unsigned comparison tests both ends.
    long span = last - first + Long.MIN_VALUE;
    long shift = Long.MIN_VALUE - first;

    for (int i = 0, count = view.size; i < count; i++) {
      matches[i] = (values[i] + shift <= span) != startsInside;
    }
  }
}
