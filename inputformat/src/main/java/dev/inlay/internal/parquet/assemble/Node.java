package dev.inlay.internal.parquet.assemble;

import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/**
 * Fills one vector of a batch. Nodes mirror the table's type.
 *
 * <p>Between {@link #begin} and {@link #finish}, each {@link Leaf} appends to its own vector and to
 * the parents that it builds.
 */
public interface Node {
  /** Starts a batch in a freshly reset vector. */
  void begin(ColumnVector vector);

  /** Completes the vector, in which the enclosing type expects this many slots. */
  void finish(int slots) throws ColumnException;
}
