package dev.inlay.internal.hive.inspect;

import dev.inlay.type.DataType;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * The objects that stand for one vector's slots.
 *
 * <p>Within a row each slot has its own object, so {@code a[0]} and {@code a[1]} can be held
 * together. Later rows reuse them: they sit in a ring, indexed by slot, that grows when two slots
 * of one row meet in it.
 */
abstract class SlotValues<T> {
  final ColumnVector vector;
  private final RowClock clock;
  private @Nullable Object[] ring = new Object[1];
  private long[] stamps = new long[1];

  SlotValues(ColumnVector vector, RowClock clock) {
    this.vector = vector;
    this.clock = clock;
  }

  static SlotValues<?> of(DataType type, ColumnVector vector, RowClock clock) {
    switch (type.kind()) {
      case ARRAY:
        return ListView.values(type, (ListColumnVector) vector, clock);
      case MAP:
        return MapView.values(type, (MapColumnVector) vector, clock);
      case STRUCT:
        return StructView.values(type, (StructColumnVector) vector, clock);
      default:
        return new PrimitiveValues(type, vector, clock);
    }
  }

  abstract T create();

  abstract void load(T value, int slot);

  /** The slot's value, or null for NULL. */
  final @Nullable Object get(int slot) {
    if (vector.isNull[slot]) {
      return null;
    }
    int place = slot & (stamps.length - 1);
    long stamp = clock.stamp(slot);
    if (stamps[place] == stamp) {
      return ring[place];
    }
    if (clock.isCurrent(stamps[place])) {
      place = grow(slot, (int) stamps[place]);
    }
    @SuppressWarnings("unchecked")
    T value = (T) ring[place];
    if (value == null) {
      value = create();
      ring[place] = value;
    }
    stamps[place] = stamp;
    load(value, slot);
    return value;
  }

  /**
   * Starts a larger ring. The objects of the old one are never loaded again, so they stay valid.
   */
  private int grow(int slot, int otherSlot) {
    int size = 2 * Integer.highestOneBit(Math.abs(slot - otherSlot));
    ring = new Object[size];
    stamps = new long[size];
    return slot & (size - 1);
  }
}
