package dev.inlay.internal.hive.scan;

import dev.inlay.InlayException;
import dev.inlay.ScanCounter;
import dev.inlay.scan.InlaySplit;
import dev.inlay.scan.ReadRequest;
import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;

/** Fills the batches of Hive's vector operators. On Tez, one batch passes from reader to reader. */
final class BatchRecordReader extends HiveRecordReader {
  private final VectorizedRowBatchCtx context;
  private final Object[] partitionValues;

  BatchRecordReader(
      InlaySplit split,
      ReadRequest request,
      JobConf job,
      Reporter reporter,
      PartitionDesc partition)
      throws InlayException {
    super(split, request, job, reporter);
    context = Utilities.getVectorizedRowBatchCtx(job);
    partitionValues = new Object[context.getPartitionColumnCount()];
    VectorizedRowBatchCtx.getPartitionValues(context, partition, partitionValues);
  }

  @Override
  public Writable createValue() {
    return context.createVectorizedRowBatch();
  }

  @Override
  public boolean next(NullWritable key, Writable value) throws IOException {
    VectorizedRowBatch batch = (VectorizedRowBatch) value;
    if (!nextBatch(batch)) {
      return false;
    }
    context.addPartitionColsToBatch(batch, partitionValues);
    counts().add(ScanCounter.VECTOR_BATCHES, 1);
    return true;
  }
}
