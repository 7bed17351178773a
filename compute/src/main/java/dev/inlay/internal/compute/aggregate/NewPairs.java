package dev.inlay.internal.compute.aggregate;

import dev.inlay.internal.vector.Dictionary;
import dev.inlay.internal.vector.Positions;
import dev.inlay.internal.vector.View;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows whose group has not had their dictionary id before. The others cannot change an
 * aggregate that ignores repeats. With no dictionary, or too many pairs, it finds every row.
 */
final class NewPairs {
  private static final long MAX_PAIRS = 1 << 24;

  private @Nullable Dictionary dictionary;

  /** Each group has room for this many ids. */
  private int stride;

  private long[] seen = {};
  private int[] buffer = {};
  private int[] rows = {};

  int[] rows() {
    return rows;
  }

  void clear() {
    dictionary = null;
  }

  /** Returns how many such rows there are. Every group's number is below the limit. */
  int find(View values, int[] groups, int groupLimit) {
    Dictionary current = values.dictionary;
    if (current == null || 2L * current.size * groupLimit > MAX_PAIRS) {
      rows = Positions.inOrder(values.size);
      return values.size;
    }
    if (current != dictionary || current.size > stride) {
      dictionary = current;
      stride = 2 * Integer.highestOneBit(current.size);
      Arrays.fill(seen, 0);
    }
    seen = Positions.grow(seen, stride * groupLimit / Long.SIZE);
    buffer = Positions.grow(buffer, values.size);
    rows = buffer;
    int[] ids = values.slots;
    int count = 0;
    for (int i = 0, size = values.size; i < size; i++) {
      int pair = groups[i] * stride + ids[i];
      if ((seen[pair >>> 6] & 1L << pair) == 0) {
        seen[pair >>> 6] |= 1L << pair;
        buffer[count++] = i;
      }
    }
    return count;
  }
}
