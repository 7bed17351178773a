package dev.inlay.internal.hive.inspect;

import dev.inlay.type.DataType;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.expressions.StringExpr;
import org.apache.hadoop.io.Text;
import org.apache.hive.com.esotericsoftware.kryo.DefaultSerializer;
import org.jspecify.annotations.Nullable;

/** A map in a batch. Its keys are distinct and not NULL. */
@DefaultSerializer(SpillSerializer.class)
final class MapView extends AbstractMap<@Nullable Object, @Nullable Object> {
  private final SlotValues<?> keys;
  private final SlotValues<?> values;
  private final boolean stringKeys;
  private final Set<Entry<@Nullable Object, @Nullable Object>> entries = new Entries();
  private int offset;
  private int end;

  private MapView(SlotValues<?> keys, SlotValues<?> values, boolean stringKeys) {
    this.keys = keys;
    this.values = values;
    this.stringKeys = stringKeys;
  }

  static SlotValues<MapView> values(DataType type, MapColumnVector maps, RowClock clock) {
    SlotValues<?> keys = SlotValues.of(type.child(0), maps.keys, clock);
    SlotValues<?> values = SlotValues.of(type.child(1), maps.values, clock);
    return new SlotValues<MapView>(maps, clock) {
      @Override
      MapView create() {
        return new MapView(keys, values, type.child(0).kind() == DataType.Kind.STRING);
      }

      @Override
      void load(MapView view, int slot) {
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
    return slot == end ? null : values.get(slot);
  }

  @Override
  public boolean containsKey(@Nullable Object key) {
    return find(key) != end;
  }

  private int find(@Nullable Object key) {
    int slot = offset;
    if (stringKeys && key instanceof Text) {
      // Compares in place, without copying each key out of the vector.
      Text wanted = (Text) key;
      BytesColumnVector text = (BytesColumnVector) keys.vector;
      while (slot < end
          && !StringExpr.equal(
              text.vector[slot],
              text.start[slot],
              text.length[slot],
              wanted.getBytes(),
              0,
              wanted.getLength())) {
        slot++;
      }
    } else {
      while (slot < end && !Objects.equals(keys.get(slot), key)) {
        slot++;
      }
    }
    return slot;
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
          return new SimpleImmutableEntry<>(keys.get(slot), values.get(slot));
        }
      };
    }
  }
}
