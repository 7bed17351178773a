package dev.inlay.internal.compute.function;

import dev.inlay.internal.vector.Positions;
import dev.inlay.internal.vector.Vectors;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import java.util.function.IntUnaryOperator;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Cuts a view of elements into one list for each row. */
final class ListBuilder {
  private final ColumnVector noElements;
  private final SharedLists lists = new SharedLists();
  private final View out = new View();
  private long[] offsets = {};
  private long[] lengths = {};

  ListBuilder(DataType element) {
    noElements = Vectors.create(element, 1);
  }

  /**
   * Lists that are NULL where the model is.
   *
   * @param firstOf the first element of a row's list; for the row past the last, their count
   * @param elements null if there are none
   */
  View of(View model, IntUnaryOperator firstOf, @Nullable View elements) {
    offsets = Positions.grow(offsets, model.size);
    lengths = Positions.grow(lengths, model.size);
    offsets[0] = 0;
    for (int row = 0; row < model.size; row++) {
      offsets[row + 1] = firstOf.applyAsInt(row + 1);
      lengths[row] = offsets[row + 1] - offsets[row];
    }
    int count = (int) offsets[model.size];
    return out.pick(
        lists.of(offsets, lengths, elements == null || count == 0 ? noElements : elements, count),
        null,
        model.nulls(),
        model.size);
  }
}
