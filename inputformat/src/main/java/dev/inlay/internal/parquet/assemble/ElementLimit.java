package dev.inlay.internal.parquet.assemble;

import dev.inlay.internal.parquet.decode.Levels;

/** Finds where the first elements of each of a column's lists at one depth end. */
final class ElementLimit {
  private final long[] inList;
  private final long[] inElement;
  private final int limit;

  /** How many more elements the current list may start, or -1 once it is being skipped. */
  private int allowed;

  /** Takes the number of lists around those to cut. */
  ElementLimit(Levels repetition, int depth, int limit) {
    inList = repetition.atLeast(depth + 1);
    inElement = repetition.atLeast(depth + 2);
    this.limit = limit;
  }

  /** The first entry to skip, or {@code to}. */
  int keepUntil(int from, int to) {
    if ((inList[from >>> 6] >>> from & 1) == 0) {
      allowed = limit;
    } else if (allowed < 0) {
      return from;
    }
    for (int word = from >>> 6; word << 6 < to; word++) {
      long lists = ~inList[word] & Slots.range(word, from, to);
      long elements = ~inElement[word] & Slots.range(word, from, to);
      while (true) {
        long current = elements & Long.lowestOneBit(lists) - 1;
        if (Long.bitCount(current) > allowed) {
          int cut = Slots.select(current, allowed);
          allowed = -1;
          return (word << 6) + cut;
        }
        allowed -= Long.bitCount(current);
        if (lists == 0) {
          break;
        }
        // A list that ends in the word that it starts in is within a limit of 64.
        long start = limit < Long.SIZE ? Long.lowestOneBit(lists) : Long.highestOneBit(lists);
        elements &= -start;
        lists &= -start << 1;
        allowed = limit;
      }
    }
    return to;
  }

  /** Where the next list starts, or {@code to}. */
  int nextList(int from, int to) {
    return Slots.findClear(inList, from, to, 0);
  }
}
