package dev.inlay.internal.vector;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.internal.type.Scalars;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.jspecify.annotations.Nullable;

/** One primitive value, ready to fill a column of every batch without allocating. */
public final class Constant {
  private final boolean isNull;
  private long whole;
  private int nanos;
  private double floating;
  private byte[] bytes = {};
  private final HiveDecimalWritable decimal = new HiveDecimalWritable(0);

  /** Takes one of {@link Scalars}' objects; a decimal must have its column's scale. */
  public Constant(@Nullable Object value) {
    isNull = value == null;
    if (value instanceof Boolean) {
      whole = (Boolean) value ? 1 : 0;
    } else if (value instanceof BigDecimal) {
      whole = ((BigDecimal) value).unscaledValue().longValue();
      decimal.set(HiveDecimal.create((BigDecimal) value));
    } else if (value instanceof Number) {
      whole = ((Number) value).longValue();
      floating = ((Number) value).doubleValue();
    } else if (value instanceof LocalDate) {
      whole = ((LocalDate) value).toEpochDay();
    } else if (value instanceof LocalDateTime) {
      whole = ((LocalDateTime) value).toInstant(ZoneOffset.UTC).toEpochMilli();
      nanos = ((LocalDateTime) value).get(java.time.temporal.ChronoField.NANO_OF_SECOND);
    } else if (value != null) {
      bytes = value instanceof String ? ((String) value).getBytes(UTF_8) : (byte[]) value;
    }
  }

  /** Makes a freshly reset vector repeat the value. */
  public void fill(ColumnVector vector, int rows) {
    vector.isRepeating = true;
    // Hive 3.1's list subscript reads every slot of an integer vector, repeating or not.
    if (isNull) {
      Vectors.fillWithNulls(vector, rows);
    } else if (vector instanceof LongColumnVector) {
      Arrays.fill(((LongColumnVector) vector).vector, 0, rows, whole);
    } else if (vector instanceof DoubleColumnVector) {
      ((DoubleColumnVector) vector).vector[0] = floating;
    } else if (vector instanceof BytesColumnVector) {
      ((BytesColumnVector) vector).setRef(0, bytes, 0, bytes.length);
    } else if (vector instanceof DecimalColumnVector) {
      ((DecimalColumnVector) vector).vector[0].set(decimal);
    } else {
      ((TimestampColumnVector) vector).time[0] = whole;
      ((TimestampColumnVector) vector).nanos[0] = nanos;
    }
  }
}
