package dev.inlay.internal.vector;

import dev.inlay.internal.parquet.decode.Memory;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;

/** Searches strings eight bytes at a time. */
public final class ByteSearch {
  private static final long ONES = 0x0101010101010101L;
  private static final long SIGNS = 0x8080808080808080L;

  private ByteSearch() {}

  /** Where the byte first is in the range, or else the range's end. */
  public static int find(byte[] text, int from, int to, byte sought) {
    int at = from;
    for (; at < to && at + Long.BYTES <= text.length; at += Long.BYTES) {
      long differences = Memory.getLong(text, at) ^ ((sought & 0xff) * ONES);
      long zeros = (differences - ONES) & ~differences & SIGNS;
      if (zeros != 0) {
        return Math.min(to, at + Long.numberOfTrailingZeros(zeros) / Byte.SIZE);
      }
    }
    while (at < to && text[at] != sought) {
      at++;
    }
    return Math.min(at, to);
  }

  /** Where some bytes, at least one, first are in the range, or else the range's end. */
  public static int find(byte[] text, int from, int to, byte[] sought, int start, int length) {
    int pastLast = to - length + 1;
    for (int at = from; (at = find(text, at, pastLast, sought[start])) < pastLast; at++) {
      if (length == 1 || equal(text, at, sought, start, length)) {
        return at;
      }
    }
    return to;
  }

  /** Whether two ranges of one length hold the same bytes. */
  public static boolean equal(
      byte[] left, int leftStart, byte[] right, int rightStart, int length) {
    int room = Math.min(left.length - leftStart, right.length - rightStart);
    int at = 0;
    for (; at < length && at + Long.BYTES <= room; at += Long.BYTES) {
      long differences =
          Memory.getLong(left, leftStart + at) ^ Memory.getLong(right, rightStart + at);
      if ((differences & firstBytes(length - at)) != 0) {
        return false;
      }
    }
    while (at < length && left[leftStart + at] == right[rightStart + at]) {
      at++;
    }
    return at >= length;
  }

  /** A mask of the first bytes of a word: at least one, and all if there are more than eight. */
  private static long firstBytes(int count) {
    return -1L >>> (Byte.SIZE * Math.max(0, Long.BYTES - count));
  }

  /** Whether a string has a byte that is not ASCII, or is below the given one. */
  public static boolean hasByteBelow(int least, View strings, int position) {
    BytesColumnVector vector = (BytesColumnVector) strings.base;
    int slot = strings.slots[position];
    byte[] text = vector.vector[slot];
    int at = vector.start[slot];
    int end = at + vector.length[slot];
    long signs = 0;
    for (; at < end && at + Long.BYTES <= text.length; at += Long.BYTES) {
      long word = Memory.getLong(text, at);
      signs |= (word | (word - least * ONES)) & firstBytes(end - at);
    }
    for (; at < end; at++) {
      signs |= text[at] - least;
    }
    return (signs & SIGNS) != 0;
  }
}
