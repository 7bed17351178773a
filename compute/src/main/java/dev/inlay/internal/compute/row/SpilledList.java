package dev.inlay.internal.compute.row;

import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.serde2.lazy.LazyArray;
import org.apache.hive.com.esotericsoftware.kryo.DefaultSerializer;
import org.jspecify.annotations.Nullable;

/** A {@link ListView}'s elements, back from disk. */
@DefaultSerializer(SpillSerializer.class)
final class SpilledList extends LazyArray {
  private final List<@Nullable Object> elements;

  SpilledList(List<@Nullable Object> elements) {
    super(null);
    this.elements = elements;
  }

  @Override
  public int getListLength() {
    return elements.size();
  }

  @Override
  public @Nullable Object getListElementObject(int index) {
    return index < 0 || index >= elements.size() ? null : elements.get(index);
  }

  @Override
  public List<@Nullable Object> getList() {
    return new ArrayList<>(elements);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SpilledList && elements.equals(((SpilledList) other).elements);
  }

  @Override
  public int hashCode() {
    return elements.hashCode();
  }
}
