package dev.inlay.matrix.programs;

import dev.inlay.mapred.InlayRowInputFormat;
import dev.inlay.row.InlayRow;
import java.io.IOException;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.Mapper;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.lib.LongSumReducer;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** {@link SumJob} with the old MapReduce API. */
public final class OldApiSumJob extends Configured implements Tool {
  public static void main(String[] args) throws Exception {
    System.exit(ToolRunner.run(new OldApiSumJob(), args));
  }

  @Override
  public int run(String[] args) throws IOException {
    JobConf job = new JobConf(getConf(), OldApiSumJob.class);
    job.setInputFormat(InlayRowInputFormat.class);
    job.setMapperClass(Ids.class);
    job.setReducerClass(LongSumReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(LongWritable.class);
    FileInputFormat.addInputPath(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    return JobClient.runJob(job).isSuccessful() ? 0 : 1;
  }

  /** Emits each row's path field and id. */
  public static final class Ids extends MapReduceBase
      implements Mapper<NullWritable, InlayRow, Text, LongWritable> {
    @Override
    public void map(
        NullWritable key, InlayRow row, OutputCollector<Text, LongWritable> out, Reporter reporter)
        throws IOException {
      out.collect(new Text(row.getString("dt")), new LongWritable(row.getLong("id")));
    }
  }
}
