package dev.inlay.internal.vector;

import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/**
 * Values that rows refer to by id. For as long as this object is in use an id keeps its value, so
 * work on a value can be remembered by its id. Id 0 is NULL. Other ids may have equal values.
 */
public final class Dictionary {
  public final ColumnVector entries;

  /** One more than the highest id. It may grow from batch to batch. */
  public int size;

  public Dictionary(ColumnVector entries, int size) {
    this.entries = entries;
    this.size = size;
  }
}
