package dev.inlay.internal.compute.function;

import dev.inlay.internal.compute.store.Results;
import dev.inlay.internal.compute.store.Store;
import dev.inlay.internal.vector.Positions;
import dev.inlay.internal.vector.SlotOrder;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import java.util.stream.LongStream;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;

/**
 * Brings decimals to one type: rounded half up, and NULL where they do not fit. They stay unscaled
 * longs for as long as a whole batch fits in those, whatever the type's precision.
 */
final class Decimals {
  /** A sum of two numbers of this many bits still fits a long. */
  static final int MAX_BITS = 62;

  private static final long[] POWERS =
      LongStream.iterate(1, power -> power * 10).limit(DataType.MAX_LONG_PRECISION + 1).toArray();

  /** Up to here a double holds every whole number, so one division rounds correctly. */
  private static final long EXACT_IN_DOUBLE = 1L << 53;

  private final DataType type;
  private final Results results = new Results();
  private final Store objects;
  private final View out = new View();
  private final HiveDecimalWritable spare = new HiveDecimalWritable(0);

  Decimals(DataType type) {
    this.type = type;
    objects = Store.lasting(type);
  }

  /** Ten to a power, which must have at most {@link #MAX_BITS}. */
  static long power(int digits) {
    return POWERS[digits];
  }

  /** At least the bits of the largest value once it has this many more digits. */
  static int bits(View values, int moreDigits) {
    if (!(values.base instanceof LongColumnVector) || moreDigits >= POWERS.length) {
      return Long.SIZE;
    }
    long[] longs = values.longs();
    boolean[] isNull = values.isNull;
    long all = 0;
    if (values.noNulls) {
      for (int i = 0, count = values.size; i < count; i++) {
        all |= Math.abs(longs[i]);
      }
    } else {
      for (int i = 0, count = values.size; i < count; i++) {
        all |= Math.abs(longs[i]) & (Positions.bit(isNull[i]) - 1);
      }
    }
    return 2 * Long.SIZE
        - Long.numberOfLeadingZeros(all)
        - Long.numberOfLeadingZeros(POWERS[moreDigits] - 1);
  }

  /** Takes decimals or whole numbers. */
  View convert(View values, DataType from) {
    int added = type.scale() - from.scale();
    int bits = bits(values, Math.max(0, added));
    if (-added < POWERS.length && bits <= MAX_BITS) {
      return rescale(values, from.scale(), bits);
    }
    objects.reset(values.size);
    for (int i = 0; i < values.size; i++) {
      if (values.isNull[i]) {
        objects.setNull(i);
      } else {
        objects.setDecimal(i, SlotOrder.decimalAt(values.base, values.slots[i], from, spare));
      }
    }
    return out.of(objects.vector(), values.size);
  }

  /** Takes unscaled longs with at most so many bits, up to {@link #MAX_BITS}, at either scale. */
  @SuppressWarnings("ShortCircuitBoolean") // A branch on NULL would be mispredicted.
  View rescale(View unscaled, int scale, int bits) {
    boolean allFit = type.precision() >= POWERS.length || 1L << bits < POWERS[type.precision()];
    if (allFit && scale == type.scale()) {
      return unscaled;
    }
    long[] values = unscaled.longs();
    boolean[] isNull = unscaled.isNull;
    int count = unscaled.size;
    long[] scaled = results.longs(count);
    long factor = POWERS[Math.abs(type.scale() - scale)];
    if (type.scale() >= scale) {
      for (int i = 0; i < count; i++) {
        scaled[i] = values[i] * factor;
      }
    } else {
      for (int i = 0; i < count; i++) {
        scaled[i] = (values[i] + (factor / 2) * (values[i] >> 63 | 1)) / factor;
      }
    }
    if (allFit) {
      return results.view(unscaled.nulls());
    }
    boolean[] nulls = results.nulls();
    long limit = POWERS[type.precision()];
    for (int i = 0; i < count; i++) {
      nulls[i] = isNull[i] | Math.abs(scaled[i]) >= limit;
    }
    return results.view(nulls);
  }

  static void toDoubles(View values, DataType type, double[] out) {
    long[] longs =
        values.base instanceof LongColumnVector && type.scale() < POWERS.length
            ? values.longs()
            : null;
    HiveDecimalWritable spare = new HiveDecimalWritable(0);
    for (int i = 0; i < values.size; i++) {
      if (longs != null && longs[i] > -EXACT_IN_DOUBLE && longs[i] < EXACT_IN_DOUBLE) {
        out[i] = (double) longs[i] / (double) POWERS[type.scale()];
      } else if (!values.isNull[i]) {
        out[i] = SlotOrder.decimalAt(values.base, values.slots[i], type, spare).doubleValue();
      }
    }
  }
}
