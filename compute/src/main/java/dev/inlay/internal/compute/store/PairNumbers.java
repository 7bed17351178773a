package dev.inlay.internal.compute.store;

import org.jspecify.annotations.Nullable;

/**
 * Numbers distinct pairs of numbers from 0, in the order in which they are first seen. While few
 * pairs are possible they are looked up in a grid, and afterwards hashed.
 */
final class PairNumbers {
  private static final int MAX_GRID_BITS = 20;

  /** The number of each pair plus one, in a row for each first number. */
  private int[] grid = new int[1];

  private int firstBits;
  private int secondBits;
  private int size;
  private @Nullable LongTable table;

  /**
   * Replaces each first number by its pair's, and returns how many pairs there are.
   *
   * @param firstCount above every first number; likewise for the second
   */
  int number(int[] firsts, int firstCount, int[] seconds, int secondCount, int rows) {
    if (table == null && (firstCount > 1 << firstBits || secondCount > 1 << secondBits)) {
      widen(bitsFor(firstCount), bitsFor(secondCount));
    }
    LongTable hashed = table;
    if (hashed != null) {
      for (int i = 0; i < rows; i++) {
        firsts[i] = hashed.numberOf((long) firsts[i] << 32 | seconds[i]);
      }
      return hashed.size();
    }
    int[] cells = grid;
    int shift = secondBits;
    for (int i = 0; i < rows; i++) {
      int cell = firsts[i] << shift | seconds[i];
      if (cells[cell] == 0) {
        cells[cell] = ++size;
      }
      firsts[i] = cells[cell] - 1;
    }
    return size;
  }

  private static int bitsFor(int count) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(count - 1);
  }

  private void widen(int first, int second) {
    long[] pairs = new long[size];
    for (int cell = 0; cell < grid.length; cell++) {
      if (grid[cell] != 0) {
        pairs[grid[cell] - 1] = (long) (cell >>> secondBits) << 32 | (cell & ~(-1 << secondBits));
      }
    }
    firstBits = first;
    secondBits = second;
    LongTable hashed = first + second > MAX_GRID_BITS ? new LongTable() : null;
    table = hashed;
    grid = new int[hashed == null ? 1 << first + second : 0];
    for (int number = 0; number < size; number++) {
      if (hashed == null) {
        grid[(int) (pairs[number] >>> 32) << second | (int) pairs[number]] = number + 1;
      } else {
        hashed.numberOf(pairs[number]);
      }
    }
  }

  long bytes() {
    return table == null ? (long) Integer.BYTES * grid.length : table.bytes();
  }
}
