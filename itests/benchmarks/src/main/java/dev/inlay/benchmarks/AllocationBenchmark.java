package dev.inlay.benchmarks;

import com.sun.management.ThreadMXBean;
import dev.inlay.internal.scan.JobReader;
import dev.inlay.internal.scan.JobScan;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.Locale;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;

/** What a reader allocates in the second half of a file, beside the bytes that it decodes there. */
final class AllocationBenchmark {
  private AllocationBenchmark() {}

  static void run() throws IOException, InterruptedException {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    Report.header(
        "Allocation in steady state",
        "Workload",
        "Bytes allocated",
        "Share of 8 bytes for each value");
    for (Workload workload : Workloads.ALL.subList(0, 6)) {
      JobConf conf = new JobConf();
      conf.set(FileInputFormat.INPUT_DIR, workload.file(Runner.data()).toString());
      conf.setLong(FileInputFormat.SPLIT_MINSIZE, Long.MAX_VALUE);
      JobScan scan = new JobScan(conf);
      try (JobReader reader = scan.open(scan.splits(conf.getCredentials()).get(0))) {
        while (reader.progress() < 0.5) {
          reader.next();
        }
        long values = 0;
        long before = threads.getCurrentThreadAllocatedBytes();
        while (reader.next()) {
          for (ColumnVector column : reader.batch().cols) {
            values += countValues(column, reader.batch().size);
          }
        }
        double allocated = (double) (threads.getCurrentThreadAllocatedBytes() - before);
        Report.row(
            workload.name,
            Report.number(allocated),
            String.format(Locale.ROOT, "%.2f%%", 100 * allocated / 8 / (double) values));
      }
    }
  }

  private static long countValues(ColumnVector vector, int slots) {
    long count = 0;
    if (vector instanceof StructColumnVector structs) {
      for (ColumnVector field : structs.fields) {
        count += countValues(field, slots);
      }
      return count;
    }
    if (vector instanceof MapColumnVector maps) {
      return maps.childCount + countValues(maps.values, maps.childCount);
    }
    return vector instanceof ListColumnVector lists
        ? countValues(lists.child, lists.childCount)
        : slots;
  }
}
