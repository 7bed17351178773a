package dev.inlay.internal.type;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Single primitive values as Java objects, and their text.
 *
 * <p>Integers are {@link Long}; FLOAT is {@link Float}; the others are {@link Boolean}, {@link
 * Double}, {@link BigDecimal}, {@link String}, {@code byte[]}, {@link LocalDate} and {@link
 * LocalDateTime}.
 */
public final class Scalars {
  private static final Pattern DECIMAL =
      Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d{1,3})?");
  private static final Pattern BEFORE_TIME = Pattern.compile("T(?=\\d)");
  private static final Pattern NOT_FINITE = Pattern.compile("NaN|[+-]?Infinity");

  private static final DateTimeFormatter DATE =
      new DateTimeFormatterBuilder()
          .appendValue(ChronoField.YEAR, 4, 9, SignStyle.NORMAL)
          .appendPattern("-MM-dd")
          .toFormatter(Locale.ROOT);
  private static final DateTimeFormatter TIME =
      new DateTimeFormatterBuilder()
          .appendPattern("HH:mm:ss")
          .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
          .toFormatter(Locale.ROOT);

  /** A date with an optional time and zone, as people and writers spell them. */
  private static final DateTimeFormatter WRITTEN =
      new DateTimeFormatterBuilder()
          .appendValue(ChronoField.YEAR, 4, 6, SignStyle.NORMAL)
          .appendPattern("-M-d[ H:m[:s")
          .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
          .appendPattern("][[ ]XXXXX][[ ]XXXX][[ ]X][ VV]]")
          .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private Scalars() {}

  /** The value that the text spells, or null if it is not exactly a value of the type. */
  public static @Nullable Object parse(String text, DataType type) {
    try {
      return parseOrThrow(text, type);
    } catch (ArithmeticException | DateTimeException | NumberFormatException misfit) {
      return null;
    }
  }

  private static @Nullable Object parseOrThrow(String text, DataType type) {
    switch (type.kind()) {
      case BOOLEAN:
        return text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")
            ? Boolean.valueOf(text)
            : null;
      case TINYINT:
      case SMALLINT:
      case INT:
      case BIGINT:
        long whole = decimal(text).longValueExact();
        return whole >= ~type.maxValue() && whole <= type.maxValue() ? whole : null;
      case FLOAT:
      case DOUBLE:
        return floating(text, type.kind());
      case DECIMAL:
        BigDecimal number = decimal(text).setScale(type.scale(), RoundingMode.UNNECESSARY);
        return number.signum() == 0 || number.precision() <= type.precision() ? number : null;
      case STRING:
        return text;
      case CHAR:
      case VARCHAR:
        String kept = type.kind() == Kind.CHAR ? stripPadding(text) : text;
        return kept.codePointCount(0, kept.length()) <= type.precision() ? kept : null;
      case BINARY:
        return text.getBytes(UTF_8);
      case DATE:
        LocalDateTime midnight = LocalDateTime.from(written(text));
        return midnight.toLocalTime().equals(LocalTime.MIDNIGHT) ? midnight.toLocalDate() : null;
      case TIMESTAMP:
        return timestamp(text);
      default:
        return null;
    }
  }

  /** The number that the text spells in ASCII digits, or null. */
  public static @Nullable BigDecimal parseNumber(String text) {
    return DECIMAL.matcher(text).matches() ? new BigDecimal(text) : null;
  }

  private static BigDecimal decimal(String text) {
    return Optional.ofNullable(parseNumber(text)).orElseThrow(NumberFormatException::new);
  }

  private static @Nullable Object floating(String text, Kind kind) {
    boolean finite = DECIMAL.matcher(text).matches();
    if (!finite && !NOT_FINITE.matcher(text).matches()) {
      return null;
    }
    Number value =
        kind == Kind.FLOAT ? (Number) Float.valueOf(text) : (Number) Double.valueOf(text);
    return finite && Double.isInfinite(value.doubleValue()) ? null : value;
  }

  /**
   * A time with a zone is an instant. Like the instants in files, it is shown in the JVM's zone.
   */
  private static LocalDateTime timestamp(String text) {
    TemporalAccessor time = written(text);
    return time.query(TemporalQueries.zone()) == null
        ? LocalDateTime.from(time)
        : ZonedDateTime.from(time).withZoneSameInstant(ZoneId.systemDefault()).toLocalDateTime();
  }

  private static TemporalAccessor written(String text) {
    return WRITTEN.parse(BEFORE_TIME.matcher(text).replaceFirst(" "));
  }

  /** The text without the trailing spaces that CHAR ignores. */
  public static String stripPadding(String text) {
    int end = text.length();
    while (end > 0 && text.charAt(end - 1) == ' ') {
      end--;
    }
    return text.substring(0, end);
  }

  /** The value as Hive casts it to a string. Fractions have no trailing zeros. */
  public static String format(Object value) {
    if (value instanceof LocalDate) {
      // For years of four digits the two agree, and a formatter is far slower.
      LocalDate date = (LocalDate) value;
      return date.getYear() >= 1000 && date.getYear() <= 9999 ? date.toString() : DATE.format(date);
    }
    if (value instanceof LocalTime) {
      return TIME.format((LocalTime) value);
    }
    if (value instanceof LocalDateTime) {
      return format(((LocalDateTime) value).toLocalDate())
          + " "
          + TIME.format((LocalDateTime) value);
    }
    if (value instanceof BigDecimal) {
      return ((BigDecimal) value).stripTrailingZeros().toPlainString();
    }
    return value instanceof byte[] ? new String((byte[]) value, UTF_8) : value.toString();
  }

  /** A timestamp from Hive's form: wall-clock milliseconds, and the whole fraction in nanos. */
  public static LocalDateTime timestamp(long millis, int nanos) {
    return LocalDateTime.ofEpochSecond(Math.floorDiv(millis, 1000L), nanos, ZoneOffset.UTC);
  }
}
