import dev.inlay.mapreduce.InlayRowInputFormat;
import dev.inlay.mapreduce.InlaySettings;
import dev.inlay.row.InlayRow;
import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** A job that writes some columns of its input as text. */
public final class ReadLeaf extends Mapper<NullWritable, InlayRow, Text, NullWritable> {
  @Override
  protected void map(NullWritable key, InlayRow row, Context context)
      throws IOException, InterruptedException {
    context.write(new Text(row.toString()), key);
  }

  public static void main(String[] args) throws Exception {
    Job job = Job.getInstance();
    job.setInputFormatClass(InlayRowInputFormat.class);
    FileInputFormat.addInputPath(job, new Path(args[0]));
    InlaySettings.of(job).columns("id", "xs", "price", "dt", "hour");
    job.setMapperClass(ReadLeaf.class);
    job.setNumReduceTasks(0);
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    System.exit(job.waitForCompletion(true) ? 0 : 1);
  }
}
