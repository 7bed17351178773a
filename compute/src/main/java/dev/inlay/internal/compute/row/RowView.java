package dev.inlay.internal.compute.row;

import dev.inlay.type.DataType;
import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hive.com.esotericsoftware.kryo.DefaultSerializer;
import org.jspecify.annotations.Nullable;

/** The current row of a batch. Every value taken from it stays valid until it moves. */
@DefaultSerializer(SpillSerializer.class)
public final class RowView extends AbstractList<@Nullable Object> implements RandomAccess {
  private final RowClock clock = new RowClock();
  private final SlotValues<?>[] columns;
  private final @Nullable ColumnVector[] vectors;
  private int row;

  /** Shows the vectors that are in the array at the time. A column with none reads as NULL. */
  public RowView(List<DataType> types, @Nullable ColumnVector[] vectors) {
    this.vectors = vectors;
    columns = types.stream().map(type -> SlotValues.of(type, clock)).toArray(SlotValues<?>[]::new);
  }

  public RowView moveTo(int batchRow) {
    row = batchRow;
    clock.tick();
    return this;
  }

  /**
   * Makes all that was taken from it read as NULL. On MR, functions such as map_values keep their
   * last result in a plan that Hive serializes later.
   */
  public void close() {
    clock.stop();
  }

  @Override
  public @Nullable Object get(int column) {
    ColumnVector vector = vectors[column];
    return vector == null ? null : columns[column].get(vector, vector.isRepeating ? 0 : row);
  }

  @Override
  public int size() {
    return columns.length;
  }
}
