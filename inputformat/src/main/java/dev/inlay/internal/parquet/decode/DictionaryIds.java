package dev.inlay.internal.parquet.decode;

import java.util.Arrays;

/** Decodes the ids of a dictionary-encoded page, and looks them up as it goes. */
public final class DictionaryIds extends RleDecoder {
  /** The most ids that {@link #find} takes. */
  public static final int MAX_SOUGHT = 4;

  public void start(Input data) {
    // A page of nulls may lack even the width.
    start(data, data.remaining() == 0 ? 0 : data.readByte());
  }

  public void skip(int count) {
    for (int left = count; left > 0; ) {
      if (leftInRun == 0) {
        nextRun();
      }
      int step = Math.min(leftInRun, left);
      advance(step);
      left -= step;
    }
  }

  /**
   * Fills the first words with the next ids' entries, which run from {@code first} to the table's
   * end.
   */
  public void lookUp(long[] table, int first, long[] out, int count) {
    try {
      for (int done = 0; done < count; ) {
        if (leftInRun == 0) {
          nextRun();
        }
        int step = Math.min(leftInRun, count - done);
        if (repeated == PACKED) {
          unpack(table, first, out, done, done + step);
        } else {
          Arrays.fill(out, done, done + step, table[first + repeated]);
        }
        advance(step);
        done += step;
      }
    } catch (ArrayIndexOutOfBoundsException e) {
      // The array's own check is the test of an id. A second one would double the time.
      throw pastTheEnd();
    }
  }

  /**
   * Writes the next ids, each plus one, and refuses one that is not in a dictionary of this size.
   */
  public void read(int size, int[] out, int first, int count) {
    int end = first + count;
    for (int done = first; done < end; ) {
      if (leftInRun == 0) {
        nextRun();
      }
      int step = Math.min(leftInRun, end - done);
      if (repeated == PACKED) {
        unpack(out, done, done + step);
      } else {
        Arrays.fill(out, done, done + step, repeated + 1);
      }
      advance(step);
      done += step;
    }
    int signs = 0;
    for (int i = first; i < end; i++) {
      signs |= (out[i] - 1) | (size - out[i]);
    }
    if (signs < 0) {
      throw pastTheEnd();
    }
  }

  /** A word read at any bit holds at least 57 bits. */
  private void unpack(int[] out, int from, int to) {
    int w = width;
    long mask = ~(-1L << w);
    long next = bit;
    int i = from;
    for (; w <= 14 && i + 4 <= to; i += 4, next += 4L * w) {
      long x = wordAt(next);
      out[i] = (int) (x & mask) + 1;
      out[i + 1] = (int) (x >>> w & mask) + 1;
      out[i + 2] = (int) (x >>> 2 * w & mask) + 1;
      out[i + 3] = (int) (x >>> 3 * w & mask) + 1;
    }
    for (; w <= 28 && i + 2 <= to; i += 2, next += 2L * w) {
      long x = wordAt(next);
      out[i] = (int) (x & mask) + 1;
      out[i + 1] = (int) (x >>> w & mask) + 1;
    }
    for (; i < to; i++, next += w) {
      out[i] = (int) idAt(next) + 1;
    }
  }

  /**
   * Like {@link #lookUp}, for only the ids at these ascending distances. It stops after the last.
   */
  public void pick(long[] table, int first, long[] out, int count, char[] distances) {
    for (int i = 0, passed = 0; i < count; passed = distances[i++] + 1) {
      skip(distances[i] - passed);
      while (leftInRun == 0) {
        nextRun();
      }
      out[i] = entry(table, first, repeated == PACKED ? idAt(bit) : repeated);
      advance(1);
    }
  }

  /**
   * Passes some ids, and returns how many are among those sought. It compares them while they are
   * packed, and refuses one that is not in the dictionary, as a look-up does.
   *
   * @param size the entries in the dictionary
   * @param sought up to {@link #MAX_SOUGHT} ascending ids
   * @param distances gets how many ids lie before each that is found
   * @param out gets each that is found
   */
  public int find(int size, int[] sought, int count, char[] distances, long[] out) {
    int w = Math.max(1, width);
    long ones = ones(w);
    long highBits = ones << w - 1;
    long lowBits = highBits - ones;
    int fitting = 0;
    while (fitting < sought.length && (long) sought[fitting] >>> w == 0) {
      fitting++;
    }
    if (size == 0) {
      throw pastTheEnd();
    }
    if (fitting == 0 && (long) size >>> width != 0) {
      skip(count);
      return 0;
    }
    // A loop over so few would take longer than seeking some twice. With none to seek, an id past
    // the end stands in for them.
    long a = (fitting > 0 ? sought[0] : size) * ones;
    long b = fitting > 1 ? sought[1] * ones : a;
    long c = fitting > 2 ? sought[2] * ones : a;
    long d = fitting > 3 ? sought[3] * ones : a;
    // Adding this to an id overflows its width only if the id is past the end.
    long headroom = Math.max(0, (1L << w) - size) * ones;
    long headroomLow = headroom & lowBits;
    long overflows = 0;
    int perWord = 57 / w;
    int found = 0;
    for (int done = 0; done < count; ) {
      if (leftInRun == 0) {
        nextRun();
      }
      int step = Math.min(leftInRun, count - done);
      for (int i = 0; i < step; i += perWord) {
        long ids =
            repeated != PACKED ? repeated * ones : width == 0 ? 0 : wordAt(bit + (long) i * w);
        long equal =
            zeros(ids ^ a, lowBits)
                | zeros(ids ^ b, lowBits)
                | zeros(ids ^ c, lowBits)
                | zeros(ids ^ d, lowBits);
        long wanted = highBits & ~(-1L << Math.min(perWord, step - i) * w);
        long carries = (ids & lowBits) + headroomLow;
        overflows |= ((ids & headroom) | ((ids | headroom) & carries)) & wanted;
        for (equal &= wanted; equal != 0; equal &= equal - 1) {
          int before = Long.bitCount(highBits & ~equal & equal - 1);
          distances[found] = (char) (done + i + before);
          out[found++] = ids >>> before * w & ~(-1L << w);
        }
      }
      advance(step);
      done += step;
    }
    if (overflows != 0) {
      throw pastTheEnd();
    }
    return found;
  }

  private static long entry(long[] table, int first, long id) {
    if (id >= table.length - first) {
      throw pastTheEnd();
    }
    return table[first + (int) id];
  }

  private static DecodeException pastTheEnd() {
    return DecodeException.corrupt("an id is past the end of the dictionary");
  }

  private long idAt(long firstBit) {
    return wordAt(firstBit) & ~(-1L << width);
  }

  private void unpack(long[] table, int first, long[] out, int from, int to) {
    int done = from;
    long next = bit;
    while (done < to) {
      if (to - done >= 8 && (next & 7) == 0 && width <= 28) {
        int end = done + (to - done & -8);
        if (width <= 15) {
          unpackNarrow((int) (next >>> 3), table, first, out, done, end);
        } else {
          unpackWide(next, table, first, out, done, end);
        }
        next += (long) (end - done) * width;
        done = end;
      } else {
        out[done++] = entry(table, first, idAt(next));
        next += width;
      }
    }
  }

  /** Four ids fit a word, and eight end with a byte. */
  private void unpackNarrow(int firstByte, long[] table, int first, long[] out, int from, int to) {
    byte[] in = bytes;
    int w = width;
    int mask = ~(-1 << w);
    for (int i = from, at = firstByte; i < to; i += 8, at += w) {
      long x = Memory.getLong(in, at);
      long y = Memory.getLong(in, at + (w >> 1)) >>> 4 * (w & 1);
      out[i] = table[first + ((int) x & mask)];
      out[i + 4] = table[first + ((int) y & mask)];
      x >>>= w;
      y >>>= w;
      out[i + 1] = table[first + ((int) x & mask)];
      out[i + 5] = table[first + ((int) y & mask)];
      x >>>= w;
      y >>>= w;
      out[i + 2] = table[first + ((int) x & mask)];
      out[i + 6] = table[first + ((int) y & mask)];
      out[i + 3] = table[first + ((int) (x >>> w) & mask)];
      out[i + 7] = table[first + ((int) (y >>> w) & mask)];
    }
  }

  /** A word read at any bit holds at least 57 bits, and so two ids. */
  private void unpackWide(long firstBit, long[] table, int first, long[] out, int from, int to) {
    int w = width;
    int mask = ~(-1 << w);
    long next = firstBit;
    for (int i = from; i < to; i += 2, next += 2L * w) {
      long x = wordAt(next);
      out[i] = table[first + ((int) x & mask)];
      out[i + 1] = table[first + ((int) (x >>> w) & mask)];
    }
  }

  private long wordAt(long firstBit) {
    return Memory.getLong(bytes, (int) (firstBit >>> 3)) >>> (firstBit & 7);
  }
}
