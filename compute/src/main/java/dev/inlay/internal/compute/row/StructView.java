package dev.inlay.internal.compute.row;

import dev.inlay.type.DataType;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.RandomAccess;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hive.com.esotericsoftware.kryo.DefaultSerializer;
import org.jspecify.annotations.Nullable;

/** A struct in a batch, as the list of its fields. */
@DefaultSerializer(SpillSerializer.class)
final class StructView extends AbstractList<@Nullable Object> implements RandomAccess {
  private final SlotValues<?>[] fields;
  private ColumnVector[] vectors = {};
  private int slot;

  private StructView(SlotValues<?>[] fields) {
    this.fields = fields;
  }

  static SlotValues<StructView> values(DataType type, RowClock clock) {
    SlotValues<?>[] fields = new SlotValues<?>[type.children().size()];
    Arrays.setAll(fields, i -> SlotValues.of(type.child(i), clock));
    return new SlotValues<StructView>(clock) {
      @Override
      StructView create() {
        return new StructView(fields);
      }

      @Override
      void load(StructView view, ColumnVector vector, int slot) {
        view.vectors = ((StructColumnVector) vector).fields;
        view.slot = slot;
      }
    };
  }

  @Override
  public @Nullable Object get(int field) {
    return fields[field].get(vectors[field], slot);
  }

  @Override
  public int size() {
    return fields.length;
  }
}
