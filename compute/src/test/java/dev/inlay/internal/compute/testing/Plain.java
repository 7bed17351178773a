package dev.inlay.internal.compute.testing;

import dev.inlay.internal.compute.store.Results;
import dev.inlay.internal.schema.Projection;
import dev.inlay.internal.vector.Vectors;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;

/** Reads vectors into the values of {@link RandomValues}, and checks their contract. */
public final class Plain {
  private Plain() {}

  public static List<Object> values(View view, DataType type) {
    return IntStream.range(0, view.size).mapToObj(i -> value(view, type, i)).toList();
  }

  public static Object value(ColumnVector vector, DataType type, int position) {
    ColumnVector base = View.baseOf(vector);
    int slot = View.slotOf(vector, position);
    check(slot >= 0 && slot < base.isNull.length, "a slot cannot be read");
    if (vector instanceof View view && view.dictionary != null) {
      check(slot < view.dictionary.size, "an id lies past its dictionary");
      check(view.isNull[position] == base.isNull[slot], "only a NULL has the id of a NULL");
    }
    if (vector.isNull[position]) {
      check(!vector.noNulls, "noNulls hides a NULL");
      return null;
    }
    if (base instanceof StructColumnVector structs) {
      return IntStream.range(0, structs.fields.length)
          .mapToObj(i -> value(structs.fields[i], type.child(i), slot))
          .toList();
    }
    if (base instanceof MultiValuedColumnVector collections) {
      return entries(collections, type, slot);
    }
    if (base instanceof DoubleColumnVector numbers) {
      return numbers.vector[slot];
    }
    check(!Results.holdsLongs(type) || base instanceof LongColumnVector, "a number is no long");
    Object value = Vectors.scalar(base, type, slot);
    check(
        !(value instanceof Boolean) || ((LongColumnVector) base).vector[slot] >>> 1 == 0,
        "a boolean is not 0 or 1");
    return value instanceof BigDecimal decimal
        ? decimal.stripTrailingZeros()
        : value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value;
  }

  private static Object entries(MultiValuedColumnVector base, DataType type, int slot) {
    int first = (int) base.offsets[slot];
    int end = first + (int) base.lengths[slot];
    check(end == first || end <= base.childCount, "entries lie past childCount");
    if (base instanceof MapColumnVector maps) {
      Map<Object, Object> entries = new LinkedHashMap<>();
      for (int i = first; i < end; i++) {
        entries.put(value(maps.keys, type.child(0), i), value(maps.values, type.child(1), i));
      }
      check(entries.size() == end - first, "a key repeats");
      return entries;
    }
    return IntStream.range(first, end)
        .mapToObj(i -> value(((ListColumnVector) base).child, type.child(0), i))
        .toList();
  }

  /** What is left of a value if a reader leaves out all that it may. */
  public static Object project(Object value, DataType type, Projection used) {
    if (value == null || used == null) {
      return null;
    }
    if (value instanceof Map<?, ?> map) {
      Map<Object, Object> kept = new LinkedHashMap<>();
      map.forEach((key, each) -> kept.put(key, project(each, type.child(1), used.element())));
      kept.keySet().removeIf(key -> used.keys() != null && !used.keys().contains(key));
      return kept;
    }
    if (!(value instanceof List<?> parts)) {
      return value;
    }
    return type.kind() == Kind.ARRAY
        ? parts.stream()
            .limit(used.elementLimit())
            .map(each -> project(each, type.child(0), used.element()))
            .toList()
        : IntStream.range(0, parts.size())
            .mapToObj(i -> project(parts.get(i), type.child(i), used.field(type.names().get(i))))
            .toList();
  }

  private static void check(boolean holds, String fault) {
    if (!holds) {
      throw new AssertionError(fault);
    }
  }
}
