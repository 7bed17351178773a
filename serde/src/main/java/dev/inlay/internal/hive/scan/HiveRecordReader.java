package dev.inlay.internal.hive.scan;

import dev.inlay.ScanCounter;
import dev.inlay.internal.compute.row.RowView;
import dev.inlay.internal.scan.ReadRequest;
import dev.inlay.internal.scan.SplitReader;
import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.io.IOContext;
import org.apache.hadoop.hive.ql.io.IOContextMap;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.jspecify.annotations.Nullable;

/**
 * Gives Hive a split's rows as a cursor over batches; or, for a pipeline, the batches themselves.
 */
final class HiveRecordReader implements RecordReader<NullWritable, Writable> {
  private final SplitReader reader;
  private final JobConf job;
  private final Reporter reporter;
  private final VectorizedRowBatch batch;
  private final RowView row;
  private final @Nullable ScanBatch wholeBatch;
  private int nextRow;
  private Path file;

  /** Hive asks for this at every row, and looks the plan up again for as long as it is 0. */
  private long position = 1;

  /** Hive counts each batch as one record. */
  private long uncountedRows;

  HiveRecordReader(
      SplitReader reader, ReadRequest request, boolean batches, JobConf job, Reporter reporter) {
    this.reader = reader;
    this.job = job;
    this.reporter = reporter;
    file = reader.currentFile();
    batch = request.createBatch();
    row = new RowView(request.batchType().children(), batch.cols);
    wholeBatch = batches ? new ScanBatch(batch) : null;
  }

  @Override
  public boolean next(NullWritable key, Writable value) throws IOException {
    if (nextRow == batch.size) {
      nextRow = 0;
      if (!nextBatch()) {
        return false;
      }
    }
    if (wholeBatch == null) {
      ((RowHolder) value).hold(row.moveTo(nextRow++));
    } else {
      ((RowHolder) value).hold(wholeBatch);
      nextRow = batch.size;
      uncountedRows += batch.size - 1;
      reader.counts().add(ScanCounter.VECTOR_BATCHES, 1);
    }
    return true;
  }

  private boolean nextBatch() throws IOException {
    boolean more = reader.next(batch);
    if (more && !reader.currentFile().equals(file)) {
      // Keeps INPUT__FILE__NAME true. A context that names another file is not this reader's.
      IOContext context = IOContextMap.get(job);
      if (file.equals(context.getInputPath())) {
        context.setInputPath(reader.currentFile());
      }
      file = reader.currentFile();
    }
    position = Math.max(1, reader.position());
    return more;
  }

  @Override
  public NullWritable createKey() {
    return NullWritable.get();
  }

  @Override
  public Writable createValue() {
    return new RowHolder();
  }

  @Override
  public long getPos() {
    return position;
  }

  @Override
  public float getProgress() {
    return reader.progress();
  }

  @Override
  public void close() throws IOException {
    row.close();
    reader.close();
    reader
        .counts()
        .drainTo((name, amount) -> reporter.incrCounter(ScanCounter.GROUP, name, amount));
    if (uncountedRows > 0) {
      String vertex = job.get(Operator.CONTEXT_NAME_KEY, "").replace(' ', '_');
      reporter.incrCounter(
          job.get("hive.counters.group.name", "HIVE"),
          vertex.isEmpty() ? "RECORDS_IN" : "RECORDS_IN_" + vertex,
          uncountedRows);
      uncountedRows = 0;
    }
  }
}
