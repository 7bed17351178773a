package dev.inlay.internal.hive.scan;

import dev.inlay.Counts;
import dev.inlay.InlayException;
import dev.inlay.ScanCounter;
import dev.inlay.scan.InlaySplit;
import dev.inlay.scan.ReadRequest;
import dev.inlay.scan.SplitReader;
import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.io.IOContext;
import org.apache.hadoop.hive.ql.io.IOContextMap;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;

/** What Hive's row and batch readers share. */
abstract class HiveRecordReader implements RecordReader<NullWritable, Writable> {
  private final SplitReader reader;
  private final JobConf job;
  private final Reporter reporter;
  private Path file;

  /** Hive asks for this at every row, and looks the plan up again for as long as it is 0. */
  private long position = 1;

  HiveRecordReader(InlaySplit split, ReadRequest request, JobConf job, Reporter reporter)
      throws InlayException {
    this.reader = new SplitReader(split, request, job);
    this.job = job;
    this.reporter = reporter;
    this.file = split.getPath();
  }

  final Counts counts() {
    return reader.counts();
  }

  final boolean nextBatch(VectorizedRowBatch batch) throws IOException {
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
  public final NullWritable createKey() {
    return NullWritable.get();
  }

  @Override
  public final long getPos() {
    return position;
  }

  @Override
  public final float getProgress() {
    return reader.progress();
  }

  @Override
  public final void close() throws IOException {
    reader.close();
    counts().drainTo((name, amount) -> reporter.incrCounter(ScanCounter.GROUP, name, amount));
  }
}
