package dev.inlay.internal.parquet.assemble;

import dev.inlay.internal.parquet.decode.Memory;
import dev.inlay.internal.vector.DictionaryStrings;
import dev.inlay.internal.vector.Vectors;
import dev.inlay.internal.vector.View;
import java.util.Arrays;
import java.util.BitSet;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Leaves one entry for each key of a map, with the last value. Hive's lookups, extraction and
 * serialization each treat a repeated key differently.
 *
 * <p>One hash table serves all maps without being cleared: keys are numbered in order, so an entry
 * numbered below the current map's first key counts as empty.
 */
final class DuplicateKeys {
  private static final long MIX = 0x9E3779B97F4A7C15L;
  private static final int MIN_TABLE = 1024;

  /** With fewer keys to a map, a loop for each map costs more in mispredictions than it saves. */
  private static final int WIDE = 16;

  private final BitSet dropped = new BitSet();
  private long[] hashes = {};

  /** At each map's first key, that key's index; 0 elsewhere. */
  private int[] firstKeys = {};

  private int[] table = {};

  /** The number of this batch's first key. */
  private int base = 1;

  /** By the byte at which a dictionary entry starts: the number of the last map that had it. */
  private int[] lastMaps = {};

  private int mapsSeen;

  /**
   * For each key: its dictionary id, or the byte at which it starts. Either is within the bytes.
   */
  private static int[] entriesOf(ColumnVector keys) {
    return View.baseOf(keys) == keys
        ? ((BytesColumnVector) keys).start
        : ((DictionaryStrings) keys).ids;
  }

  /** Whether some map has two keys that start at the same byte of their dictionary. */
  private boolean repeatsAnEntry(MapColumnVector maps, int size, byte[] dictionary) {
    if (lastMaps.length < dictionary.length || mapsSeen > Integer.MAX_VALUE - size) {
      lastMaps = new int[dictionary.length];
      mapsSeen = 0;
    }
    int[] last = lastMaps;
    int[] starts = entriesOf(maps.keys);
    int number = mapsSeen;
    mapsSeen += size;
    for (int map = 0, key = 0; map < size; map++) {
      number++;
      for (int end = key + (int) maps.lengths[map]; key < end; key++) {
        int entry = starts[key];
        if (last[entry] == number) {
          return true;
        }
        last[entry] = number;
      }
    }
    return false;
  }

  /** Takes the bytes that all keys point into, if keys that start at different ones differ. */
  void remove(MapColumnVector maps, int size, byte @Nullable [] dictionary) {
    long longest = 0;
    for (int i = 0; i < size; i++) {
      longest |= maps.lengths[i];
    }
    int keys = maps.childCount;
    if (longest < 2
        || (dictionary != null && keys / WIDE >= size && !repeatsAnEntry(maps, size, dictionary))) {
      return;
    }
    prepare(keys, (int) Math.min(keys, longest));
    for (int i = 0; i < size; i++) {
      firstKeys[(int) maps.offsets[i]] = (int) maps.offsets[i];
    }
    if (dictionary == null) {
      if (maps.keys instanceof DictionaryStrings) {
        ((DictionaryStrings) maps.keys).dropIds(keys);
      }
      hash(maps.keys, keys);
    } else {
      int[] starts = entriesOf(maps.keys);
      for (int i = 0; i < keys; i++) {
        hashes[i] = starts[i];
      }
    }
    findDuplicates(maps, keys);
    base += keys;
    if (!dropped.isEmpty()) {
      compact(maps, size);
      dropped.clear();
    }
  }

  private void prepare(int keys, int longest) {
    if (hashes.length <= keys) {
      hashes = new long[keys + keys / 4 + 1];
      firstKeys = new int[hashes.length];
    }
    Arrays.fill(firstKeys, 0, keys + 1, 0);
    // A sparse table keeps collisions, which are mispredicted, rare.
    int wanted =
        Math.max(MIN_TABLE, Integer.highestOneBit(longest) * (longest < MIN_TABLE ? 32 : 4));
    if (table.length < wanted || base > Integer.MAX_VALUE - keys) {
      table = new int[wanted];
      base = 1;
    }
  }

  private void findDuplicates(MapColumnVector maps, int keys) {
    int[] numbers = table;
    int shift = Long.SIZE - Integer.numberOfTrailingZeros(numbers.length);
    int first = 0;
    for (int key = 0; key < keys; key++) {
      first = Math.max(first, firstKeys[key]);
      int bucket = (int) (hashes[key] * MIX >>> shift);
      if (numbers[bucket] < base + first) {
        numbers[bucket] = base + key;
      } else {
        probe(maps, key, bucket, first);
      }
    }
  }

  private void probe(MapColumnVector maps, int key, int firstBucket, int first) {
    int bucket = firstBucket;
    for (; table[bucket] >= base + first; bucket = (bucket + 1) & (table.length - 1)) {
      int earlier = table[bucket] - base;
      if (hashes[earlier] == hashes[key]
          && (View.baseOf(maps.keys) != maps.keys
              || Vectors.equal(maps.keys, earlier, maps.keys, key))) {
        Vectors.copySlot(maps.values, key, earlier);
        dropped.set(key);
        return;
      }
    }
    table[bucket] = base + key;
  }

  private void compact(MapColumnVector maps, int size) {
    for (int i = 0; i < size; i++) {
      int start = (int) maps.offsets[i];
      int kept = start;
      for (int entry = start; entry < start + maps.lengths[i]; entry++) {
        if (!dropped.get(entry)) {
          Vectors.copySlot(maps.keys, entry, kept);
          Vectors.copySlot(maps.values, entry, kept++);
        }
      }
      maps.lengths[i] = (long) kept - start;
    }
  }

  private void hash(ColumnVector keys, int count) {
    long[] out = hashes;
    if (keys instanceof BytesColumnVector) {
      BytesColumnVector text = (BytesColumnVector) keys;
      for (int i = 0; i < count; i++) {
        out[i] = hash(text.vector[i], text.start[i], text.length[i]);
      }
    } else if (keys instanceof LongColumnVector) {
      System.arraycopy(((LongColumnVector) keys).vector, 0, out, 0, count);
    } else if (keys instanceof DoubleColumnVector) {
      for (int i = 0; i < count; i++) {
        out[i] = Double.doubleToLongBits(((DoubleColumnVector) keys).vector[i]);
      }
    } else if (keys instanceof TimestampColumnVector) {
      TimestampColumnVector times = (TimestampColumnVector) keys;
      for (int i = 0; i < count; i++) {
        out[i] = times.time[i] * MIX + times.nanos[i];
      }
    } else {
      for (int i = 0; i < count; i++) {
        out[i] = ((DecimalColumnVector) keys).vector[i].newFasterHashCode();
      }
    }
  }

  /**
   * Three words that may overlap cover a key of up to 24 bytes, with no loop to mispredict. The
   * arrays behind our vectors are padded, so a word can always be read whole.
   */
  private static long hash(byte[] bytes, int start, int length) {
    int beyondWord = length - Long.BYTES;
    int last = beyondWord & ~(beyondWord >> 31);
    int unused = 8 * (last - beyondWord);
    long hash = mix(length, Memory.getLong(bytes, start) << unused);
    hash = mix(hash, Memory.getLong(bytes, start + (last >> 1)) << unused);
    hash = mix(hash, Memory.getLong(bytes, start + last) << unused);
    for (int at = Long.BYTES; length > 3 * Long.BYTES && at < last; at += Long.BYTES) {
      hash = mix(hash, Memory.getLong(bytes, start + at));
    }
    return length == 0 ? 0 : hash;
  }

  private static long mix(long hash, long word) {
    return Long.rotateLeft((hash ^ word) * MIX, 29);
  }
}
