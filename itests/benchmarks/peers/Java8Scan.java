import dev.inlay.benchmarks.Timing;
import dev.inlay.mapreduce.InlayBatchInputFormat;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;

/** Inlay's batches on JDK 8, which cannot load the other benchmarks. It counts only rows. */
public final class Java8Scan {
  public static void main(String[] files) {
    JobConf conf = new JobConf();
    InlayBatchInputFormat format = new InlayBatchInputFormat();
    Timing.run(
        files,
        (file, verify) -> {
          conf.set(FileInputFormat.INPUT_DIR, file);
          TaskAttemptContext task = new TaskAttemptContextImpl(conf, new TaskAttemptID());
          long rows = 0;
          for (InputSplit split : format.getSplits(task)) {
            try (RecordReader<NullWritable, VectorizedRowBatch> reader =
                format.createRecordReader(split, task)) {
              reader.initialize(split, task);
              while (reader.nextKeyValue()) {
                rows += reader.getCurrentValue().size;
              }
            }
          }
          return rows;
        });
  }
}
