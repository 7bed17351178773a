package dev.inlay.internal.hive.scan;

import dev.inlay.InlayException;
import dev.inlay.internal.hive.inspect.RowView;
import dev.inlay.scan.InlaySplit;
import dev.inlay.scan.ReadRequest;
import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;

/** Serves Hive's row operators with a cursor over batches. */
final class RowRecordReader extends HiveRecordReader {
  private final VectorizedRowBatch batch;
  private final RowView row;
  private int next;

  RowRecordReader(InlaySplit split, ReadRequest request, JobConf job, Reporter reporter)
      throws InlayException {
    super(split, request, job, reporter);
    batch = request.createBatch();
    row = new RowView(request.batchType(), batch.cols);
  }

  @Override
  public Writable createValue() {
    return new RowHolder();
  }

  @Override
  public boolean next(NullWritable key, Writable value) throws IOException {
    if (next == batch.size) {
      next = 0;
      if (!nextBatch(batch)) {
        return false;
      }
    }
    row.moveTo(next++);
    ((RowHolder) value).hold(row);
    return true;
  }
}
