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

  /** Whether more than a few values are left out. */
  boolean isSelective();

  SlotTest bind(DataType type);

  /** Tests a slot that is not NULL. */
  interface SlotTest {
    boolean contains(ColumnVector vector, int slot);

    /** False if the result is the same for every value. */
    default boolean readsValues() {
      return true;
    }

    /** Tests each row's slot. A slot of -1 is NULL. */
    default void containsEach(
        ColumnVector vector, int[] slots, int rows, boolean nullPasses, boolean[] matches) {
      for (int row = 0; row < rows; row++) {
        matches[row] = slots[row] < 0 ? nullPasses : contains(vector, slots[row]);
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
