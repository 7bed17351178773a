package dev.inlay.internal.vector;

import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** A test of one value, which is not NULL, in a vector that holds its values itself. */
public interface SlotTest {
  boolean passes(ColumnVector vector, int slot);
}
