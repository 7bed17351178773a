package dev.inlay.internal.filter;

import dev.inlay.internal.vector.SlotTest;
import dev.inlay.type.DataType;

/** The non-null values of one type that pass a test. Values are {@link Scalars}' objects. */
interface ValueSet {
  boolean contains(Object value);

  /** False only if no value from the first to the second is in the set. */
  boolean mayOverlap(Object min, Object max);

  ValueSet complement();

  /** Whether more than a few of a type's values are left out. */
  boolean isSelective(DataType type);

  SlotTest bind(DataType type);

  default ViewTest bindToViews(DataType type, Allowance allowance) {
    return new OncePerEntry(bind(type), allowance);
  }
}
