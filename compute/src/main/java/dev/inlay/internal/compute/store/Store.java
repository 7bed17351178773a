package dev.inlay.internal.compute.store;

import dev.inlay.internal.vector.EntryFinder;
import dev.inlay.internal.vector.SlotOrder;
import dev.inlay.internal.vector.Vectors;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.jspecify.annotations.Nullable;

/**
 * A vector of any type that grows, and whose slots are written once each, in any order.
 *
 * <p>A decimal of up to 18 digits is held as a long, and a wider one as Hive's object.
 */
public final class Store {
  private static final int FIRST_CAPACITY = 4;

  private final DataType type;
  private final ColumnVector vector;
  private final Store[] children;

  /** Null if strings stay where they are. */
  private final @Nullable ByteArena arena;

  private final HiveDecimalWritable spare = new HiveDecimalWritable(0);
  private int reserved;

  private Store(DataType type, ColumnVector vector, boolean copiesBytes) {
    this.type = type;
    this.vector = vector;
    arena = copiesBytes && vector instanceof BytesColumnVector ? new ByteArena() : null;
    children = new Store[type.children().size()];
    Arrays.setAll(children, i -> new Store(type.child(i), childOf(vector, i), copiesBytes));
  }

  /** A store whose values outlive the batch that they came from. */
  public static Store lasting(DataType type) {
    return new Store(type, Vectors.create(type, FIRST_CAPACITY), true);
  }

  /** A store for one batch, which shares the bytes of its strings with their source. */
  public static Store borrowing(DataType type) {
    return new Store(type, Vectors.create(type, FIRST_CAPACITY), false);
  }

  /** Writes to a flat vector of Hive's, which may hold any decimal as an object. */
  public static Store borrowing(DataType type, ColumnVector vector) {
    return new Store(type, vector, false);
  }

  /** A field of structs; the elements of lists; or the keys, then the values, of maps. */
  public static ColumnVector childOf(ColumnVector vector, int child) {
    if (vector instanceof StructColumnVector) {
      return ((StructColumnVector) vector).fields[child];
    }
    return child == 0 ? EntryFinder.keysOf(vector) : EntryFinder.valuesOf(vector);
  }

  public DataType type() {
    return type;
  }

  public ColumnVector vector() {
    return vector;
  }

  public Store child(int index) {
    return children[index];
  }

  /** Forgets every value, and makes room for this many slots. */
  public void reset(int slots) {
    clear();
    reserve(slots);
  }

  private void clear() {
    if (!vector.noNulls) {
      Arrays.fill(vector.isNull, 0, reserved, false);
      vector.noNulls = true;
    }
    reserved = 0;
    if (vector instanceof MultiValuedColumnVector) {
      ((MultiValuedColumnVector) vector).childCount = 0;
    }
    if (arena != null) {
      arena.clear();
    }
    for (Store child : children) {
      child.clear();
    }
  }

  /** Makes room for this many slots in all. It may replace the vector's arrays. */
  public void reserve(int slots) {
    if (slots > reserved) {
      reserved = slots;
      Vectors.reserve(vector, slots);
      for (int i = 0; type.kind() == Kind.STRUCT && i < children.length; i++) {
        children[i].reserve(slots);
      }
    }
  }

  /** About how much memory the values take. */
  public long bytes() {
    long bytes = (arena == null ? 0 : arena.bytes());
    for (Store child : children) {
      bytes += child.bytes();
    }
    return bytes + reserved * (vector instanceof DecimalColumnVector ? 96L : 24L);
  }

  public void setNull(int slot) {
    vector.isNull[slot] = true;
    vector.noNulls = false;
    for (int i = 0; type.kind() == Kind.STRUCT && i < children.length; i++) {
      children[i].setNull(slot);
    }
  }

  public void setLong(int slot, long value) {
    ((LongColumnVector) vector).vector[slot] = value;
  }

  public void setDouble(int slot, double value) {
    ((DoubleColumnVector) vector).vector[slot] = value;
  }

  public void setBytes(int slot, byte[] bytes, int start, int length) {
    if (arena == null) {
      ((BytesColumnVector) vector).setRef(slot, bytes, start, length);
    } else {
      arena.copy(bytes, start, length, (BytesColumnVector) vector, slot);
    }
  }

  public void setTimestamp(int slot, long millis, int nanos) {
    ((TimestampColumnVector) vector).time[slot] = millis;
    ((TimestampColumnVector) vector).nanos[slot] = nanos;
  }

  /** Rounds to the type's scale, and gives NULL for a value that does not fit, as Hive does. */
  public void setDecimal(int slot, HiveDecimalWritable value) {
    HiveDecimalWritable fitted =
        vector instanceof DecimalColumnVector ? ((DecimalColumnVector) vector).vector[slot] : spare;
    fitted.set(value);
    if (!fitted.isSet() || !fitted.mutateEnforcePrecisionScale(type.precision(), type.scale())) {
      setNull(slot);
    } else if (vector instanceof LongColumnVector) {
      setLong(slot, fitted.serialize64(type.scale()));
    }
  }

  /** Gives a list or map this many entries, and returns their first slot in the children. */
  public int setEntries(int slot, int count) {
    MultiValuedColumnVector collections = (MultiValuedColumnVector) vector;
    int first = collections.childCount;
    collections.offsets[slot] = first;
    collections.lengths[slot] = count;
    collections.childCount = Math.addExact(first, count);
    for (Store child : children) {
      child.reserve(collections.childCount);
    }
    return first;
  }

  /** Copies the value at a position of any vector of this type. */
  public void set(int slot, ColumnVector source, int position) {
    if (source.isNull[position]) {
      setNull(slot);
    } else {
      setValue(slot, View.baseOf(source), View.slotOf(source, position));
    }
  }

  private void setValue(int slot, ColumnVector base, int at) {
    if (base instanceof BytesColumnVector) {
      BytesColumnVector text = (BytesColumnVector) base;
      setBytes(slot, text.vector[at], text.start[at], text.length[at]);
    } else if (base instanceof LongColumnVector && vector instanceof LongColumnVector) {
      setLong(slot, ((LongColumnVector) base).vector[at]);
    } else if (base instanceof DoubleColumnVector) {
      setDouble(slot, ((DoubleColumnVector) base).vector[at]);
    } else if (base instanceof TimestampColumnVector) {
      TimestampColumnVector times = (TimestampColumnVector) base;
      setTimestamp(slot, times.time[at], times.nanos[at]);
    } else if (type.kind() == Kind.DECIMAL) {
      setDecimal(slot, SlotOrder.decimalAt(base, at, type, spare));
    } else if (base instanceof StructColumnVector) {
      for (int i = 0; i < children.length; i++) {
        children[i].set(slot, childOf(base, i), at);
      }
    } else {
      setEntriesOf(slot, (MultiValuedColumnVector) base, at);
    }
  }

  private void setEntriesOf(int slot, MultiValuedColumnVector base, int at) {
    int count = (int) base.lengths[at];
    int offset = (int) base.offsets[at];
    int first = setEntries(slot, count);
    for (int i = 0; i < children.length; i++) {
      ColumnVector child = childOf(base, i);
      for (int entry = 0; entry < count; entry++) {
        children[i].set(first + entry, child, offset + entry);
      }
    }
  }

  /** Copies each position {@code i} of a view to the slot {@code slots[i]}. */
  public void scatter(View source, int[] slots) {
    int count = source.size;
    if (source.base instanceof LongColumnVector && vector instanceof LongColumnVector) {
      long[] values = source.longs();
      long[] out = ((LongColumnVector) vector).vector;
      for (int i = 0; i < count; i++) {
        out[slots[i]] = values[i];
      }
      scatterNulls(source, slots);
    } else if (source.base instanceof DoubleColumnVector) {
      double[] values = source.doubles();
      double[] out = ((DoubleColumnVector) vector).vector;
      for (int i = 0; i < count; i++) {
        out[slots[i]] = values[i];
      }
      scatterNulls(source, slots);
    } else if (source.base instanceof BytesColumnVector && arena == null) {
      BytesColumnVector text = (BytesColumnVector) source.base;
      BytesColumnVector out = (BytesColumnVector) vector;
      for (int i = 0; i < count; i++) {
        int at = source.slots[i];
        out.setRef(slots[i], text.vector[at], text.start[at], text.length[at]);
      }
      scatterNulls(source, slots);
    } else {
      for (int i = 0; i < count; i++) {
        set(slots[i], source, i);
      }
    }
  }

  @SuppressWarnings("ShortCircuitBoolean") // A branch on NULL would be mispredicted.
  private void scatterNulls(View source, int[] slots) {
    boolean[] isNull = source.isNull;
    boolean[] out = vector.isNull;
    boolean any = false;
    for (int i = 0, count = source.noNulls ? 0 : source.size; i < count; i++) {
      out[slots[i]] = isNull[i];
      any |= isNull[i];
    }
    vector.noNulls &= !any;
  }
}
