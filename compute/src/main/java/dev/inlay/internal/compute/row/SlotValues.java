package dev.inlay.internal.compute.row;

import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * The objects that stand for the slots of one column, or of one part of its type.
 *
 * <p>Within a row each slot has its own object, so {@code a[0]} and {@code a[1]} can be held
 * together. Later rows reuse them: they sit in a ring, indexed by slot, that grows when two slots
 * of one row meet in it.
 */
abstract class SlotValues<T> {
  /** Stands in for the vector of a view that has not been loaded yet. */
  static final ColumnVector UNLOADED = new LongColumnVector(0);

  private final RowClock clock;
  private @Nullable Object[] ring = new Object[1];
  private long[] stamps = new long[1];

  SlotValues(RowClock clock) {
    this.clock = clock;
  }

  static SlotValues<?> of(DataType type, RowClock clock) {
    switch (type.kind()) {
      case ARRAY:
        return ListView.values(type, clock);
      case MAP:
        return MapView.values(type, clock);
      case STRUCT:
        return StructView.values(type, clock);
      default:
        return new PrimitiveValues(type, clock);
    }
  }

  abstract T create();

  /** Takes a vector that holds its values itself. */
  abstract void load(T value, ColumnVector vector, int slot);

  /** The slot's value, or null for NULL. The vector is the same throughout a row. */
  final @Nullable Object get(ColumnVector vector, int slot) {
    if (vector.isNull[slot]) {
      return null;
    }
    int place = slot & (stamps.length - 1);
    long stamp = clock.stamp(slot);
    if (stamps[place] == stamp) {
      return ring[place];
    }
    if (clock.isStopped()) {
      return null;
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
    load(value, View.baseOf(vector), View.slotOf(vector, slot));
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
