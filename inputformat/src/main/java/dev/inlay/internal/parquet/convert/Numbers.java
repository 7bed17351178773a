package dev.inlay.internal.parquet.convert;

import dev.inlay.internal.parquet.decode.Memory;
import dev.inlay.internal.parquet.decode.Values;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.math.BigDecimal;

/** Conversions of integers and floating-point numbers. */
final class Numbers {
  static final Conversion UNSIGNED_32 =
      (values, count) -> {
        long[] words = values.words;
        for (int i = 0; i < count; i++) {
          words[i] &= 0xffffffffL;
        }
      };

  static final Conversion FROM_FLOAT16 =
      (values, count) -> {
        long[] words = values.words;
        for (int i = 0; i < count; i++) {
          words[i] =
              Double.doubleToRawLongBits(half(Memory.getInt(values.bytes, Values.start(words[i]))));
        }
      };

  private static final Conversion ROUND_TO_FLOAT =
      (values, count) -> {
        long[] words = values.words;
        for (int i = 0; i < count; i++) {
          double exact = Double.longBitsToDouble(words[i]);
          float rounded = (float) exact;
          if (Float.isInfinite(rounded) && !Double.isInfinite(exact)) {
            throw new ArithmeticException();
          }
          words[i] = Double.doubleToRawLongBits(rounded);
        }
      };

  private Numbers() {}

  private static double half(int bits) {
    int exponent = bits >>> 10 & 0x1f;
    int fraction = bits & 0x3ff;
    double size;
    if (exponent == 0x1f) {
      size = fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
    } else {
      size = exponent == 0 ? fraction * 0x1p-24 : (fraction | 0x400) * 0x1p-25 * (1 << exponent);
    }
    return (bits & 0x8000) == 0 ? size : -size;
  }

  /** Changes nothing, but refuses values outside the bounds. */
  static Conversion within(long max, long min) {
    return (values, count) -> {
      long[] words = values.words;
      for (int i = 0; i < count; i++) {
        if (words[i] < min || words[i] > max) {
          throw new ArithmeticException();
        }
      }
    };
  }

  static Conversion toFloating(Kind kind) {
    boolean single = kind == Kind.FLOAT;
    return (values, count) -> {
      long[] words = values.words;
      for (int i = 0; i < count; i++) {
        words[i] =
            Double.doubleToRawLongBits(single ? (double) (float) words[i] : (double) words[i]);
      }
    };
  }

  static Conversion fromFloating(Kind from, DataType type) {
    if (type.kind().isFloating()) {
      return from == Kind.DOUBLE && type.kind() == Kind.FLOAT ? ROUND_TO_FLOAT : Conversion.NONE;
    }
    return Decimals.convert(
        type,
        (values, i) -> {
          double value = Double.longBitsToDouble(values.words[i]);
          if (!Double.isFinite(value)) {
            throw new ArithmeticException();
          }
          // A decimal gets the digits that the number prints as, like Hive's own cast.
          return type.kind() == Kind.DECIMAL ? BigDecimal.valueOf(value) : new BigDecimal(value);
        });
  }
}
