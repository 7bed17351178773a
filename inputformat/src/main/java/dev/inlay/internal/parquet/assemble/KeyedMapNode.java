package dev.inlay.internal.parquet.assemble;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.internal.schema.Projection;
import dev.inlay.internal.vector.Dictionary;
import dev.inlay.internal.vector.DictionaryStrings;
import dev.inlay.internal.vector.Positions;
import dev.inlay.internal.vector.Vectors;
import java.util.Arrays;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.jspecify.annotations.Nullable;

/** A map of which only some constant keys are used. No other key is ever stored. */
final class KeyedMapNode extends ListNode {
  private final Object[] used;
  private final UsedKeysNode keys;
  private final boolean valuesPicked;

  /** Where each key was last kept. */
  private final int[] keptAt;

  /**
   * A bit for each of the batch's entries that has a used key, and their count before each word.
   */
  private long[] foundBits = {};

  private int[] foundBefore = {};
  private @Nullable Dictionary usedStrings;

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
    cutToFound(maps);
    maps.childCount = valuesPicked && !repeatsAKey(maps) ? keys.found() : compact(maps);
    setKeys(maps.keys, maps.childCount);
  }

  /** Numbers the entries among the found ones, with no loop as short as a map. */
  private void cutToFound(MapColumnVector maps) {
    int words = (maps.childCount >>> 6) + 1;
    foundBits = Positions.grow(foundBits, words);
    foundBefore = Positions.grow(foundBefore, words);
    Arrays.fill(foundBits, 0, words, 0);
    for (int i = 0; i < keys.found(); i++) {
      foundBits[keys.entry(i) >>> 6] |= 1L << keys.entry(i);
    }
    for (int word = 0; word < words; word++) {
      foundBefore[word + 1] = foundBefore[word] + Long.bitCount(foundBits[word]);
    }
    long[] offsets = maps.offsets;
    long[] lengths = maps.lengths;
    int first = 0;
    for (int map = 0; map < size; map++) {
      int end = (int) (offsets[map] + lengths[map]);
      int next = foundBefore[end >>> 6] + Long.bitCount(foundBits[end >>> 6] & ~(-1L << end));
      offsets[map] = first;
      lengths[map] = (long) next - first;
      first = next;
    }
  }

  private boolean repeatsAKey(MapColumnVector maps) {
    int[] numbers = keys.numbers();
    Arrays.fill(keptAt, -1);
    for (int map = 0; map < size; map++) {
      if (maps.lengths[map] < 2) {
        continue;
      }
      for (int i = 0, first = (int) maps.offsets[map]; i < maps.lengths[map]; i++) {
        if (keptAt[numbers[first + i]] == map) {
          return true;
        }
        keptAt[numbers[first + i]] = map;
      }
    }
    return false;
  }

  /**
   * Leaves the last value of each key, in the slot of its entry. Returns how many entries remain.
   */
  private int compact(MapColumnVector maps) {
    int[] numbers = keys.numbers();
    Arrays.fill(keptAt, -1);
    int kept = 0;
    for (int map = 0, next = 0; map < size; map++) {
      int first = kept;
      for (long end = next + maps.lengths[map]; next < end; next++) {
        int key = numbers[next];
        if (keptAt[key] < first) {
          keptAt[key] = kept;
          numbers[kept++] = key;
        }
        int value = valuesPicked ? next : keys.entry(next);
        if (value != keptAt[key]) {
          Vectors.copySlot(maps.values, value, keptAt[key]);
        }
      }
      maps.offsets[map] = first;
      maps.lengths[map] = (long) kept - first;
    }
    return kept;
  }

  private void setKeys(ColumnVector vector, int count) {
    Vectors.reserve(vector, count);
    int[] numbers = keys.numbers();
    if (!(vector instanceof DictionaryStrings)) {
      for (int slot = 0; slot < count; slot++) {
        setKey(vector, slot, used[numbers[slot]]);
      }
      return;
    }
    if (usedStrings == null) {
      usedStrings = Dictionary.ofStrings(Arrays.copyOf(used, used.length, byte[][].class));
    }
    DictionaryStrings strings = (DictionaryStrings) vector;
    strings.dictionary = usedStrings;
    for (int slot = 0; slot < count; slot++) {
      strings.ids[slot] = numbers[slot] + 1;
    }
  }

  private static void setKey(ColumnVector vector, int slot, Object key) {
    if (key instanceof Long) {
      ((LongColumnVector) vector).vector[slot] = (Long) key;
    } else {
      ((BytesColumnVector) vector).setRef(slot, (byte[]) key, 0, ((byte[]) key).length);
    }
  }
}
