package dev.inlay.internal.compute.function;

import dev.inlay.internal.vector.Positions;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;

/** A vector of lists that has none of its own arrays. */
final class SharedLists {
  private final ListColumnVector lists = new ListColumnVector(0, null);

  /** Lists with the offsets and lengths of others, over another child. None is NULL. */
  ListColumnVector like(MultiValuedColumnVector model, ColumnVector child) {
    return of(model.offsets, model.lengths, child, model.childCount);
  }

  ListColumnVector of(long[] offsets, long[] lengths, ColumnVector child, int childCount) {
    lists.offsets = offsets;
    lists.lengths = lengths;
    lists.child = child;
    lists.childCount = childCount;
    lists.isNull = Positions.none(offsets.length);
    return lists;
  }
}
