package dev.inlay.internal.compute.row;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.vector.SlotOrder;
import dev.inlay.internal.vector.Vectors;
import dev.inlay.type.DataType;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.serde2.io.ByteWritable;
import org.apache.hadoop.hive.serde2.io.DateWritableV2;
import org.apache.hadoop.hive.serde2.io.DoubleWritable;
import org.apache.hadoop.hive.serde2.io.HiveCharWritable;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.io.HiveVarcharWritable;
import org.apache.hadoop.hive.serde2.io.ShortWritable;
import org.apache.hadoop.hive.serde2.io.TimestampWritableV2;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;

/**
 * A primitive vector's slots as the writables of Hive's stock inspectors. The switches are
 * predicted, and so cost less than a call for each value would.
 */
final class PrimitiveValues extends SlotValues<Object> {

  private final DataType type;
  private final DataType.Kind kind;

  PrimitiveValues(DataType type, RowClock clock) {
    super(clock);
    this.type = type;
    kind = type.kind();
  }

  @Override
  Object create() {
    switch (kind) {
      case BOOLEAN:
        return new BooleanWritable();
      case TINYINT:
        return new ByteWritable();
      case SMALLINT:
        return new ShortWritable();
      case INT:
        return new IntWritable();
      case BIGINT:
        return new LongWritable();
      case FLOAT:
        return new FloatWritable();
      case DOUBLE:
        return new DoubleWritable();
      case DECIMAL:
        return new HiveDecimalWritable();
      case DATE:
        return new DateWritableV2();
      case TIMESTAMP:
        return new TimestampWritableV2();
      case CHAR:
        return new HiveCharWritable();
      case VARCHAR:
        return new HiveVarcharWritable();
      case BINARY:
        return new BytesWritable();
      default:
        return new Text();
    }
  }

  /** The commonest types come first, in a method small enough to be inlined. */
  @Override
  void load(Object value, ColumnVector vector, int slot) {
    if (kind == DataType.Kind.STRING) {
      BytesColumnVector text = (BytesColumnVector) vector;
      ((Text) value).set(text.vector[slot], text.start[slot], text.length[slot]);
    } else if (kind == DataType.Kind.INT) {
      ((IntWritable) value).set((int) longAt(vector, slot));
    } else if (kind == DataType.Kind.BIGINT) {
      ((LongWritable) value).set(longAt(vector, slot));
    } else if (kind == DataType.Kind.DOUBLE) {
      ((DoubleWritable) value).set(((DoubleColumnVector) vector).vector[slot]);
    } else if (kind == DataType.Kind.FLOAT) {
      ((FloatWritable) value).set((float) ((DoubleColumnVector) vector).vector[slot]);
    } else {
      loadOther(value, vector, slot);
    }
  }

  private void loadOther(Object value, ColumnVector vector, int slot) {
    switch (kind) {
      case BOOLEAN:
        ((BooleanWritable) value).set(longAt(vector, slot) != 0);
        break;
      case TINYINT:
        ((ByteWritable) value).set((byte) longAt(vector, slot));
        break;
      case SMALLINT:
        ((ShortWritable) value).set((short) longAt(vector, slot));
        break;
      case DATE:
        ((DateWritableV2) value).set((int) longAt(vector, slot));
        break;
      case DECIMAL:
        HiveDecimalWritable decimal = (HiveDecimalWritable) value;
        decimal.set(SlotOrder.decimalAt(vector, slot, type, decimal));
        break;
      case TIMESTAMP:
        TimestampColumnVector times = (TimestampColumnVector) vector;
        ((TimestampWritableV2) value)
            .set(Timestamp.ofEpochMilli(times.time[slot], times.nanos[slot]));
        break;
      case CHAR:
        ((HiveCharWritable) value).set(stringAt(vector, slot), type.precision());
        break;
      case VARCHAR:
        ((HiveVarcharWritable) value).set(stringAt(vector, slot), type.precision());
        break;
      default:
        BytesColumnVector bytes = (BytesColumnVector) vector;
        ((BytesWritable) value).set(bytes.vector[slot], bytes.start[slot], bytes.length[slot]);
    }
  }

  private static long longAt(ColumnVector vector, int slot) {
    return ((LongColumnVector) vector).vector[slot];
  }

  private String stringAt(ColumnVector vector, int slot) {
    return (String) requireNonNull(Vectors.scalar(vector, type, slot));
  }
}
