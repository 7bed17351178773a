package dev.inlay.internal.parquet.decode;

/**
 * Turns runs of levels into one stream of bit-packed levels.
 *
 * <p>Scattered NULLs make runs of about 20 levels, whose kinds and lengths no CPU can predict. So
 * both kinds go through the same instructions, which always write enough for a usual run.
 */
final class LevelRuns extends RleDecoder {
  /** How many bytes past the last level a read may overwrite. */
  static final int OVERRUN = 24;

  /** The most whole bytes of whole levels that fit a word at any shift. */
  private final int stepBytes;

  private final int stepLevels;

  /** The level 1, again and again. */
  private final long ones;

  private final int max;

  private int counted;

  LevelRuns(int levelWidth, int max) {
    this.max = max;
    int bytesOfWholeLevels = Math.max(1, levelWidth >>> Integer.numberOfTrailingZeros(levelWidth));
    stepBytes = 7 - 7 % bytesOfWholeLevels;
    stepLevels = 8 * stepBytes / Math.max(1, levelWidth);
    ones = ones(levelWidth);
  }

  /** Skips the next levels and returns theirs if one repeated run holds them all; otherwise -1. */
  int skipIfUniform(int count) {
    while (leftInRun == 0) {
      nextRun();
    }
    if (repeated == PACKED || leftInRun < count) {
      return -1;
    }
    leftInRun -= count;
    return repeated;
  }

  /** How many of the levels that {@link #pass} last passed were the one that it counted. */
  int counted() {
    return counted;
  }

  /**
   * Passes levels without unpacking them, and counts those equal to one. It may stop a little short
   * of the most that it may count. It refuses a level that is too high, as a read does.
   *
   * @return how many it passed
   */
  int pass(int most, int level, int mostCounted) {
    int left = most;
    counted = 0;
    while (left > 0) {
      if (leftInRun == 0) {
        nextRun();
      }
      int wanted = Math.min(leftInRun, left);
      int step;
      if (repeated == PACKED) {
        step = passPacked(wanted, level, mostCounted);
      } else if (repeated > max) {
        throw Levels.tooHigh();
      } else {
        step = repeated == level ? Math.min(wanted, mostCounted - counted) : wanted;
        counted += repeated == level ? step : 0;
      }
      advance(step);
      left -= step;
      if (step < wanted) {
        break;
      }
    }
    return most - left;
  }

  private int passPacked(int most, int level, int mostCounted) {
    byte[] in = bytes;
    long highBits = ones << width - 1 & ~(-1L << 8 * stepBytes);
    long lowBits = (ones << width - 1) - ones;
    long pattern = level * ones;
    // The maximum has its high bit set. This carries the low bits of any higher level into that
    // bit.
    long headroom = ((1L << width) - 1 - max) * ones;
    long tooHigh = 0;
    int shift = (int) bit & 7;
    int total = counted;
    int left = most;
    for (int at = (int) (bit >>> 3); left > 0; at += stepBytes) {
      long levels = Memory.getLong(in, at) >>> shift;
      long wanted = left < stepLevels ? highBits & ~(-1L << left * width) : highBits;
      tooHigh |= ((levels & lowBits) + headroom) & levels & wanted;
      int more = Long.bitCount(zeros(levels ^ pattern, lowBits) & wanted);
      if (more > mostCounted - total) {
        break;
      }
      total += more;
      left -= stepLevels;
    }
    if (tooHigh != 0) {
      throw Levels.tooHigh();
    }
    counted = total;
    return most - Math.max(0, left);
  }

  /** Packs the next levels from bit 0 of the array. */
  void read(byte[] out, int count) {
    int goal = count * width;
    for (int at = 0; at < goal; ) {
      if (leftInRun == 0) {
        nextRun();
      }
      int step = (long) leftInRun * width <= goal - at ? leftInRun : (goal - at) / width;
      if (repeated == PACKED) {
        append(out, at, step * width, (int) (bit >>> 3), (int) bit & 7, -1, 0);
      } else {
        append(out, at, step * width, 0, 0, 0, repeated);
      }
      advance(step);
      at += step * width;
      if (leftInRun == 0) {
        at = readShortRuns(out, at, goal);
      }
    }
  }

  /**
   * Packs runs for as long as they are valid, fit the goal and have a header of one or two bytes.
   */
  private int readShortRuns(byte[] out, int from, int goal) {
    byte[] in = bytes;
    int w = width;
    int limit = end;
    int next = position;
    int at = from;
    while (true) {
      int word = Memory.getInt(in, next);
      int header = word & 0x7f;
      int body = next + 1;
      if ((word & 0x80) != 0) {
        word >>= 8;
        header |= (word & 0x7f) << 7;
        body++;
      }
      int packed = -(header & 1);
      int units = (header >>> 1) * w;
      int bits = units << (packed & 3);
      int after = body + 1 + (units - 1 & packed);
      int level = word >>> 8 & 0xff & ~packed;
      if ((word << 24 | goal - at - bits | limit - after | -(level >>> w)) < 0) {
        position = next;
        return at;
      }
      append(out, at, bits, body, 0, packed, level);
      at += bits;
      next = after;
    }
  }

  /**
   * Writes at least this many bits.
   *
   * @param packed -1 to copy from the input's byte and bit, or 0 to repeat the level
   */
  private void append(
      byte[] out, int at, int bits, int fromByte, int fromBit, int packed, int level) {
    byte[] in = bytes;
    int step = stepBytes;
    int shift = at & 7;
    long earlier = ~(-1L << shift);
    long pattern = level * ones;
    int from = fromByte;
    int to = at >>> 3;
    long word = (Memory.getLong(in, from) >>> fromBit & packed | pattern) << shift;
    Memory.putLong(out, to, word | out[to] & earlier);
    int left = bits - 8 * step;
    do {
      long carry = word >>> 8 * step & earlier;
      from += step & packed;
      to += step;
      word = (Memory.getLong(in, from) >>> fromBit & packed | pattern) << shift;
      Memory.putLong(out, to, word | carry);
      left -= 8 * step;
    } while (left > 0);
  }
}
