package dev.inlay.matrix.programs;

import dev.inlay.mapreduce.InlayRowInputFormat;
import dev.inlay.row.InlayRow;
import java.io.IOException;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** Sums {@code id} for each {@code dt}, with the new MapReduce API. Arguments: INPUT OUTPUT. */
public final class SumJob extends Configured implements Tool {
  /** Makes the first attempt of the first task halt its JVM after this many rows. */
  public static final String HALT_AFTER = "matrix.halt.after.rows";

  public static void main(String[] args) throws Exception {
    System.exit(ToolRunner.run(new SumJob(), args));
  }

  @Override
  public int run(String[] args) throws Exception {
    Job job = Job.getInstance(getConf());
    job.setJarByClass(SumJob.class);
    job.setInputFormatClass(InlayRowInputFormat.class);
    job.setMapperClass(Ids.class);
    job.setReducerClass(LongSumReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(LongWritable.class);
    FileInputFormat.addInputPath(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    return job.waitForCompletion(true) ? 0 : 1;
  }

  /** Emits each row's path field and id. */
  public static final class Ids extends Mapper<NullWritable, InlayRow, Text, LongWritable> {
    private long rows;

    @Override
    protected void map(NullWritable key, InlayRow row, Context task)
        throws IOException, InterruptedException {
      task.write(new Text(row.getString("dt")), new LongWritable(row.getLong("id")));
      if (++rows == task.getConfiguration().getLong(HALT_AFTER, -1)
          && task.getTaskAttemptID().toString().endsWith("_m_000000_0")) {
        Runtime.getRuntime().halt(137);
      }
    }
  }
}
