package dev.inlay.internal.parquet.assemble;

import dev.inlay.internal.parquet.convert.Conversion;
import dev.inlay.internal.parquet.decode.Scratch;
import dev.inlay.internal.parquet.decode.Values;
import dev.inlay.internal.schema.Binding;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.expressions.StringExpr;

/**
 * The keys of a {@link KeyedMapNode}. They are decoded as their numbers among the used keys, which
 * takes one comparison for each dictionary entry. Only the entries with such a number are noted.
 */
final class UsedKeysNode extends ValueNode {
  private static final long UNUSED = -1;

  /** The batch's entries that have a used key, and those keys' numbers. */
  private int[] entries = {};

  private int[] numbers = {};
  private int found;

  UsedKeysNode(
      Binding binding, Slots slots, BatchWeight weight, ColumnCursor cursor, Scratch scratch) {
    super(binding, slots, weight, cursor, scratch);
  }

  /** Turns keys, in the table's type, into their numbers. Each used key is a Long or bytes. */
  static Conversion numbering(Object[] used) {
    return (values, count) -> {
      long[] words = values.words;
      for (int i = 0; i < count; i++) {
        int key = used.length - 1;
        while (key > UNUSED && !isKey(used[key], words[i], values.bytes)) {
          key--;
        }
        words[i] = key;
      }
    };
  }

  private static boolean isKey(Object key, long word, byte[] bytes) {
    return key instanceof Long
        ? (Long) key == word
        : StringExpr.equal(
            bytes, Values.start(word), Values.length(word), (byte[]) key, 0, ((byte[]) key).length);
  }

  @Override
  public void begin(ColumnVector target) {
    super.begin(target);
    found = 0;
  }

  @Override
  void fill(int from, int to, int slotCount, int valueCount) {
    // The map refuses a NULL key before it looks at any entry.
    vector.noNulls &= valueCount == slotCount;
    if (valueCount == 0) {
      return;
    }
    int count = cursor.values().findNonNegative(valueCount);
    weigh(slotCount + 2L * Integer.BYTES * count);
    if (entries.length < found + count) {
      entries = Arrays.copyOf(entries, 2 * found + count);
      numbers = Arrays.copyOf(numbers, entries.length);
    }
    for (int i = 0; i < count; i++) {
      entries[found] = size + scratch.picks[i];
      numbers[found++] = (int) scratch.values.words[i];
    }
  }

  /** How many entries have a used key. */
  int found() {
    return found;
  }

  /** Which of the batch's entries this one of them is. */
  int entry(int index) {
    return entries[index];
  }

  /** The number of each such entry's key. The map may rewrite them. */
  int[] numbers() {
    return numbers;
  }
}
