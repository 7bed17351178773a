package dev.inlay.mapreduce;

import static java.util.Objects.requireNonNull;

import dev.inlay.ScanCounter;
import dev.inlay.internal.scan.JobReader;
import dev.inlay.internal.scan.JobScan;
import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** The life cycle that both formats' readers share. */
abstract class BaseRecordReader<V> extends RecordReader<NullWritable, V> {
  private @Nullable JobReader batches;
  private @Nullable TaskAttemptContext context;

  @Override
  public void initialize(InputSplit split, TaskAttemptContext task) throws IOException {
    batches = new JobScan(task.getConfiguration()).open(split);
    context = task;
  }

  final JobReader batches() {
    return requireNonNull(batches, "The reader is not initialized");
  }

  @Override
  public NullWritable getCurrentKey() {
    return NullWritable.get();
  }

  @Override
  public float getProgress() {
    return batches == null ? 0 : batches.progress();
  }

  @Override
  public void close() throws IOException {
    if (batches != null) {
      batches.close();
      batches.counts().drainTo(this::report);
    }
  }

  /** Outside a running task, as in Spark, a context has no counters. */
  private void report(String name, long amount) {
    org.apache.hadoop.mapreduce.Counter counter =
        requireNonNull(context).getCounter(ScanCounter.GROUP, name);
    if (counter != null) {
      counter.increment(amount);
    }
  }
}
