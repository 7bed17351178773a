package dev.inlay.internal.hive.exec;

import dev.inlay.internal.compute.store.Store;
import dev.inlay.internal.vector.Dictionary;
import dev.inlay.internal.vector.Positions;
import dev.inlay.internal.vector.Vectors;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Shows a value that a whole batch has, such as a path field's, as a dictionary of one entry. The
 * dictionary lasts for as long as the value does, and so does all work on it.
 */
final class RepeatedValue {
  private final DataType type;
  private final View out = new View();
  private @Nullable Dictionary dictionary;
  private int[] ones = {};

  RepeatedValue(DataType type) {
    this.type = type;
  }

  /** Takes the value in slot 0 of a flat vector. */
  View of(ColumnVector vector, int rows) {
    if (vector.isNull[0]) {
      return out.pick(vector, Positions.zeros(rows), null, rows);
    }
    if (dictionary == null || !Vectors.equal(vector, 0, dictionary.entries, 1)) {
      Store entries = Store.lasting(type);
      entries.reset(2);
      entries.setNull(0);
      entries.set(1, vector, 0);
      dictionary = new Dictionary(entries.vector(), 2);
    }
    if (ones.length < rows) {
      ones = new int[rows];
      Arrays.fill(ones, 1);
    }
    return out.ofIds(dictionary, ones, false, rows);
  }
}
