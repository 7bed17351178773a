package dev.inlay.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.ScanCounter;
import dev.inlay.internal.scan.InlaySplit;
import dev.inlay.internal.scan.JobReader;
import dev.inlay.internal.scan.JobScan;
import dev.inlay.mapreduce.InlayBatchInputFormat;
import dev.inlay.mapreduce.InlayRowInputFormat;
import dev.inlay.row.InlayMap;
import dev.inlay.row.ValueView;
import dev.inlay.type.DataType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;

/**
 * Reads through the public formats into plain values: lists for rows, structs and arrays, maps, hex
 * text for binary, and {@link Scalars}' objects for the rest.
 */
public final class Scan {
  private static final Configuration DEFAULTS = new Configuration();

  static {
    // Loads the default files once, instead of once for each copy.
    DEFAULTS.size();
  }

  private final JobConf conf = new JobConf(DEFAULTS);

  private Scan() {}

  public static Scan of(Object... inputs) {
    Scan scan = new Scan();
    scan.conf.set(
        FileInputFormat.INPUT_DIR,
        Arrays.stream(inputs)
            .map(input -> org.apache.hadoop.util.StringUtils.escapeString(input.toString()))
            .collect(Collectors.joining(",")));
    return scan;
  }

  public Scan with(String key, Object value) {
    conf.set(key, value.toString());
    return this;
  }

  public Scan schema(String columns) {
    return with("inlay.schema", columns);
  }

  public JobConf conf() {
    return conf;
  }

  /** The splits as a task gets them: serialized and read back. */
  public List<InlaySplit> splits() throws IOException {
    List<InlaySplit> splits = new ArrayList<>();
    for (InputSplit planned : new InlayBatchInputFormat().getSplits(Job.getInstance(conf))) {
      DataOutputBuffer out = new DataOutputBuffer();
      ((Writable) planned).write(out);
      DataInputBuffer in = new DataInputBuffer();
      in.reset(out.getData(), out.getLength());
      splits.add(new InlaySplit());
      splits.get(splits.size() - 1).readFields(in);
    }
    return splits;
  }

  public DataType columns() throws IOException {
    return InlayBatchInputFormat.getColumns(splits().get(0), conf);
  }

  /** Every row, through the row format. */
  public List<Object> rows() throws IOException {
    List<Object> rows = new ArrayList<>();
    forEach(new InlayRowInputFormat(), row -> rows.add(plain(row)));
    return rows;
  }

  /** The rows as text, for short expectations. */
  public String text() throws IOException {
    return rows().stream().map(Object::toString).collect(Collectors.joining(" "));
  }

  /** Every row, straight from the vectors of batches of at most the given size. */
  public List<Object> rowsFromBatches(int batchSize) throws IOException {
    List<Object> rows = new ArrayList<>();
    for (InlaySplit split : splits()) {
      try (JobReader reader = new JobScan(conf).open(split)) {
        VectorizedRowBatch batch = reader.batch();
        batch.selected = new int[batchSize];
        while (reader.next()) {
          assertThat(batch.size).isBetween(1, batchSize);
          for (int i = 0; i < batch.size; i++) {
            rows.add(
                VectorValues.struct(
                    batch.cols, reader.type(), batch.selectedInUse ? batch.selected[i] : i, true));
          }
        }
      }
    }
    return rows;
  }

  /** What a counter comes to over a whole scan. */
  public long count(ScanCounter counter) throws IOException {
    long[] total = {0};
    for (InlaySplit split : splits()) {
      JobReader reader = new JobScan(conf).open(split);
      try (reader) {
        while (reader.next()) {
          assertThat(reader.batch().size).isPositive();
        }
      }
      reader
          .counts()
          .drainTo((name, amount) -> total[0] += name.equals(counter.name()) ? amount : 0);
    }
    return total[0];
  }

  public void forEachBatch(Consumer<VectorizedRowBatch> action) throws IOException {
    forEach(new InlayBatchInputFormat(), action);
  }

  public <V> void forEach(InputFormat<NullWritable, V> format, Consumer<V> action)
      throws IOException {
    TaskAttemptContext task = new TaskAttemptContextImpl(conf, new TaskAttemptID());
    for (InputSplit split : splits()) {
      try (RecordReader<NullWritable, V> reader = format.createRecordReader(split, task)) {
        reader.initialize(split, task);
        while (reader.nextKeyValue()) {
          action.accept(reader.getCurrentValue());
        }
      } catch (InterruptedException e) {
        throw new AssertionError(e);
      }
    }
  }

  public static Object plain(Object value) {
    if (value instanceof ValueView view) {
      return IntStream.range(0, view.size()).mapToObj(i -> plain(view.get(i))).toList();
    }
    if (value instanceof InlayMap map) {
      Map<Object, Object> entries = new LinkedHashMap<>();
      for (int i = 0; i < map.size(); i++) {
        entries.put(plain(map.keys().get(i)), plain(map.values().get(i)));
      }
      assertThat(entries).as("distinct keys").hasSize(map.size());
      return entries;
    }
    return value instanceof byte[] bytes ? java.util.HexFormat.of().formatHex(bytes) : value;
  }
}
