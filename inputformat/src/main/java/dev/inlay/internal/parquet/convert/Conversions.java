package dev.inlay.internal.parquet.convert;

import dev.inlay.internal.parquet.decode.Values;
import dev.inlay.internal.schema.StoredType;
import dev.inlay.internal.schema.StoredType.Meaning;
import dev.inlay.internal.time.TimeRules;
import dev.inlay.internal.type.Scalars;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.math.BigDecimal;
import java.time.LocalDate;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * Decides how a stored type is read as a table type. The table in docs/types.md lists the result.
 *
 * <p>Each table type has one form: a long for booleans, integers and dates; a double's bits; a
 * slice for text and binary; milliseconds and nanos for timestamps. A decimal has the table's
 * scale, and is an unscaled long up to 18 digits and a big-endian slice above that.
 */
public final class Conversions {
  private Conversions() {}

  /** The conversion, or null if there is none. */
  public static @Nullable Conversion between(StoredType stored, DataType type, TimeRules time) {
    Kind natural = stored.naturalType().kind();
    Kind kind = type.kind();
    Meaning meaning = stored.meaning();
    if (kind == Kind.BINARY) {
      return stored.isBinary() && meaning != Meaning.DECIMAL ? Conversion.NONE : null;
    }
    if (kind.isText()) {
      return toText(stored, time).then(Texts.limit(type));
    }
    if (kind.isInteger()
        && (meaning == Meaning.DATE || meaning == Meaning.TIME || meaning == Meaning.TIMESTAMP)) {
      return Numbers.within(type.maxValue(), ~type.maxValue());
    }
    if (kind == Kind.DATE && natural == Kind.INT) {
      return Conversion.NONE;
    }
    if (kind.isNumber() && natural.isFloating()) {
      return toNatural(stored, time).then(Numbers.fromFloating(natural, type));
    }
    if (kind.isNumber() && (natural.isNumber() || meaning == Meaning.DECIMAL)) {
      return fromExact(stored, type);
    }
    return kind == natural ? toNatural(stored, time) : null;
  }

  /** Integers and decimals, as any kind of number. */
  private static Conversion fromExact(StoredType stored, DataType type) {
    if (isUnsigned64(stored)) {
      return Decimals.toSlices(false).then(Decimals.fromSlices(DataType.MAX_PRECISION, 0, type));
    }
    if (stored.isBinary()) {
      return Decimals.fromSlices(stored.precision(), stored.scale(), type);
    }
    if (stored.meaning() == Meaning.DECIMAL || type.kind() == Kind.DECIMAL) {
      return unsigned32(stored).then(Decimals.fromLongs(stored.scale(), type));
    }
    long max =
        stored.physical() == Type.INT64 || stored.meaning() == Meaning.UNSIGNED
            ? Long.MAX_VALUE
            : Integer.MAX_VALUE;
    if (type.kind().isFloating()) {
      return unsigned32(stored).then(Numbers.toFloating(type.kind()));
    }
    return unsigned32(stored)
        .then(
            type.maxValue() >= max
                ? Conversion.NONE
                : Numbers.within(type.maxValue(), ~type.maxValue()));
  }

  private static boolean isUnsigned64(StoredType stored) {
    return stored.meaning() == Meaning.UNSIGNED && stored.physical() == Type.INT64;
  }

  private static Conversion unsigned32(StoredType stored) {
    return stored.meaning() == Meaning.UNSIGNED ? Numbers.UNSIGNED_32 : Conversion.NONE;
  }

  /** Floating-point numbers, booleans, dates and timestamps, in their own form. */
  private static Conversion toNatural(StoredType stored, TimeRules time) {
    if (stored.physical() == Type.INT96) {
      return Times.fromInt96(time.int96Clock(), time.isSpark());
    }
    switch (stored.meaning()) {
      case FLOAT16:
        return Numbers.FROM_FLOAT16;
      case DATE:
        return time.hasHybridDates() ? Times.FROM_HYBRID_DAYS : Conversion.NONE;
      case TIMESTAMP:
        return Times.fromInt64(stored.unitsPerSecond(), time.int64Clock(stored.isInstant()));
      default:
        return Conversion.NONE;
    }
  }

  private static Conversion toText(StoredType stored, TimeRules time) {
    if (stored.meaning() == Meaning.UUID) {
      return Texts.FROM_UUID;
    }
    if (stored.meaning() == Meaning.TIME) {
      return Texts.format((values, i) -> Times.timeOfDay(values.words[i], stored.unitsPerSecond()));
    }
    if (stored.meaning() == Meaning.DECIMAL) {
      return Texts.format(
          (values, i) ->
              stored.isBinary()
                  ? Decimals.ofSlice(values, i, stored.scale())
                  : BigDecimal.valueOf(values.words[i], stored.scale()));
    }
    if (isUnsigned64(stored)) {
      return Texts.format((values, i) -> Long.toUnsignedString(values.words[i]));
    }
    Kind natural = stored.naturalType().kind();
    if (natural == Kind.STRING || natural == Kind.BINARY) {
      return Conversion.NONE;
    }
    return unsigned32(stored)
        .then(toNatural(stored, time))
        .then(Texts.format((values, i) -> box(values, i, natural)));
  }

  private static Object box(Values values, int index, Kind kind) {
    long word = values.words[index];
    switch (kind) {
      case BOOLEAN:
        return word != 0;
      case FLOAT:
        return (float) Double.longBitsToDouble(word);
      case DOUBLE:
        return Double.longBitsToDouble(word);
      case DATE:
        return LocalDate.ofEpochDay(word);
      case TIMESTAMP:
        return Scalars.timestamp(word, values.nanos[index]);
      default:
        return word;
    }
  }
}
