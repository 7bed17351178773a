package dev.inlay.internal.compute.row;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.serde2.lazy.LazyArray;
import org.apache.hive.com.esotericsoftware.kryo.Kryo;
import org.apache.hive.com.esotericsoftware.kryo.Serializer;
import org.apache.hive.com.esotericsoftware.kryo.io.Input;
import org.apache.hive.com.esotericsoftware.kryo.io.Output;
import org.jspecify.annotations.Nullable;

/**
 * A hybrid grace hash join, the default on Hive 3, spills rows with Kryo. This writes a view's
 * values instead of its whole batch, and reads them back as a copy that the same inspector accepts.
 */
public final class SpillSerializer extends Serializer<Object> {
  @Override
  public void write(Kryo kryo, Output out, Object view) {
    List<@Nullable Object> values = new ArrayList<>();
    if (view instanceof Map) {
      ((Map<?, ?>) view)
          .forEach(
              (key, value) -> {
                values.add(key);
                values.add(value);
              });
    } else {
      values.addAll(view instanceof LazyArray ? ((LazyArray) view).getList() : (List<?>) view);
    }
    out.writeInt(values.size());
    values.forEach(value -> kryo.writeClassAndObject(out, value));
  }

  @Override
  public Object read(Kryo kryo, Input in, Class<?> type) {
    List<@Nullable Object> values = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      values.add(kryo.readClassAndObject(in));
    }
    if (type == MapView.class) {
      Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
      for (int i = 0; i < values.size(); i += 2) {
        map.put(values.get(i), values.get(i + 1));
      }
      return map;
    }
    return LazyArray.class.isAssignableFrom(type) ? new SpilledList(values) : values;
  }
}
