package dev.inlay.benchmarks;

import dev.inlay.internal.scan.JobScan;
import dev.inlay.internal.table.DirectoryFilter;
import dev.inlay.type.DataType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.ColumnProjectionUtils;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils.ObjectInspectorCopyOption;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;

/** A Hive input format and its SerDe, called as a task calls them. */
final class HiveReaders {
  private static final int SAMPLE = 16;

  private final InputFormat<?, ?> format;
  private final AbstractSerDe serde;
  private final Map<String, JobConf> jobs = new HashMap<>();
  private final List<Object> sample = new ArrayList<>();
  private String sampled = "";
  private long sampledRows;

  HiveReaders(InputFormat<?, ?> format, AbstractSerDe serde) {
    this.format = format;
    this.serde = serde;
  }

  /** Every value is visited through the inspectors in each scan. */
  long rows(String file, boolean verify) throws Exception {
    JobConf job = job(file, false);
    ToLongFunction<Object> visit = Checksums.through(serde.getObjectInspector());
    long[] checksum = {0};
    long rows =
        sum(
            format,
            job,
            value -> {
              checksum[0] += visit.applyAsLong(serde.deserialize((Writable) value));
              return 1;
            });
    return verify ? checksum[0] : rows;
  }

  /** What any reader must add to: as many visits, to a few rows that are already plain objects. */
  long visitOnly(String file, boolean verify) throws Exception {
    JobConf job = job(file, false);
    ObjectInspector inspector = serde.getObjectInspector();
    ObjectInspectorCopyOption writables = ObjectInspectorCopyOption.WRITABLE;
    if (!file.equals(sampled)) {
      sampled = file;
      sample.clear();
      sampledRows =
          sum(
              format,
              job,
              value -> {
                if (sample.size() < SAMPLE) {
                  sample.add(
                      ObjectInspectorUtils.copyToStandardObject(
                          serde.deserialize((Writable) value), inspector, writables));
                }
                return 1;
              });
    }
    ToLongFunction<Object> visit =
        Checksums.through(ObjectInspectorUtils.getStandardObjectInspector(inspector, writables));
    long checksum = 0;
    for (long row = 0; row < sampledRows; row++) {
      checksum += visit.applyAsLong(sample.get((int) row % SAMPLE));
    }
    return verify ? checksum : sampledRows;
  }

  long batches(String file, boolean verify) throws Exception {
    return sum(
        format,
        job(file, true),
        value ->
            verify ? Checksums.of((VectorizedRowBatch) value) : ((VectorizedRowBatch) value).size);
  }

  private interface Term {
    long of(Object value) throws SerDeException;
  }

  private static <K, V> long sum(InputFormat<K, V> format, JobConf job, Term term)
      throws IOException, SerDeException {
    long sum = 0;
    for (InputSplit split : format.getSplits(job, 1)) {
      try (RecordReader<K, V> reader = format.getRecordReader(split, job, Reporter.NULL)) {
        K key = reader.createKey();
        for (V value = reader.createValue(); reader.next(key, value); ) {
          sum += term.of(value);
        }
      }
    }
    return sum;
  }

  private JobConf job(String file, boolean vectorized) throws Exception {
    if (!jobs.containsKey(file)) {
      JobConf job = new JobConf();
      FileInputFormat.setInputPaths(job, new Path(file));
      JobScan scan = new JobScan(job);
      DataType columns = scan.columns(scan.table().list(DirectoryFilter.ALL));
      Properties table = new Properties();
      table.putAll(
          Map.of(
              "EXTERNAL",
              "TRUE",
              "columns",
              String.join(",", columns.names()),
              "columns.types",
              columns.children().stream()
                  .map(DataType::toString)
                  .collect(Collectors.joining(":"))));
      table.stringPropertyNames().forEach(key -> job.set(key, table.getProperty(key)));
      ColumnProjectionUtils.appendReadColumns(
          job,
          IntStream.range(0, columns.names().size()).boxed().toList(),
          columns.names(),
          List.of(),
          false);
      job.setBoolean("hive.vectorized.execution.enabled", vectorized);
      serde.initialize(job, table, null);
      if (vectorized) {
        plan(job, (StructObjectInspector) serde.getObjectInspector());
      }
      jobs.put(file, job);
    }
    return jobs.get(file);
  }

  private static void plan(JobConf job, StructObjectInspector rows) throws HiveException {
    VectorizedRowBatchCtx batches = new VectorizedRowBatchCtx();
    batches.init(rows, new String[0]);
    MapWork work = new MapWork();
    work.setVectorMode(true);
    work.setVectorizedRowBatchCtx(batches);
    job.set("hive.exec.plan", "file:/" + UUID.randomUUID());
    Utilities.setMapWork(job, work);
  }
}
