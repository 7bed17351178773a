package dev.inlay.internal.time;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.Arrays;
import java.util.TimeZone;

/**
 * Turns a stored instant into the wall-clock time that its writer meant. Both are seconds since
 * 1970. Not thread-safe: it remembers the last zone offset.
 */
public final class WallClock {
  public static final long SECONDS_PER_DAY = 86_400;

  /** From 1900-01-02 on, {@code java.util.TimeZone} and {@code java.time} agree. */
  private static final long MODERN = LocalDate.of(1900, 1, 2).toEpochDay() * SECONDS_PER_DAY;

  private static final int DAYS_REMEMBERED = 1024;

  /** How a writer stored times before 1900. */
  enum History {
    /** As the format specifies. */
    PROLEPTIC,
    /** Shifted to UTC by {@code java.time}, then given the hybrid calendar's day number. */
    HYBRID_DAY_NUMBERS,
    /** As {@code java.sql.Timestamp}: the hybrid calendar, and no local mean time. */
    JAVA_SQL
  }

  private final History history;
  private final ZoneId writerZone;
  private final TimeZone writerOffsets;
  private final ZoneRules shownIn;

  /** Days on which the offset does not change, and that offset; empty for a fixed zone. */
  private final long[] days;

  private final int[] offsets;
  private final int fixedOffset;

  WallClock(History history, ZoneId writerZone, ZoneId shownZone) {
    this.history = history;
    this.writerZone = writerZone;
    writerOffsets = TimeZone.getTimeZone(writerZone);
    shownIn = shownZone.getRules();
    days = new long[shownIn.isFixedOffset() ? 0 : DAYS_REMEMBERED];
    Arrays.fill(days, Long.MIN_VALUE);
    offsets = new int[days.length];
    fixedOffset = shownIn.getOffset(Instant.EPOCH).getTotalSeconds();
  }

  public long toWallClock(long storedSecond) {
    if (storedSecond >= MODERN || history == History.PROLEPTIC) {
      return shift(storedSecond);
    }
    if (history == History.HYBRID_DAY_NUMBERS) {
      return shift(HybridCalendar.secondToProleptic(storedSecond));
    }
    long millis = Math.multiplyExact(storedSecond, 1000L);
    long written =
        HybridCalendar.secondToProleptic(storedSecond + writerOffsets.getOffset(millis) / 1000);
    return shift(
        LocalDateTime.ofEpochSecond(written, 0, ZoneOffset.UTC).atZone(writerZone).toEpochSecond());
  }

  private long shift(long second) {
    if (days.length == 0) {
      return second + fixedOffset;
    }
    long day = Math.floorDiv(second, SECONDS_PER_DAY);
    int slot = (int) day & (DAYS_REMEMBERED - 1);
    if (days[slot] != day) {
      int offset = offsetAt(day * SECONDS_PER_DAY);
      if (offset != offsetAt((day + 1) * SECONDS_PER_DAY - 1)) {
        return second + offsetAt(second);
      }
      days[slot] = day;
      offsets[slot] = offset;
    }
    return second + offsets[slot];
  }

  private int offsetAt(long second) {
    return shownIn.getOffset(Instant.ofEpochSecond(second)).getTotalSeconds();
  }
}
