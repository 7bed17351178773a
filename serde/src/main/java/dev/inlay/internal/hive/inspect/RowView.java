package dev.inlay.internal.hive.inspect;

import dev.inlay.type.DataType;
import java.util.AbstractList;
import java.util.RandomAccess;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hive.com.esotericsoftware.kryo.DefaultSerializer;
import org.jspecify.annotations.Nullable;

/** The current row of a batch. Every value taken from it stays valid until it moves. */
@DefaultSerializer(SpillSerializer.class)
public final class RowView extends AbstractList<@Nullable Object> implements RandomAccess {
  private final RowClock clock = new RowClock();
  private final @Nullable SlotValues<?>[] columns;
  private int row;

  /** A column with no vector reads as NULL. */
  public RowView(DataType type, @Nullable ColumnVector[] vectors) {
    columns = new SlotValues<?>[vectors.length];
    for (int i = 0; i < columns.length; i++) {
      ColumnVector vector = vectors[i];
      columns[i] = vector == null ? null : SlotValues.of(type.child(i), vector, clock);
    }
  }

  public void moveTo(int batchRow) {
    row = batchRow;
    clock.tick();
  }

  @Override
  public @Nullable Object get(int column) {
    SlotValues<?> values = columns[column];
    return values == null ? null : values.get(values.vector.isRepeating ? 0 : row);
  }

  @Override
  public int size() {
    return columns.length;
  }
}
