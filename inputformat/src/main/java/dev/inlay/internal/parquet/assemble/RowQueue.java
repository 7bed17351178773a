package dev.inlay.internal.parquet.assemble;

import java.util.Arrays;

/** The ascending ranges of a row group's rows that are still to be read. */
public final class RowQueue {
  private long[] starts = new long[16];
  private long[] ends = new long[16];
  private int size;

  /** The first range that has rows left, and the first of those rows. */
  private int head;

  private long headRow;
  private long rows;

  public void clear() {
    headRow = 0;
    size = 0;
    head = 0;
    rows = 0;
  }

  /** Adds the rows {@code [from, to)}, of which there must be one, after all earlier ones. */
  public void add(long from, long to) {
    if (rows == 0) {
      clear();
      headRow = from;
    }
    if (size == starts.length) {
      starts = Arrays.copyOf(starts, 2 * size);
      ends = Arrays.copyOf(ends, 2 * size);
    }
    if (size == 0 || ends[size - 1] != from) {
      starts[size++] = from;
    }
    ends[size - 1] = to;
    rows += to - from;
  }

  public long rows() {
    return rows;
  }

  /** The first row left or, if there is none, the one after the last that was removed. */
  public long nextRow() {
    return headRow;
  }

  /** How many rows follow one another from {@link #nextRow}. */
  public long nextRun() {
    return ends[head] - headRow;
  }

  public void remove(long count) {
    rows -= count;
    long left = count;
    while (left >= nextRun() && head + 1 < size) {
      left -= nextRun();
      headRow = starts[++head];
    }
    headRow += left;
  }

  int head() {
    return head;
  }

  long start(int range) {
    return range == head ? headRow : starts[range];
  }

  long end(int range) {
    return ends[range];
  }
}
