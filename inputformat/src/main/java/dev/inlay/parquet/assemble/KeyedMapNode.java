package dev.inlay.parquet.assemble;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.internal.vector.Vectors;
import dev.inlay.schema.Projection;
import java.util.Arrays;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;

/** A map of which only some constant keys are used. No other key is ever stored. */
final class KeyedMapNode extends ListNode {
  private final Object[] used;
  private final UsedKeysNode keys;
  private final boolean valuesPicked;

  /** Where each key was last kept. */
  private final int[] keptAt;

  KeyedMapNode(
      String name,
      Slots slots,
      BatchWeight weight,
      ColumnCursor cursor,
      Nesting inside,
      Object[] used,
      UsedKeysNode keys,
      Node values) {
    super(name, slots, weight, cursor, inside, Projection.NO_LIMIT, keys, values);
    this.used = used;
    this.keys = keys;
    valuesPicked = values instanceof PickedValuesNode;
    keptAt = new int[used.length];
  }

  /** Keys as vectors hold them: each a Long or bytes. */
  static Object[] stored(Set<Object> keys) {
    return keys.stream()
        .map(key -> key instanceof String ? ((String) key).getBytes(UTF_8) : key)
        .toArray();
  }

  @Override
  public void finish(int expected) throws ColumnException {
    super.finish(expected);
    MapColumnVector maps = (MapColumnVector) vector;
    refuseNullKeys();
    Vectors.reserve(maps.keys, keys.found());
    Arrays.fill(keptAt, -1);
    int kept = 0;
    int next = 0;
    for (int map = 0; map < size; map++) {
      int first = kept;
      long end = maps.offsets[map] + maps.lengths[map];
      for (; next < keys.found() && keys.entry(next) < end; next++) {
        int key = keys.number(next);
        if (keptAt[key] < first) {
          keptAt[key] = kept++;
          setKey(maps.keys, keptAt[key], used[key]);
        }
        int value = valuesPicked ? next : keys.entry(next);
        if (value != keptAt[key]) {
          Vectors.copySlot(maps.values, value, keptAt[key]);
        }
      }
      maps.offsets[map] = first;
      maps.lengths[map] = (long) kept - first;
    }
    maps.childCount = kept;
  }

  private static void setKey(ColumnVector vector, int slot, Object key) {
    if (key instanceof Long) {
      ((LongColumnVector) vector).vector[slot] = (Long) key;
    } else {
      ((BytesColumnVector) vector).setRef(slot, (byte[]) key, 0, ((byte[]) key).length);
    }
  }
}
