package dev.inlay.internal.vector;

import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/**
 * Values that rows refer to by id. For as long as this object is in use an id keeps its value, so
 * work on a value can be remembered by its id. Id 0 is NULL. Other ids may have equal values.
 */
public final class Dictionary {
  public final ColumnVector entries;

  /** One more than the highest id. It may grow from batch to batch. */
  public int size;

  /** A dictionary of these strings, with ids from 1. */
  public static Dictionary ofStrings(byte[]... strings) {
    BytesColumnVector entries = new BytesColumnVector(strings.length + 1);
    entries.setRef(0, new byte[0], 0, 0);
    entries.isNull[0] = true;
    entries.noNulls = false;
    for (int i = 0; i < strings.length; i++) {
      entries.setRef(i + 1, strings[i], 0, strings[i].length);
    }
    return new Dictionary(entries, strings.length + 1);
  }

  public Dictionary(ColumnVector entries, int size) {
    this.entries = entries;
    this.size = size;
  }
}
