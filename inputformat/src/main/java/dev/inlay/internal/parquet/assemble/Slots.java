package dev.inlay.internal.parquet.assemble;

import dev.inlay.internal.parquet.decode.Levels;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/**
 * Which level entries start a slot in one vector, and which of those slots are not NULL.
 *
 * <p>An entry starts a slot if it starts an element of the nearest list around the vector, or a row
 * if there is none. For {@code array<int>}, with definition levels 1 for an empty list, 2 for a
 * NULL element and 3 for a value:
 *
 * <pre>
 * rows              [7, NULL]  NULL  []  [8]
 * repetition         0   1      0    0    0
 * definition         3   2      0    1    3
 * list slots         x          x    x    x     repetition below 1
 * list not NULL      x               x    x     definition from 1
 * element slots      x   x                x     repetition below 2, definition from 2
 * element not NULL   x                    x     definition from 3
 * </pre>
 */
final class Slots {
  private static final long[] NONE = new long[Levels.WORDS];

  private final long[] continuing;
  private final long[] reached;
  private final long[] defined;

  Slots(ColumnCursor cursor, Nesting nesting, int definitionLevel) {
    continuing = cursor.repetition().atLeast(nesting.repetitionLevel() + 1);
    reached = cursor.definition().atLeast(nesting.elementLevel());
    defined = cursor.definition().atLeast(definitionLevel);
  }

  /** The entries of a word that start a slot. */
  long starts(int word) {
    return reached[word] & ~continuing[word];
  }

  /** The entries of a word at which the vector's value is not NULL. */
  long defined(int word) {
    return defined[word];
  }

  /** How many slots start in the entries {@code [from, to)}. */
  int count(int from, int to) {
    return count(reached, continuing, from, to);
  }

  /** How many bits are set in {@code [from, to)} of the first mask, and clear in the second. */
  private static int count(long[] set, long[] clear, int from, int to) {
    if (from >= to) {
      return 0;
    }
    int first = from >>> 6;
    int last = (to - 1) >>> 6;
    int count = 0;
    for (int word = first; word < last; word++) {
      count += Long.bitCount(set[word] & ~clear[word]);
    }
    return count
        + Long.bitCount((set[last] & ~clear[last]) << -to)
        - Long.bitCount(set[first] & ~clear[first] & ~(-1L << from));
  }

  /**
   * Flags the NULLs among the slots that start in {@code [from, to)}, the first of which is given.
   */
  void markNulls(int from, int to, ColumnVector vector, int firstSlot) {
    boolean[] isNull = vector.isNull;
    int slot = firstSlot;
    long any = 0;
    for (int word = from >>> 6; word << 6 < to; word++) {
      long starts = starts(word) & range(word, from, to);
      long nulls = starts & ~defined[word];
      any |= nulls;
      for (; nulls != 0; nulls &= nulls - 1) {
        isNull[slot + countBelowLowest(starts, nulls)] = true;
      }
      slot += Long.bitCount(starts);
    }
    vector.noNulls &= any == 0;
  }

  /** How many of a mask's bits are set in {@code [from, to)}. */
  static int countSet(long[] mask, int from, int to) {
    return count(mask, NONE, from, to);
  }

  /** The clear bit of a mask that has this many before it in {@code [from, to)}, or {@code to}. */
  static int findClear(long[] mask, int from, int to, int before) {
    int toPass = before;
    for (int word = from >>> 6; word << 6 < to; word++) {
      long clear = ~mask[word] & range(word, from, to);
      if (Long.bitCount(clear) > toPass) {
        return (word << 6) + select(clear, toPass);
      }
      toPass -= Long.bitCount(clear);
    }
    return to;
  }

  /** The set bit that has this many below it. There must be one. */
  static int select(long bits, int below) {
    if (bits == -1) {
      return below;
    }
    int bit = 0;
    for (int half = 32; half > 0; half >>>= 1) {
      int reached = Long.bitCount(bits & ~(-1L << bit + half)) - below - 1 >> 31;
      bit += half & reached;
    }
    return bit;
  }

  /** The bits of a word that stand for entries in {@code [from, to)}, which it must overlap. */
  static long range(int word, int from, int to) {
    int first = word << 6;
    long mask = from > first ? -1L << from : -1L;
    return to - first < Long.SIZE ? mask & ~(-1L << to) : mask;
  }

  /** How many of the bits lie below the lowest bit of the other word. */
  static int countBelowLowest(long bits, long other) {
    return Long.bitCount(bits & ~other & (other - 1));
  }
}
