package dev.inlay.row;

import dev.inlay.internal.scan.JobReader;
import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** Moves an {@link InlayRow} along a task's batches. The input formats use it; jobs need not. */
public final class RowCursor {
  private final JobReader batches;
  private int next;

  public RowCursor(JobReader batches) {
    this.batches = batches;
  }

  /** Points the row at the next one, or returns false at the end. */
  public boolean advance(InlayRow row) throws IOException {
    VectorizedRowBatch batch = batches.batch();
    if (next == batch.size) {
      next = 0;
      if (!batches.next()) {
        return false;
      }
    }
    row.moveTo(batches.type(), batch.cols, batch.selectedInUse ? batch.selected[next] : next);
    next++;
    return true;
  }
}
