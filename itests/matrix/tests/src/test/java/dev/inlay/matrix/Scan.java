package dev.inlay.matrix;

import dev.inlay.mapred.InlayRowInputFormat;
import dev.inlay.row.InlayRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;

/** A table that has been listed and not yet read, so that a test can act in between. */
final class Scan {
  /** Runs after each row. */
  interface Observer {
    void after(int rows, float progress) throws IOException;
  }

  private final InlayRowInputFormat format = new InlayRowInputFormat();
  private final JobConf job;
  private final List<InputSplit> splits;

  Scan(Configuration conf, Path table) throws IOException {
    job = new JobConf(conf);
    FileInputFormat.addInputPath(job, table);
    splits = List.of(format.getSplits(job, 1));
  }

  List<InputSplit> splits() {
    return splits;
  }

  List<Long> ids() throws IOException {
    return ids((rows, progress) -> {});
  }

  /** Every row's id, sorted. */
  List<Long> ids(Observer observer) throws IOException {
    List<Long> ids = new ArrayList<>();
    for (InputSplit split : splits) {
      try (RecordReader<NullWritable, InlayRow> reader =
          format.getRecordReader(split, job, Reporter.NULL)) {
        InlayRow row = reader.createValue();
        while (reader.next(NullWritable.get(), row)) {
          ids.add(row.getLong("id"));
          observer.after(ids.size(), reader.getProgress());
        }
      }
    }
    return ids.stream().sorted().toList();
  }

  static List<Long> idsBelow(int count) {
    return java.util.stream.LongStream.range(0, count).boxed().toList();
  }
}
