package dev.inlay.mapreduce;

import dev.inlay.internal.scan.JobScan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;

/** The splits that both formats share. */
abstract class BaseInputFormat<V> extends InputFormat<NullWritable, V> {
  @Override
  public List<InputSplit> getSplits(JobContext job) throws IOException {
    return new ArrayList<>(new JobScan(job.getConfiguration()).splits(job.getCredentials()));
  }
}
