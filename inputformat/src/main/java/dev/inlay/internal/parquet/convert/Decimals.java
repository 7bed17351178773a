package dev.inlay.internal.parquet.convert;

import dev.inlay.internal.parquet.decode.ByteSink;
import dev.inlay.internal.parquet.decode.Memory;
import dev.inlay.internal.parquet.decode.Values;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;

/** Conversions of decimals, which are unscaled longs or big-endian slices. */
public final class Decimals {
  /** Room for any decimal that Hive can hold, and its sign. */
  private static final int MAX_BYTES = 17;

  private static final long MAX_NARROW = pow10(DataType.MAX_LONG_PRECISION) - 1;

  private Decimals() {}

  /** From unscaled longs to any kind of number. */
  static Conversion fromLongs(int scale, DataType type) {
    int shift = type.scale() - scale;
    if (isNarrow(type) && shift >= 0) {
      long factor = pow10(shift);
      long max = (pow10(type.precision()) - 1) / factor;
      return Numbers.within(max, -max).then(shift == 0 ? Conversion.NONE : multiply(factor));
    }
    if (type.kind() == Kind.DECIMAL && shift == 0) {
      return toSlices(true);
    }
    return convert(type, (values, i) -> BigDecimal.valueOf(values.words[i], scale));
  }

  /** From slices to any kind of number. */
  static Conversion fromSlices(int precision, int scale, DataType type) {
    if (type.kind() == Kind.DECIMAL && !isNarrow(type) && scale == type.scale()) {
      return Conversion.NONE;
    }
    if (precision <= DataType.MAX_LONG_PRECISION || (isNarrow(type) && scale <= type.scale())) {
      Conversion toLongs =
          (values, count) -> {
            long[] words = values.words;
            for (int i = 0; i < count; i++) {
              if (!fitsLong(values.bytes, words[i])) {
                throw new ArithmeticException();
              }
              words[i] = toLong(values.bytes, words[i]);
            }
          };
      return toLongs.then(fromLongs(scale, type));
    }
    return convert(type, (values, i) -> ofSlice(values, i, scale));
  }

  /** Sets a decimal from a slice at the type's scale, or throws {@link ArithmeticException}. */
  public static void set(HiveDecimalWritable decimal, byte[] bytes, long slice, DataType type) {
    if (fitsLong(bytes, slice)) {
      // A long has at most 19 digits, and this type at least that many.
      long unscaled = toLong(bytes, slice);
      if (type.scale() <= DataType.MAX_LONG_PRECISION
          && unscaled <= MAX_NARROW
          && unscaled >= -MAX_NARROW) {
        // Several times as fast, for what it takes.
        decimal.deserialize64(unscaled, type.scale());
      } else {
        decimal.setFromLongAndScale(unscaled, type.scale());
      }
      return;
    }
    decimal.setFromBigIntegerBytesAndScale(
        bytes, Values.start(slice), Values.length(slice), type.scale());
    if (!decimal.isSet() || !decimal.mutateEnforcePrecisionScale(type.precision(), type.scale())) {
      throw new ArithmeticException();
    }
  }

  /** Whether a big-endian slice is a long with, at most, its sign extended. */
  private static boolean fitsLong(byte[] bytes, long slice) {
    int start = Values.start(slice);
    int low = start + Values.length(slice) - Long.BYTES;
    long differing = 0;
    for (int at = start; at < low; at += Long.BYTES) {
      differing |=
          (Memory.getLong(bytes, at) ^ bytes[low] >> 7) << 8 * Math.max(0, at + Long.BYTES - low);
    }
    return differing == 0;
  }

  /** The value of a slice that {@link #fitsLong}. */
  private static long toLong(byte[] bytes, long slice) {
    int length = Math.min(Values.length(slice), Long.BYTES);
    int low = Values.start(slice) + Values.length(slice) - length;
    return length == 0
        ? 0
        : Long.reverseBytes(Memory.getLong(bytes, low)) >> (Long.SIZE - 8 * length);
  }

  static Conversion toSlices(boolean signed) {
    int size = 1 + Long.BYTES;
    return (values, count) -> {
      values.converted.clear();
      values.converted.extend(count * size);
      byte[] out = values.converted.bytes();
      long[] words = values.words;
      for (int i = 0; i < count; i++) {
        out[i * size] = (byte) (signed ? words[i] >> 63 : 0);
        Memory.putLong(out, i * size + 1, Long.reverseBytes(words[i]));
        words[i] = Values.slice(i * size, size);
      }
      values.bytes = out;
    };
  }

  static BigDecimal ofSlice(Values values, int index, int scale) {
    int start = Values.start(values.words[index]);
    int length = Values.length(values.words[index]);
    byte[] bytes = Arrays.copyOfRange(values.bytes, start, start + length);
    return new BigDecimal(length == 0 ? BigInteger.ZERO : new BigInteger(bytes), scale);
  }

  /** Any number to any other. Extra decimal places are rounded half up, as Hive does. */
  static Conversion convert(DataType type, Boxer<BigDecimal> source) {
    return (values, count) -> {
      // The source may itself be in values.converted.
      BigDecimal[] numbers = new BigDecimal[count];
      Arrays.setAll(numbers, i -> source.box(values, i));
      values.converted.clear();
      for (int i = 0; i < count; i++) {
        values.words[i] = toWord(numbers[i], type, values.converted);
      }
      values.bytes = values.converted.bytes();
    };
  }

  private static long toWord(BigDecimal number, DataType type, ByteSink sink) {
    if (type.kind().isFloating()) {
      double value = type.kind() == Kind.FLOAT ? number.floatValue() : number.doubleValue();
      return checked(!Double.isInfinite(value), Double.doubleToRawLongBits(value));
    }
    if (type.kind().isInteger()) {
      long whole = number.longValueExact();
      return checked(whole >= ~type.maxValue() && whole <= type.maxValue(), whole);
    }
    BigDecimal rounded = number.setScale(type.scale(), RoundingMode.HALF_UP);
    if (isNarrow(type)) {
      return checked(rounded.precision() <= type.precision(), rounded.unscaledValue().longValue());
    }
    byte[] bytes = rounded.unscaledValue().toByteArray();
    return checked(
        bytes.length <= MAX_BYTES, Values.slice(sink.append(bytes, 0, bytes.length), bytes.length));
  }

  private static long checked(boolean fits, long word) {
    if (!fits) {
      throw new ArithmeticException();
    }
    return word;
  }

  private static Conversion multiply(long factor) {
    return (values, count) -> {
      long[] words = values.words;
      for (int i = 0; i < count; i++) {
        words[i] *= factor;
      }
    };
  }

  private static boolean isNarrow(DataType type) {
    return type.kind() == Kind.DECIMAL && type.precision() <= DataType.MAX_LONG_PRECISION;
  }

  private static long pow10(int exponent) {
    return BigInteger.TEN.pow(exponent).longValueExact();
  }
}
