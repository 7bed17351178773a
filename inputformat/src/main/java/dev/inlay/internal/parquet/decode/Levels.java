package dev.inlay.internal.parquet.decode;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A window over a column's repetition or definition levels, held as bit masks.
 *
 * <p>Nested assembly only ever asks whether a level reaches some threshold. So each threshold that
 * is asked for gets a mask with one bit per entry, and 64 entries are compared at once.
 *
 * <pre>
 * levels      3 3 0 2 1
 * atLeast(2)  1 1 0 1 0    (entry 0 is bit 0 of word 0)
 * </pre>
 */
public final class Levels {
  /** The most entries in a window. */
  public static final int WINDOW = 4096;

  public static final int WORDS = WINDOW / Long.SIZE;

  private static final int MIXED = -1;
  private static final long[] ALL = filled(-1);
  private static final long[] NONE = filled(0);

  private final int max;
  private final int width;
  private final Scratch scratch;
  private final long[] @Nullable [] masks;
  private final LevelRuns runs;
  private boolean bitPacked;
  private long nextBit;

  /** The level of every entry in the window, or {@link #MIXED}. */
  private int uniform = MIXED;

  private int counted;

  public Levels(int max, Scratch scratch) {
    this.max = max;
    this.width = Integer.SIZE - Integer.numberOfLeadingZeros(max);
    this.scratch = scratch;
    this.runs = new LevelRuns(width, max);
    this.masks = new long[max + 1][];
  }

  /**
   * The mask of entries at or above a level, which {@link #read} keeps current. Ask before the
   * first read. Bits past the window's last entry mean nothing.
   */
  public long[] atLeast(int level) {
    if (level == 0 || level > max) {
      return level == 0 ? ALL : NONE;
    }
    long[] mask = masks[level];
    if (mask == null) {
      mask = new long[WORDS];
      masks[level] = mask;
    }
    return mask;
  }

  public int max() {
    return max;
  }

  /** Starts on a page's run-length encoded levels. */
  public void start(Input data) {
    bitPacked = false;
    runs.start(data, width);
  }

  /** Starts on levels in the deprecated BIT_PACKED encoding, and takes them off the page. */
  public void startBitPacked(Input page, int count) {
    bitPacked = true;
    page.split(((long) count * width + 7) / 8, runs);
    nextBit = 8L * runs.position;
  }

  /** Whether every entry of the window is known to have the highest level. */
  public boolean allAtMax() {
    return max == 0 || uniform == max;
  }

  /** Whether {@link #pass} can be used on this page. */
  public boolean canPass() {
    return !bitPacked;
  }

  /**
   * Passes up to the most entries without making a window of them, and no more than {@code
   * mostCounted} of those that have one level. Returns how many it passed.
   */
  public int pass(int most, int level, int mostCounted) {
    int passed = max == 0 ? Math.min(most, mostCounted) : runs.pass(most, level, mostCounted);
    counted = max == 0 ? passed : runs.counted();
    return passed;
  }

  /**
   * Counts the rows in a page's repetition levels, none of which has been read, and leaves them
   * unread. Returns -1 if the first continues a row, or if they cannot be passed.
   */
  public int countRows(int entries) {
    if (max == 0 || entries == 0) {
      return entries;
    }
    if (bitPacked) {
      return -1;
    }
    int start = runs.position;
    runs.pass(1, 0, 1);
    boolean startsRow = runs.counted() == 1;
    runs.pass(entries - 1, 0, entries);
    runs.position = start;
    runs.leftInRun = 0;
    return startsRow ? 1 + runs.counted() : -1;
  }

  /** How many of the entries last passed had the level. */
  public int counted() {
    return counted;
  }

  /** Moves the window to the page's next entries. */
  public void read(int count) {
    if (max == 0) {
      return;
    }
    int level = bitPacked ? MIXED : runs.skipIfUniform(count);
    if (level > max) {
      throw tooHigh();
    }
    if (level == MIXED) {
      readMixed(count);
    } else if (level != uniform) {
      for (int threshold = 1; threshold <= max; threshold++) {
        if (masks[threshold] != null) {
          Arrays.fill(masks[threshold], threshold <= level ? -1L : 0L);
        }
      }
    }
    uniform = level;
  }

  private void readMixed(int count) {
    byte[] levels = scratch.levels;
    if (bitPacked) {
      repackHighBitFirst(levels, count);
    } else {
      runs.read(levels, count);
    }
    int words = (count + Long.SIZE - 1) / Long.SIZE;

    for (int bit = 0; bit < width; bit++) {
      BitPlanes.slice(levels, width, bit, scratch.planes[bit], words);
    }
    for (int threshold = 1; threshold <= max; threshold++) {
      long[] mask = masks[threshold];
      if (mask != null) {
        compare(threshold, mask, words);
      }
    }
    if (max + 1 < 1 << width) {
      compare(max + 1, scratch.tooHigh, words);
      scratch.tooHigh[words - 1] &= -1L >>> -count;
      long any = 0;
      for (int word = 0; word < words; word++) {
        any |= scratch.tooHigh[word];
      }
      if (any != 0) {
        throw tooHigh();
      }
    }
  }

  /** Compares every level with the threshold, from the lowest bit that matters to the highest. */
  private void compare(int threshold, long[] mask, int words) {
    int lowest = Integer.numberOfTrailingZeros(threshold);
    System.arraycopy(scratch.planes[lowest], 0, mask, 0, words);
    for (int bit = lowest + 1; bit < width; bit++) {
      long[] plane = scratch.planes[bit];
      if ((threshold >>> bit & 1) == 1) {
        for (int word = 0; word < words; word++) {
          mask[word] &= plane[word];
        }
      } else {
        for (int word = 0; word < words; word++) {
          mask[word] |= plane[word];
        }
      }
    }
  }

  private void repackHighBitFirst(byte[] levels, int count) {
    Arrays.fill(levels, (byte) 0);
    for (int at = 0; at < count * width; at += width, nextBit += width) {
      long bits = Long.reverseBytes(Memory.getLong(runs.bytes, (int) (nextBit >>> 3)));
      long level = bits << (nextBit & 7) >>> (Long.SIZE - width);
      Memory.putLong(levels, at >>> 3, Memory.getLong(levels, at >>> 3) | level << (at & 7));
    }
  }

  static DecodeException tooHigh() {
    return DecodeException.corrupt("a level is higher than the schema allows");
  }

  private static long[] filled(long word) {
    long[] mask = new long[WORDS];
    Arrays.fill(mask, word);
    return mask;
  }
}
