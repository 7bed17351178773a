package dev.inlay.internal.vector;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.internal.type.Scalars;
import dev.inlay.type.DataType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.expressions.StringExpr;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.jspecify.annotations.Nullable;

/** Creates, grows and reads Hive's vectors by type. */
public final class Vectors {
  private Vectors() {}

  /** An empty vector. Decimals of up to 18 digits get a {@link Decimal64ColumnVector}. */
  public static ColumnVector create(DataType type, int size) {
    return create(type, size, LeanBytesVector::new);
  }

  /** The same, for users who read it through views: its strings may be dictionary ids. */
  public static ColumnVector createWithIds(DataType type, int size) {
    return create(type, size, DictionaryStrings::new);
  }

  private static ColumnVector create(DataType type, int size, IntFunction<ColumnVector> strings) {
    switch (type.kind()) {
      case FLOAT:
      case DOUBLE:
        return new DoubleColumnVector(size);
      case DECIMAL:
        return type.precision() <= DataType.MAX_LONG_PRECISION
            ? new Decimal64ColumnVector(size, type.precision(), type.scale())
            : new DecimalColumnVector(size, type.precision(), type.scale());
      case STRING:
      case CHAR:
      case VARCHAR:
      case BINARY:
        return strings.apply(size);
      case TIMESTAMP:
        TimestampColumnVector timestamps = new TimestampColumnVector(size);
        timestamps.setIsUTC(true);
        return timestamps;
      case ARRAY:
        return new ListColumnVector(size, create(type.child(0), size, strings));
      case MAP:
        return new MapColumnVector(
            size, create(type.child(0), size, strings), create(type.child(1), size, strings));
      case STRUCT:
        return new StructColumnVector(
            size,
            type.children().stream()
                .map(field -> create(field, size, strings))
                .toArray(ColumnVector[]::new));
      default:
        return new LongColumnVector(size);
    }
  }

  /** Makes room for the given number of slots. This may replace the vector's arrays. */
  public static void reserve(ColumnVector vector, int slots) {
    int capacity = vector.isNull.length;
    if (capacity < slots) {
      vector.ensureSize(Math.max(slots, capacity + capacity / 2), true);
    }
  }

  /** Makes the first slots NULL one by one: Hive's expressions misread repeating nested vectors. */
  public static void fillWithNulls(ColumnVector vector, int slots) {
    fillWithNulls(vector, 0, slots);
  }

  public static void fillWithNulls(ColumnVector vector, int from, int to) {
    reserve(vector, to);
    vector.noNulls = false;
    Arrays.fill(vector.isNull, from, to, true);
    if (vector instanceof MultiValuedColumnVector) {
      Arrays.fill(((MultiValuedColumnVector) vector).offsets, from, to, 0);
      Arrays.fill(((MultiValuedColumnVector) vector).lengths, from, to, 0);
    } else if (View.baseOf(vector) != vector) {
      Arrays.fill(((DictionaryStrings) vector).ids, from, to, 0);
    } else if (vector instanceof StructColumnVector) {
      for (ColumnVector field : ((StructColumnVector) vector).fields) {
        fillWithNulls(field, from, to);
      }
    }
  }

  /** Copies a slot within a vector. A list or map then shares the other slot's elements. */
  public static void copySlot(ColumnVector vector, int from, int to) {
    vector.isNull[to] = vector.isNull[from];
    if (vector instanceof LongColumnVector) {
      long[] values = ((LongColumnVector) vector).vector;
      values[to] = values[from];
    } else if (vector instanceof DoubleColumnVector) {
      double[] values = ((DoubleColumnVector) vector).vector;
      values[to] = values[from];
    } else if (View.baseOf(vector) != vector) {
      int[] ids = ((DictionaryStrings) vector).ids;
      ids[to] = ids[from];
    } else if (vector instanceof BytesColumnVector) {
      BytesColumnVector bytes = (BytesColumnVector) vector;
      bytes.vector[to] = bytes.vector[from];
      bytes.start[to] = bytes.start[from];
      bytes.length[to] = bytes.length[from];
    } else if (vector instanceof DecimalColumnVector) {
      HiveDecimalWritable[] values = ((DecimalColumnVector) vector).vector;
      values[to].set(values[from]);
    } else if (vector instanceof TimestampColumnVector) {
      TimestampColumnVector timestamps = (TimestampColumnVector) vector;
      timestamps.time[to] = timestamps.time[from];
      timestamps.nanos[to] = timestamps.nanos[from];
    } else if (vector instanceof MultiValuedColumnVector) {
      MultiValuedColumnVector lists = (MultiValuedColumnVector) vector;
      lists.offsets[to] = lists.offsets[from];
      lists.lengths[to] = lists.lengths[from];
    } else {
      for (ColumnVector field : ((StructColumnVector) vector).fields) {
        copySlot(field, from, to);
      }
    }
  }

  /**
   * Whether two non-null slots of one primitive type hold the same value. Doubles match by bits.
   */
  public static boolean equal(ColumnVector left, int a, ColumnVector right, int b) {
    if (left instanceof LongColumnVector) {
      return ((LongColumnVector) left).vector[a] == ((LongColumnVector) right).vector[b];
    }
    if (left instanceof BytesColumnVector) {
      BytesColumnVector one = (BytesColumnVector) left;
      BytesColumnVector other = (BytesColumnVector) right;
      return StringExpr.equal(
          one.vector[a],
          one.start[a],
          one.length[a],
          other.vector[b],
          other.start[b],
          other.length[b]);
    }
    if (left instanceof DoubleColumnVector) {
      return Double.compare(
              ((DoubleColumnVector) left).vector[a], ((DoubleColumnVector) right).vector[b])
          == 0;
    }
    if (left instanceof TimestampColumnVector) {
      TimestampColumnVector one = (TimestampColumnVector) left;
      TimestampColumnVector other = (TimestampColumnVector) right;
      return one.time[a] == other.time[b] && one.nanos[a] == other.nanos[b];
    }
    return ((DecimalColumnVector) left).vector[a].equals(((DecimalColumnVector) right).vector[b]);
  }

  /** A primitive slot as one of {@link Scalars}' objects, or null. */
  public static @Nullable Object scalar(ColumnVector vector, DataType type, int slot) {
    int at = vector.isRepeating ? 0 : slot;
    if (vector.isNull[at]) {
      return null;
    }
    switch (type.kind()) {
      case BOOLEAN:
        return ((LongColumnVector) vector).vector[at] != 0;
      case FLOAT:
        return (float) ((DoubleColumnVector) vector).vector[at];
      case DOUBLE:
        return ((DoubleColumnVector) vector).vector[at];
      case DECIMAL:
        return vector instanceof LongColumnVector
            ? BigDecimal.valueOf(((LongColumnVector) vector).vector[at], type.scale())
            : ((DecimalColumnVector) vector)
                .vector[at]
                .getHiveDecimal()
                .bigDecimalValue()
                .setScale(type.scale(), RoundingMode.UNNECESSARY);
      case STRING:
      case CHAR:
      case VARCHAR:
        BytesColumnVector text = (BytesColumnVector) vector;
        return new String(text.vector[at], text.start[at], text.length[at], UTF_8);
      case BINARY:
        BytesColumnVector bytes = (BytesColumnVector) vector;
        return Arrays.copyOfRange(
            bytes.vector[at], bytes.start[at], bytes.start[at] + bytes.length[at]);
      case DATE:
        return LocalDate.ofEpochDay(((LongColumnVector) vector).vector[at]);
      case TIMESTAMP:
        TimestampColumnVector timestamps = (TimestampColumnVector) vector;
        return Scalars.timestamp(timestamps.time[at], timestamps.nanos[at]);
      default:
        return ((LongColumnVector) vector).vector[at];
    }
  }
}
