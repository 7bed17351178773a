package dev.inlay.filter;

import dev.inlay.type.DataType;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;

/** The non-null values of one type that pass a test. Values are {@link Scalars}' objects. */
interface ValueSet {
  boolean contains(Object value);

  /** False only if no value from the first to the second is in the set. */
  boolean mayOverlap(Object min, Object max);

  ValueSet complement();

  /** Whether more than a few of a type's values are left out. */
  boolean isSelective(DataType type);

  SlotTest bind(DataType type);

  /** Tests a slot that is not NULL. */
  interface SlotTest {
    boolean contains(ColumnVector vector, int slot);

    /** False if the result is the same for every value. */
    default boolean readsValues() {
      return true;
    }

    /** Tests the first slots. What it says of the NULL ones means nothing. */
    default void containsFirst(ColumnVector vector, int count, boolean[] matches) {
      for (int slot = 0; slot < count; slot++) {
        matches[slot] = !vector.isNull[slot] && contains(vector, slot);
      }
    }

    /** The first element of a list, or key of a map, that is in the set; or -1. */
    default int find(MultiValuedColumnVector lists, int list, ColumnVector elements) {
      int first = (int) lists.offsets[list];
      for (int slot = first, end = first + (int) lists.lengths[list]; slot < end; slot++) {
        if (!elements.isNull[slot] && contains(elements, slot)) {
          return slot;
        }
      }
      return -1;
    }
  }
}
