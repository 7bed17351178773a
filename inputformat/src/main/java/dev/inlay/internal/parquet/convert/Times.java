package dev.inlay.internal.parquet.convert;

import dev.inlay.internal.parquet.decode.Memory;
import dev.inlay.internal.parquet.decode.Values;
import dev.inlay.internal.time.HybridCalendar;
import dev.inlay.internal.time.WallClock;
import java.time.LocalTime;

/** Conversions of dates, times and timestamps. */
final class Times {
  private static final long NANOS_PER_SECOND = 1_000_000_000;
  private static final long MICROS_PER_SECOND = 1_000_000;
  private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;
  private static final long MIN_SECOND_IN_MICROS = Long.MIN_VALUE / MICROS_PER_SECOND - 1;

  static final Conversion FROM_HYBRID_DAYS =
      (values, count) -> {
        long[] words = values.words;
        for (int i = 0; i < count; i++) {
          words[i] = Math.toIntExact(HybridCalendar.toProleptic(words[i]));
        }
      };

  private Times() {}

  static Conversion fromInt64(long unitsPerSecond, WallClock clock) {
    int nanosPerUnit = (int) (NANOS_PER_SECOND / unitsPerSecond);
    return (values, count) -> {
      long[] words = values.words;
      int[] nanos = values.reserveNanos();
      for (int i = 0; i < count; i++) {
        long second = wholeSeconds(words[i], unitsPerSecond);
        nanos[i] = (int) (words[i] - second * unitsPerSecond) * nanosPerUnit;
        words[i] = millis(clock.toWallClock(second), nanos[i]);
      }
    };
  }

  /** Division by a constant is several times faster than by a variable. */
  private static long wholeSeconds(long units, long unitsPerSecond) {
    if (unitsPerSecond == MICROS_PER_SECOND) {
      return Math.floorDiv(units, MICROS_PER_SECOND);
    }
    return unitsPerSecond == NANOS_PER_SECOND
        ? Math.floorDiv(units, NANOS_PER_SECOND)
        : Math.floorDiv(units, 1000L);
  }

  /** INT96 is eight bytes of nanoseconds into the day, then a Julian day number. */
  static Conversion fromInt96(WallClock clock, boolean bySpark) {
    return (values, count) -> {
      long[] words = values.words;
      int[] nanos = values.reserveNanos();
      for (int i = 0; i < count; i++) {
        int at = Values.start(words[i]);
        long nanoOfDay = Memory.getLong(values.bytes, at);
        long day = Memory.getInt(values.bytes, at + Long.BYTES) - JULIAN_DAY_OF_EPOCH;
        long secondOfDay = Math.floorDiv(nanoOfDay, NANOS_PER_SECOND);
        long second = day * WallClock.SECONDS_PER_DAY + secondOfDay;
        nanos[i] = (int) (nanoOfDay - secondOfDay * NANOS_PER_SECOND);
        if (bySpark && second < MIN_SECOND_IN_MICROS) {
          // No time of Spark's is this early: its sum in microseconds overflowed, and wraps back.
          long micros = second * MICROS_PER_SECOND + nanos[i] / 1000;
          second = Math.floorDiv(micros, MICROS_PER_SECOND);
          nanos[i] = (int) (micros - second * MICROS_PER_SECOND) * 1000;
        }
        words[i] = millis(clock.toWallClock(second), nanos[i]);
      }
    };
  }

  private static long millis(long second, int nanos) {
    return Math.addExact(Math.multiplyExact(second, 1000L), nanos / 1_000_000);
  }

  static Object timeOfDay(long units, long unitsPerSecond) {
    long unitsPerDay = WallClock.SECONDS_PER_DAY * unitsPerSecond;
    // A writer that moves a time to UTC can leave it up to a day before or after its own day.
    if (units < -unitsPerDay || units >= 2 * unitsPerDay) {
      throw new ArithmeticException();
    }
    // PostgreSQL and DuckDB have a time for the end of the day.
    return units == unitsPerDay
        ? "24:00:00"
        : LocalTime.ofNanoOfDay(
            Math.floorMod(units, unitsPerDay) * (NANOS_PER_SECOND / unitsPerSecond));
  }
}
