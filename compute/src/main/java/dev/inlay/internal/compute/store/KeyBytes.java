package dev.inlay.internal.compute.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.internal.vector.Positions;
import dev.inlay.internal.vector.SlotOrder;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;

/** Spells a value of any type as bytes that are equal only for equal values. */
final class KeyBytes {
  byte[] bytes = new byte[64];
  int length;

  private final HiveDecimalWritable spare = new HiveDecimalWritable(0);

  void set(DataType type, ColumnVector vector, int position) {
    length = 0;
    add(type, vector, position);
  }

  private void add(DataType type, ColumnVector vector, int position) {
    addNumber(Positions.bit(vector.isNull[position]), 1);
    if (vector.isNull[position]) {
      return;
    }
    ColumnVector base = View.baseOf(vector);
    int slot = View.slotOf(vector, position);
    if (type.kind() == Kind.DECIMAL && type.precision() > DataType.MAX_LONG_PRECISION) {
      byte[] digits = SlotOrder.decimalAt(base, slot, type, spare).toString().getBytes(UTF_8);
      addBytes(digits, 0, digits.length);
    } else if (base instanceof LongColumnVector) {
      addNumber(((LongColumnVector) base).vector[slot], Long.BYTES);
    } else if (base instanceof DoubleColumnVector) {
      addNumber(Double.doubleToLongBits(((DoubleColumnVector) base).vector[slot]), Long.BYTES);
    } else if (base instanceof BytesColumnVector) {
      BytesColumnVector text = (BytesColumnVector) base;
      addBytes(text.vector[slot], text.start[slot], text.length[slot]);
    } else if (base instanceof TimestampColumnVector) {
      addNumber(((TimestampColumnVector) base).time[slot], Long.BYTES);
      addNumber(((TimestampColumnVector) base).nanos[slot], Integer.BYTES);
    } else if (base instanceof StructColumnVector) {
      addChildren(type, base, slot, 1);
    } else {
      MultiValuedColumnVector collections = (MultiValuedColumnVector) base;
      addNumber(collections.lengths[slot], Integer.BYTES);
      addChildren(type, base, (int) collections.offsets[slot], (int) collections.lengths[slot]);
    }
  }

  private void addChildren(DataType type, ColumnVector base, int first, int count) {
    for (int child = 0; child < type.children().size(); child++) {
      for (int slot = first; slot < first + count; slot++) {
        add(type.child(child), Store.childOf(base, child), slot);
      }
    }
  }

  private void addNumber(long number, int size) {
    bytes = Positions.grow(bytes, length + size);
    for (int i = 0; i < size; i++) {
      bytes[length++] = (byte) (number >>> 8 * i);
    }
  }

  private void addBytes(byte[] source, int start, int size) {
    addNumber(size, Integer.BYTES);
    bytes = Positions.grow(bytes, length + size);
    System.arraycopy(source, start, bytes, length, size);
    length += size;
  }
}
