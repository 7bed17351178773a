package dev.inlay.internal.scan;

import dev.inlay.internal.Counts;
import dev.inlay.type.DataType;
import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** A MapReduce task's batches of one split. */
public final class JobReader implements Closeable {
  private final SplitReader reader;
  private final DataType type;
  private final VectorizedRowBatch batch;

  JobReader(SplitReader reader, ReadRequest request) {
    this.reader = reader;
    this.type = request.batchType();
    this.batch = request.createBatch();
  }

  /** The names and types of the batch's columns. */
  public DataType type() {
    return type;
  }

  /** The one batch, which {@link #next} refills. */
  public VectorizedRowBatch batch() {
    return batch;
  }

  public boolean next() throws IOException {
    return reader.next(batch);
  }

  /** What has been read and skipped. Report it after {@link #close}. */
  public Counts counts() {
    return reader.counts();
  }

  public long position() {
    return reader.position();
  }

  public float progress() {
    return reader.progress();
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
