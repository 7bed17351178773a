package dev.inlay.mapred;

import dev.inlay.ScanCounter;
import dev.inlay.internal.scan.JobReader;
import dev.inlay.internal.scan.JobScan;
import dev.inlay.row.InlayRow;
import dev.inlay.row.RowCursor;
import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;

/**
 * Reads Parquet files row by row, with the path fields as columns.
 *
 * <p>Give the inputs with {@code FileInputFormat.addInputPath}. A row is valid until the next.
 */
public final class InlayRowInputFormat implements InputFormat<NullWritable, InlayRow> {
  @Override
  public InputSplit[] getSplits(JobConf job, int hint) throws IOException {
    return new JobScan(job).splits(job.getCredentials()).toArray(new InputSplit[0]);
  }

  @Override
  public RecordReader<NullWritable, InlayRow> getRecordReader(
      InputSplit split, JobConf job, Reporter reporter) throws IOException {
    return new RowReader(new JobScan(job).open(split), reporter);
  }

  private static final class RowReader implements RecordReader<NullWritable, InlayRow> {
    private final JobReader batches;
    private final RowCursor cursor;

    private final Reporter reporter;

    RowReader(JobReader batches, Reporter reporter) {
      this.reporter = reporter;
      this.batches = batches;
      this.cursor = new RowCursor(batches);
    }

    @Override
    public boolean next(NullWritable key, InlayRow row) throws IOException {
      return cursor.advance(row);
    }

    @Override
    public NullWritable createKey() {
      return NullWritable.get();
    }

    @Override
    public InlayRow createValue() {
      return new InlayRow();
    }

    @Override
    public long getPos() {
      return batches.position();
    }

    @Override
    public float getProgress() {
      return batches.progress();
    }

    @Override
    public void close() throws IOException {
      batches.close();
      batches
          .counts()
          .drainTo((name, amount) -> reporter.incrCounter(ScanCounter.GROUP, name, amount));
    }
  }
}
