package dev.inlay.internal.compute.row;

import dev.inlay.type.DataType;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.serde2.lazy.LazyArray;
import org.apache.hadoop.hive.serde2.lazy.objectinspector.LazyListObjectInspector;
import org.apache.hive.com.esotericsoftware.kryo.DefaultSerializer;
import org.jspecify.annotations.Nullable;

/**
 * An array in a batch. It is a {@link List} too, since {@code stack} in a fetch hands it on with
 * the standard inspector that it was given while the statement was planned.
 */
@DefaultSerializer(SpillSerializer.class)
final class ListView extends LazyArray implements ReadOnlyList {
  private final SlotValues<?> elements;
  private ColumnVector child = SlotValues.UNLOADED;
  private int offset;
  private int size;

  private ListView(LazyListObjectInspector inspector, SlotValues<?> elements) {
    super(inspector);
    this.elements = elements;
  }

  static SlotValues<ListView> values(DataType type, RowClock clock) {
    LazyListObjectInspector inspector = Inspectors.ofList(type);
    SlotValues<?> elements = SlotValues.of(type.child(0), clock);
    return new SlotValues<ListView>(clock) {
      @Override
      ListView create() {
        return new ListView(inspector, elements);
      }

      @Override
      void load(ListView view, ColumnVector vector, int slot) {
        ListColumnVector lists = (ListColumnVector) vector;
        view.child = lists.child;
        view.offset = (int) lists.offsets[slot];
        view.size = (int) lists.lengths[slot];
      }
    };
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public @Nullable Object get(int index) {
    if (index < 0 || index >= size) {
      throw new IndexOutOfBoundsException(index + " of " + size);
    }
    return elements.get(child, offset + index);
  }

  @Override
  public int getListLength() {
    return size;
  }

  @Override
  public @Nullable Object getListElementObject(int index) {
    return index < 0 || index >= size ? null : elements.get(child, offset + index);
  }

  /** A new list each time, because sort_array sorts the one that it is given. */
  @Override
  public List<@Nullable Object> getList() {
    List<@Nullable Object> list = new ArrayList<>(size);
    for (int slot = offset; slot < offset + size; slot++) {
      list.add(elements.get(child, slot));
    }
    return list;
  }

  /** array_distinct and its kin compare elements, which may be lists, with this. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof List && getList().equals(other);
  }

  @Override
  public int hashCode() {
    return getList().hashCode();
  }

  @Override
  public String toString() {
    return getList().toString();
  }
}
