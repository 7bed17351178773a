package dev.inlay.internal.parquet.assemble;

import dev.inlay.internal.parquet.decode.DecodeException;
import dev.inlay.internal.schema.Projection;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;

/** A list, or the offsets of a map. */
class ListNode extends SlotNode {
  private static final int BYTES_PER_SLOT = 1 + 2 * Long.BYTES;

  private final Node[] children;
  private final int elementLimit;
  private final long[] inList;
  private final long[] inElement;
  private final long[] hasElement;

  /** Elements started in this batch. */
  private int elements;

  /** 1 if the entry before the next one lies in an element of this list. */
  private long previousHasElement;

  ListNode(
      String name,
      Slots slots,
      BatchWeight weight,
      ColumnCursor cursor,
      Nesting inside,
      int elementLimit,
      Node... children) {
    super(name, slots, weight);
    this.children = children;
    this.elementLimit = elementLimit;
    inList = cursor.repetition().atLeast(inside.repetitionLevel());
    inElement = cursor.repetition().atLeast(inside.repetitionLevel() + 1);
    hasElement = cursor.definition().atLeast(inside.elementLevel());
  }

  @Override
  public void begin(ColumnVector target) {
    super.begin(target);
    elements = 0;
    previousHasElement = 0;
    if (target instanceof MapColumnVector) {
      children[0].begin(((MapColumnVector) target).keys);
      children[1].begin(((MapColumnVector) target).values);
    } else {
      children[0].begin(((ListColumnVector) target).child);
    }
  }

  final void refuseNullKeys() throws ColumnException {
    if (elements > 0 && !((MapColumnVector) vector).keys.noNulls) {
      throw failure(
          new DecodeException(
              "a map has a NULL key. Declare the column as array<struct<key:K,value:V>> to read it."));
    }
  }

  @Override
  final void append(int from, int to) {
    reserve(slots.count(from, to), BYTES_PER_SLOT);
    boolean[] isNull = vector.isNull;
    long anyNull = 0;
    long[] offsets = ((MultiValuedColumnVector) vector).offsets;
    int slot = size;
    long offset = elements;
    long previous = previousHasElement << from;
    long orphans = 0;
    for (int word = from >>> 6; word << 6 < to; word++) {
      long range = Slots.range(word, from, to);
      long within = hasElement[word] & range;
      long elementStarts = within & ~inElement[word];
      long starts = slots.starts(word) & range;
      long nulls = starts & ~slots.defined(word);
      anyNull |= nulls;
      for (; starts != 0; starts &= starts - 1) {
        isNull[slot] = ((int) (nulls >>> Long.numberOfTrailingZeros(starts)) & 1) != 0;
        offsets[slot++] = offset + Slots.countBelowLowest(elementStarts, starts);
      }
      offset += Long.bitCount(elementStarts);
      // An entry can continue a list only if it and the entry before it are both in elements.
      orphans |= inList[word] & range & ~(within & (within << 1 | previous));
      previous = within >>> 63;
    }
    if (orphans != 0) {
      throw DecodeException.corrupt("its levels continue a list that is NULL or empty");
    }
    previousHasElement = hasElement[(to - 1) >>> 6] >>> (to - 1) & 1;
    vector.noNulls &= anyNull == 0;
    size = slot;
    elements = (int) offset;
  }

  @Override
  public void finish(int expected) throws ColumnException {
    super.finish(expected);
    MultiValuedColumnVector lists = (MultiValuedColumnVector) vector;
    long[] offsets = lists.offsets;
    long[] lengths = lists.lengths;
    int last = size - 1;
    for (int i = 0; i < last; i++) {
      lengths[i] = offsets[i + 1] - offsets[i];
    }
    if (last >= 0) {
      lengths[last] = elements - offsets[last];
    }
    for (int i = 0; elementLimit != Projection.NO_LIMIT && i < size; i++) {
      lengths[i] = Math.min(lengths[i], elementLimit);
    }
    lists.childCount = elements;
    for (Node child : children) {
      child.finish(elements);
    }
  }
}
