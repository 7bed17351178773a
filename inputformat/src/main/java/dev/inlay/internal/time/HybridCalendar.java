package dev.inlay.internal.time;

import java.time.LocalDate;

/** The calendar of {@code java.sql}: Julian until 1582-10-04, Gregorian from the next day. */
public final class HybridCalendar {
  private static final long GREGORIAN_START = LocalDate.of(1582, 10, 15).toEpochDay();

  /** Days from 1 March of the Julian year 0 to 1970-01-01. */
  private static final long DAYS_TO_EPOCH = 719_470;

  private static final long DAYS_IN_FOUR_YEARS = 1461;

  private HybridCalendar() {}

  /**
   * The proleptic Gregorian day with the year, month and day of the given hybrid one. A leap day
   * that only the Julian calendar has becomes 1 March.
   */
  public static long toProleptic(long epochDay) {
    if (epochDay >= GREGORIAN_START) {
      return epochDay;
    }
    // Years are counted from March, so that a leap day is the last of its year.
    long days = epochDay + DAYS_TO_EPOCH;
    long year = Math.floorDiv(4 * days + 3, DAYS_IN_FOUR_YEARS);
    long dayOfYear = days - Math.floorDiv(year * DAYS_IN_FOUR_YEARS, 4L);
    return LocalDate.of(Math.toIntExact(year), 3, 1).toEpochDay() + dayOfYear;
  }

  static long secondToProleptic(long epochSecond) {
    long day = Math.floorDiv(epochSecond, WallClock.SECONDS_PER_DAY);
    return epochSecond + (toProleptic(day) - day) * WallClock.SECONDS_PER_DAY;
  }
}
