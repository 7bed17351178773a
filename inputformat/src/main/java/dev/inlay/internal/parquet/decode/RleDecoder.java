package dev.inlay.internal.parquet.decode;

/** Walks the hybrid of repeated and bit-packed runs that stores levels and dictionary ids. */
abstract class RleDecoder extends Input {
  static final int PACKED = -1;

  int width;
  int leftInRun;

  /** The value of a repeated run, or {@link #PACKED}. */
  int repeated;

  /** The next value of a packed run, in bits from the start of the buffer. */
  long bit;

  final void start(Input data, int bitWidth) {
    if (bitWidth > Integer.SIZE) {
      throw DecodeException.corrupt("a page has a bit width of " + bitWidth);
    }
    set(data);
    width = bitWidth;
    leftInRun = 0;
  }

  final void nextRun() {
    long header = readVarint();
    int count = (int) Math.min(header >>> 1, Integer.MAX_VALUE);
    if ((header & 1) == 0) {
      int size = (width + 7) >>> 3;
      long value = Memory.getLong(bytes, take(size)) & ~(-1L << 8 * size);
      if (value >>> Math.min(width, 31) != 0) {
        throw DecodeException.corrupt("a run's value is wider than its page allows");
      }
      repeated = (int) value;
      leftInRun = count;
    } else {
      // Some writers cut the last group of eight short.
      long size = (long) count * width;
      long values = size <= remaining() ? 8L * count : 8L * remaining() / width;
      repeated = PACKED;
      leftInRun = (int) Math.min(values, Integer.MAX_VALUE);
      bit = 8L * take(Math.min(size, remaining()));
    }
  }

  /** Moves past some values of the current run. */
  final void advance(int count) {
    bit += (long) count * width;
    leftInRun -= count;
  }

  /** A word of packed values that are all 1. */
  static long ones(int width) {
    long word = 0;
    for (int at = 0; width > 0 && at < Long.SIZE; at += width) {
      word |= 1L << at;
    }
    return word;
  }

  /**
   * Sets the high bit of each packed value that is 0. Other bits mean nothing. Takes the mask of
   * all but the high bits.
   */
  static long zeros(long packed, long lowBits) {
    // Adding carries any low bit of a value into its high one.
    return ~((packed & lowBits) + lowBits | packed);
  }
}
