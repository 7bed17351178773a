package dev.inlay.internal.parquet.assemble;

import dev.inlay.internal.parquet.decode.DecodeException;
import dev.inlay.internal.parquet.decode.Scratch;
import dev.inlay.internal.schema.Binding;
import dev.inlay.internal.vector.Vectors;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** The primitive values of a {@link KeyedMapNode}: one slot for each entry that its keys found. */
final class PickedValuesNode extends ValueNode {
  private final UsedKeysNode keys;
  private int picked;

  /** The keys' leaf must read each row first. */
  PickedValuesNode(
      Binding binding,
      Slots slots,
      BatchWeight weight,
      ColumnCursor cursor,
      Scratch scratch,
      UsedKeysNode keys) {
    super(binding, slots, weight, cursor, scratch);
    this.keys = keys;
  }

  @Override
  public void begin(ColumnVector target) {
    super.begin(target);
    picked = 0;
  }

  @Override
  int filledSlots() {
    return picked;
  }

  @Override
  void fill(int from, int to, int slotCount, int valueCount) {
    if (keys.size < size + slotCount) {
      throw DecodeException.corrupt("a map has more values than keys");
    }
    Vectors.reserve(vector, keys.found());
    int first = picked;
    int count = 0;
    int slot = size;
    int value = 0;
    for (int word = from >>> 6; word << 6 < to; word++) {
      long starts = slots.starts(word) & Slots.range(word, from, to);
      long values = starts & slots.defined(word);
      int end = slot + Long.bitCount(starts);
      for (; picked < keys.found() && keys.entry(picked) < end; picked++) {
        int bit = Slots.select(starts, keys.entry(picked) - slot);
        int present = (int) (values >>> bit) & 1;
        vector.isNull[picked] = present == 0;
        scratch.picks[count] = (char) (value + Long.bitCount(values & ~(-1L << bit)));
        scratch.places[count] = (char) (picked - first);
        count += present;
      }
      slot = end;
      value += Long.bitCount(values);
    }
    vector.noNulls &= count == picked - first;
    weigh((long) (picked - first) * writer.bytesPerSlot(vector));
    store(valueCount, count, first, picked - first, scratch.places);
  }
}
