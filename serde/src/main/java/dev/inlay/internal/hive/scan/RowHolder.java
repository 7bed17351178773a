package dev.inlay.internal.hive.scan;

import java.io.DataInput;
import java.io.DataOutput;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.io.Writable;

/** Carries the current row from the record reader to the SerDe. */
public final class RowHolder implements Writable {
  private List<?> row = Collections.emptyList();

  RowHolder() {}

  void hold(List<?> current) {
    row = current;
  }

  public List<?> row() {
    return row;
  }

  @Override
  public void write(DataOutput out) {
    throw new UnsupportedOperationException("A row is a cursor into its reader's batch");
  }

  @Override
  public void readFields(DataInput in) {
    throw new UnsupportedOperationException("A row is a cursor into its reader's batch");
  }
}
