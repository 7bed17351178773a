package dev.inlay.internal.parquet.decode;

import java.util.Arrays;

/**
 * A run of non-null values, one word each: a dictionary, or a piece of a page.
 *
 * <p>A word is an integer, the bits of a double, or a {@link #slice} of {@link #bytes}. The slices
 * of a run ascend, unless they were looked up in a dictionary. A timestamp is a word of
 * milliseconds and an entry in {@link #nanos}.
 */
public final class Values {
  public long[] words = {};
  public int[] nanos = {};
  public byte[] bytes = {};

  /** Holds bytes that a conversion makes. */
  public final ByteSink converted = new ByteSink();

  /** Makes room for this many words, and drops the old ones. */
  public void reserve(int count) {
    if (words.length < count) {
      words = new long[count];
    }
  }

  public int[] reserveNanos() {
    if (nanos.length < words.length) {
      nanos = new int[words.length];
    }
    return nanos;
  }

  /** Some of these values, which share their bytes. */
  public Values copyOfRange(int from, int to) {
    Values part = new Values();
    part.words = Arrays.copyOfRange(words, from, to);
    part.nanos = nanos.length == 0 ? nanos : Arrays.copyOfRange(nanos, from, to);
    part.bytes = bytes;
    return part;
  }

  public static long slice(int start, int length) {
    return (long) start << Integer.SIZE | length;
  }

  public static int start(long slice) {
    return (int) (slice >>> Integer.SIZE);
  }

  public static int length(long slice) {
    return (int) slice;
  }
}
