package dev.inlay.internal.hive.scan;

import java.util.AbstractList;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/**
 * A whole batch in the place of a row. Hive's map operator and table scan pass it on untouched, to
 * the pipeline that the hook has put after them.
 */
public final class ScanBatch extends AbstractList<Object> {
  public final VectorizedRowBatch batch;

  ScanBatch(VectorizedRowBatch batch) {
    this.batch = batch;
  }

  @Override
  public Object get(int column) {
    throw new IllegalStateException(
        "One of Hive's operators took a batch of Inlay's for a row. SET inlay.pipeline=false.");
  }

  @Override
  public int size() {
    return batch.numCols;
  }
}
