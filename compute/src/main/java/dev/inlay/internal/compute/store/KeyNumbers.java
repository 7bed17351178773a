package dev.inlay.internal.compute.store;

import dev.inlay.internal.vector.Dictionary;
import dev.inlay.internal.vector.Positions;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the distinct values of one key from 0, in the order in which they are first seen. NULL is
 * a value like any other. A dictionary's entry is hashed only when a row first has it.
 */
final class KeyNumbers {
  private static final int UNKNOWN = -1;

  /** Whole numbers near 0 are looked up by their value, as ids are. */
  private static final int SMALL_RANGE = 1 << 12;

  /** That range grows with the keys, by this many numbers for each. */
  private static final long RANGE_PER_KEY = 8;

  private final DataType type;
  private final boolean asLongs;
  private final LongTable longs = new LongTable();
  private final BytesTable strings = new BytesTable();
  private final KeyBytes spelling = new KeyBytes();
  private int numberOfNull = UNKNOWN;

  private @Nullable Dictionary dictionary;
  private int[] numberOfId = {};
  private int knownIds;
  private int[] numberOfSmall = {};
  private int[] smallIds = {};

  KeyNumbers(DataType type) {
    this.type = type;
    asLongs = type.kind().isFloating() || Results.holdsLongs(type);
  }

  int size() {
    return asLongs ? longs.size() : strings.size();
  }

  long bytes() {
    return longs.bytes()
        + strings.bytes()
        + (long) Integer.BYTES * (numberOfId.length + numberOfSmall.length);
  }

  void number(View keys, int[] out) {
    if (keys.dictionary != null) {
      follow(keys.dictionary);
      numberIds(keys, keys.slots, numberOfId, out);
    } else if (asLongs && !type.kind().isFloating() && findSmallIds(keys)) {
      numberIds(keys, smallIds, numberOfSmall, out);
    } else if (asLongs && !type.kind().isFloating()) {
      long[] values = keys.longs();
      for (int i = 0; i < keys.size; i++) {
        out[i] = keys.isNull[i] ? numberOfNull() : longs.numberOf(values[i]);
      }
    } else {
      for (int i = 0; i < keys.size; i++) {
        out[i] = numberOf(keys, i);
      }
    }
  }

  private void follow(Dictionary current) {
    if (current != dictionary) {
      dictionary = current;
      knownIds = 0;
    }
    numberOfId = Positions.grow(numberOfId, current.size);
    Arrays.fill(numberOfId, knownIds, current.size, UNKNOWN);
    knownIds = current.size;
  }

  /** Gives NULL the id 0, and -1 and up the ids from 1. Returns whether all of them are small. */
  private boolean findSmallIds(View keys) {
    smallIds = Positions.grow(smallIds, keys.size);
    long[] values = keys.longs();
    boolean[] isNull = keys.isNull;
    long bits = 0;
    for (int i = 0; i < keys.size; i++) {
      long present = Positions.bit(isNull[i]) - 1L;
      long above = (values[i] + 1) & present;
      bits |= above;
      smallIds[i] = (int) (above - present);
    }
    if (bits < 0 || bits >= Math.min(SMALL_RANGE + RANGE_PER_KEY * size(), 1 << 28)) {
      return false;
    }
    int before = numberOfSmall.length;
    numberOfSmall = Positions.grow(numberOfSmall, (int) bits + 2);
    Arrays.fill(numberOfSmall, before, numberOfSmall.length, UNKNOWN);
    return true;
  }

  private void numberIds(View keys, int[] ids, int[] known, int[] out) {
    for (int i = 0, count = keys.size; i < count; i++) {
      int number = known[ids[i]];
      if (number == UNKNOWN) {
        number = numberOf(keys, i);
        known[ids[i]] = number;
      }
      out[i] = number;
    }
  }

  private int numberOf(View keys, int position) {
    if (keys.isNull[position]) {
      return numberOfNull();
    }
    int slot = keys.slots[position];
    if (asLongs) {
      return longs.numberOf(
          keys.base instanceof LongColumnVector
              ? ((LongColumnVector) keys.base).vector[slot]
              : Double.doubleToLongBits(((DoubleColumnVector) keys.base).vector[slot]));
    }
    if (keys.base instanceof BytesColumnVector) {
      BytesColumnVector text = (BytesColumnVector) keys.base;
      return strings.numberOf(text.vector[slot], text.start[slot], text.length[slot]);
    }
    spelling.set(type, keys, position);
    return strings.numberOf(spelling.bytes, 0, spelling.length);
  }

  private int numberOfNull() {
    if (numberOfNull == UNKNOWN) {
      numberOfNull = asLongs ? longs.skipNumber() : strings.skipNumber();
    }
    return numberOfNull;
  }
}
