package dev.inlay.hive;

import dev.inlay.internal.hive.scan.HiveScans;
import dev.inlay.internal.table.SizeEstimate;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ContentSummary;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.common.io.DataCache;
import org.apache.hadoop.hive.common.io.FileMetadataCache;
import org.apache.hadoop.hive.ql.io.CombineHiveInputFormat;
import org.apache.hadoop.hive.ql.io.ContentSummaryInputFormat;
import org.apache.hadoop.hive.ql.io.LlapCacheOnlyInputFormatInterface;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobConfigurable;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.jspecify.annotations.Nullable;

/**
 * Reads a Hive table's Parquet files, with its path fields, as rows or, for the hook's pipeline, as
 * batches.
 *
 * <p>Hive shares instances between threads, so they hold nothing of a query.
 */
public final class InlayInputFormat
    implements InputFormat<NullWritable, Writable>,
        CombineHiveInputFormat.AvoidSplitCombination,
        ContentSummaryInputFormat,
        LlapCacheOnlyInputFormatInterface,
        JobConfigurable {
  private volatile @Nullable DataCache llapCache;

  @Override
  public InputSplit[] getSplits(JobConf job, int hint) throws IOException {
    InputFormat<?, ?> current = current(job);
    return current == this
        ? HiveScans.splits(job).toArray(new InputSplit[0])
        : current.getSplits(job, hint);
  }

  /** Hive sizes a table before it shows any filter, and would walk the whole tree for that. */
  @Override
  public ContentSummary getContentSummary(Path location, JobConf job) throws IOException {
    InputFormat<?, ?> current = current(job);
    if (current != this) {
      return ((ContentSummaryInputFormat) current).getContentSummary(location, job);
    }
    SizeEstimate size = SizeEstimate.of(location, job);
    return new ContentSummary.Builder()
        .length(size.bytes())
        .fileCount(size.files())
        .directoryCount(1)
        .build();
  }

  /**
   * This format as the job's own jar has it. Hive's pooled Kryo can give a plan the class of an
   * earlier connection's ADD JAR, whose closed loader can load no further class.
   */
  @SuppressWarnings("unchecked") // It is this class, from another loader.
  private InputFormat<NullWritable, Writable> current(JobConf job) {
    Class<?> loaded = job.getClassByNameOrNull(getClass().getName());
    return loaded == null || loaded == getClass()
        ? this
        : (InputFormat<NullWritable, Writable>)
            org.apache.hadoop.util.ReflectionUtils.newInstance(loaded, job);
  }

  @Override
  public RecordReader<NullWritable, Writable> getRecordReader(
      InputSplit split, JobConf job, Reporter reporter) throws IOException {
    InputFormat<NullWritable, Writable> current = current(job);
    return current == this
        ? HiveScans.open(split, job, reporter, llapCache)
        : current.getRecordReader(split, job, reporter);
  }

  /** Only an LLAP daemon calls this. Footers are cached as bytes, like the rest of a file. */
  @Override
  public void injectCaches(FileMetadataCache footers, DataCache data, Configuration daemon) {
    llapCache = data;
  }

  /** Otherwise Hive on MR makes its own splits, which have no path fields. */
  @Override
  public boolean shouldSkipCombine(Path path, Configuration conf) {
    return true;
  }

  /** Hive does not cache a configurable format, which would keep an earlier ADD JAR's classes. */
  @Override
  public void configure(JobConf job) {}
}
