package dev.inlay.mapreduce;

import dev.inlay.internal.scan.JobReader;
import dev.inlay.internal.scan.JobScan;
import dev.inlay.type.DataType;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * Reads Parquet files as Hive's vectorized batches, with the path fields as columns.
 *
 * <p>Give the inputs with {@code FileInputFormat.addInputPath}. The reader refills one batch, whose
 * contents last until the next. Path fields are repeating vectors, and decimals of up to 18 digits
 * are {@code Decimal64ColumnVector}s.
 */
public final class InlayBatchInputFormat extends BaseInputFormat<VectorizedRowBatch> {
  /** The names and types of the columns in a task's batches. */
  public static DataType getColumns(InputSplit split, Configuration conf) throws IOException {
    try (JobReader reader = new JobScan(conf).open(split)) {
      return reader.type();
    }
  }

  @Override
  public RecordReader<NullWritable, VectorizedRowBatch> createRecordReader(
      InputSplit split, TaskAttemptContext task) {
    return new BaseRecordReader<VectorizedRowBatch>() {
      @Override
      public boolean nextKeyValue() throws IOException {
        return batches().next();
      }

      @Override
      public VectorizedRowBatch getCurrentValue() {
        return batches().batch();
      }
    };
  }
}
