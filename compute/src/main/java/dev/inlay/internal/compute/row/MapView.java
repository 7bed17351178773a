package dev.inlay.internal.compute.row;

import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.expressions.StringExpr;
import org.apache.hadoop.io.Text;
import org.apache.hive.com.esotericsoftware.kryo.DefaultSerializer;
import org.jspecify.annotations.Nullable;

/** A map in a batch. Its keys are distinct. */
@DefaultSerializer(SpillSerializer.class)
final class MapView extends AbstractMap<@Nullable Object, @Nullable Object> {
  private final SlotValues<?> keys;
  private final SlotValues<?> values;
  private final boolean stringKeys;
  private final Set<Entry<@Nullable Object, @Nullable Object>> entries = new Entries();
  private ColumnVector keyVector = SlotValues.UNLOADED;
  private ColumnVector valueVector = SlotValues.UNLOADED;
  private int offset;
  private int end;

  private MapView(SlotValues<?> keys, SlotValues<?> values, boolean stringKeys) {
    this.keys = keys;
    this.values = values;
    this.stringKeys = stringKeys;
  }

  static SlotValues<MapView> values(DataType type, RowClock clock) {
    SlotValues<?> keys = SlotValues.of(type.child(0), clock);
    SlotValues<?> values = SlotValues.of(type.child(1), clock);
    return new SlotValues<MapView>(clock) {
      @Override
      MapView create() {
        return new MapView(keys, values, type.child(0).kind() == DataType.Kind.STRING);
      }

      @Override
      void load(MapView view, ColumnVector vector, int slot) {
        MapColumnVector maps = (MapColumnVector) vector;
        view.keyVector = maps.keys;
        view.valueVector = maps.values;
        view.offset = (int) maps.offsets[slot];
        view.end = view.offset + (int) maps.lengths[slot];
      }
    };
  }

  @Override
  public int size() {
    return end - offset;
  }

  @Override
  public @Nullable Object get(@Nullable Object key) {
    int slot = find(key);
    return slot == end ? null : values.get(valueVector, slot);
  }

  @Override
  public boolean containsKey(@Nullable Object key) {
    return find(key) != end;
  }

  private int find(@Nullable Object key) {
    int slot = offset;
    while (slot < end && !hasKey(slot, key)) {
      slot++;
    }
    return slot;
  }

  private boolean hasKey(int slot, @Nullable Object key) {
    if (!stringKeys || !(key instanceof Text) || keyVector.isNull[slot]) {
      return Objects.equals(keys.get(keyVector, slot), key);
    }
    // Compares in place, without copying each key out of the vector.
    Text wanted = (Text) key;
    BytesColumnVector text = (BytesColumnVector) View.baseOf(keyVector);
    int at = View.slotOf(keyVector, slot);
    return StringExpr.equal(
        text.vector[at], text.start[at], text.length[at], wanted.getBytes(), 0, wanted.getLength());
  }

  @Override
  public Set<Entry<@Nullable Object, @Nullable Object>> entrySet() {
    return entries;
  }

  private final class Entries extends AbstractSet<Entry<@Nullable Object, @Nullable Object>> {
    @Override
    public int size() {
      return end - offset;
    }

    @Override
    public Iterator<Entry<@Nullable Object, @Nullable Object>> iterator() {
      return new Iterator<Entry<@Nullable Object, @Nullable Object>>() {
        private int next = offset;

        @Override
        public boolean hasNext() {
          return next < end;
        }

        @Override
        public Entry<@Nullable Object, @Nullable Object> next() {
          if (next >= end) {
            throw new NoSuchElementException();
          }
          int slot = next++;
          return new SimpleImmutableEntry<>(
              keys.get(keyVector, slot), values.get(valueVector, slot));
        }
      };
    }
  }
}
