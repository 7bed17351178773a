package dev.inlay.internal.parquet.assemble;

import dev.inlay.internal.parquet.decode.Memory;
import dev.inlay.internal.parquet.decode.Scratch;
import java.util.Arrays;

/** Finds the slot of each value, and flags the NULL slots. */
final class Placement {
  /** With more entries than this for each value, it is quicker to visit only the values. */
  private static final int SPARSE = 8;

  private static final long EVERY_CHAR = 0x0001000100010001L;

  /** A byte's bits as ternary digits. */
  private static final char[] TERNARY = new char[256];

  /**
   * Which of eight entries' slots have a value. The index has a ternary digit for each entry: 0 for
   * no slot, 1 for a NULL and 2 for a value.
   */
  private static final byte[] FILLED = new byte[6561];

  /** For each byte of {@link #FILLED}: where its bits are, as eight chars, and its NULL flags. */
  private static final long[] LAYOUTS = new long[3 * 256];

  static {
    for (int index = 1; index < FILLED.length; index++) {
      int digit = index % 3;
      FILLED[index] = (byte) (digit == 0 ? FILLED[index / 3] : FILLED[index / 3] << 1 | digit - 1);
    }
    for (int bits = 0; bits < 256; bits++) {
      TERNARY[bits] = (char) (3 * TERNARY[bits >>> 1] + (bits & 1));
      for (int bit = 0, rank = 0; bit < 8; bit++) {
        if ((bits >>> bit & 1) == 0) {
          LAYOUTS[3 * bits + 2] |= 1L << 8 * bit;
        } else {
          LAYOUTS[3 * bits + rank / 4] |= (long) bit << 16 * (rank % 4);
          rank++;
        }
      }
    }
  }

  private Placement() {}

  /** Fills the scratch's places and NULL flags for the entries {@code [from, to)}, from slot 0. */
  static void find(Slots slots, int from, int to, int valueCount, Scratch scratch) {
    if (valueCount < (to - from) / SPARSE) {
      findOneByOne(slots, from, to, scratch);
    } else {
      findByEights(slots, from, to, scratch);
    }
  }

  private static void findOneByOne(Slots slots, int from, int to, Scratch scratch) {
    Arrays.fill(scratch.nulls, 0, to - from, true);
    int slot = 0;
    int value = 0;
    for (int word = from >>> 6; word << 6 < to; word++) {
      long starts = slots.starts(word) & Slots.range(word, from, to);
      for (long values = starts & slots.defined(word); values != 0; values &= values - 1) {
        int place = slot + Slots.countBelowLowest(starts, values);
        scratch.places[value++] = (char) place;
        scratch.nulls[place] = false;
      }
      slot += Long.bitCount(starts);
    }
  }

  /** Has no branch on the data. */
  private static void findByEights(Slots slots, int from, int to, Scratch scratch) {
    char[] places = scratch.places;
    boolean[] nulls = scratch.nulls;
    int slot = 0;
    int value = 0;
    for (int word = from >>> 6; word << 6 < to; word++) {
      long starts = slots.starts(word) & Slots.range(word, from, to);
      long values = starts & slots.defined(word);
      for (int i = 0; i < 8; i++, starts >>>= 8, values >>>= 8) {
        int eight = (int) starts & 0xff;
        int filled = FILLED[TERNARY[eight] + TERNARY[(int) values & 0xff]] & 0xff;
        long first = slot * EVERY_CHAR;
        Memory.putChars(
            places, value, LAYOUTS[3 * filled] + first, LAYOUTS[3 * filled + 1] + first);
        Memory.putFlags(nulls, slot, LAYOUTS[3 * filled + 2]);
        slot += Integer.bitCount(eight);
        value += Integer.bitCount(filled);
      }
    }
  }
}
