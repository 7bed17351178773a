package dev.inlay.testing;

import dev.inlay.internal.vector.Vectors;
import dev.inlay.type.DataType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;

/** Reads vectors as Hive's operators do, and checks what they rely on. */
public final class VectorValues {
  private VectorValues() {}

  public static List<Object> struct(ColumnVector[] fields, DataType type, int slot, boolean top) {
    List<Object> values = new ArrayList<>();
    for (int i = 0; i < type.children().size(); i++) {
      values.add(value(fields[i], type.child(i), slot, top));
    }
    return values;
  }

  private static Object value(ColumnVector vector, DataType type, int index, boolean top) {
    check(top || !vector.isRepeating, "a nested vector repeats");
    int slot = vector.isRepeating ? 0 : index;
    if (vector.isNull[slot]) {
      check(!vector.noNulls, "noNulls hides a NULL");
      check(
          !(vector instanceof MultiValuedColumnVector lists) || lists.lengths[slot] == 0,
          "a NULL has elements");
      return null;
    }
    if (vector instanceof StructColumnVector structs) {
      return struct(structs.fields, type, slot, false);
    }
    if (!(vector instanceof MultiValuedColumnVector lists)) {
      return Scan.plain(Vectors.scalar(vector, type, slot));
    }
    int start = (int) lists.offsets[slot];
    int end = start + (int) lists.lengths[slot];
    check(end <= lists.childCount, "elements lie past childCount");
    if (vector instanceof ListColumnVector list) {
      return IntStream.range(start, end)
          .mapToObj(i -> value(list.child, type.child(0), i, false))
          .toList();
    }
    MapColumnVector map = (MapColumnVector) vector;
    Map<Object, Object> entries = new LinkedHashMap<>();
    for (int i = start; i < end; i++) {
      entries.put(
          value(map.keys, type.child(0), i, false), value(map.values, type.child(1), i, false));
    }
    check(entries.size() == end - start, "a key repeats");
    return entries;
  }

  private static void check(boolean holds, String fault) {
    if (!holds) {
      throw new AssertionError(fault);
    }
  }
}
