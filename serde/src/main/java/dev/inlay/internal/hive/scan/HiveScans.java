package dev.inlay.internal.hive.scan;

import dev.inlay.InlayException;
import dev.inlay.filter.Condition;
import dev.inlay.internal.hive.table.TableDefinition;
import dev.inlay.scan.InlaySplit;
import dev.inlay.scan.ReadRequest;
import dev.inlay.scan.SplitPlanner;
import dev.inlay.table.PartitionFilter;
import dev.inlay.table.ScanPlan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.jspecify.annotations.Nullable;

/** Plans and opens the splits of Hive's scans. */
public final class HiveScans {
  private HiveScans() {}

  public static List<InlaySplit> splits(JobConf job) throws IOException {
    Path[] inputs = FileInputFormat.getInputPaths(job);
    org.apache.hadoop.mapreduce.security.TokenCache.obtainTokensForNamenodes(
        job.getCredentials(), inputs, job);
    Map<HiveScan, List<Path>> scans =
        FetchScan.describes(job)
            ? Collections.singletonMap(new FetchScan(job), Arrays.asList(inputs))
            : new MapPlan(job).scansOf(inputs);
    List<InlaySplit> splits = new ArrayList<>();
    for (Map.Entry<HiveScan, List<Path>> each : scans.entrySet()) {
      HiveScan scan = each.getKey();
      ScanGuard.check(scan, each.getValue(), job);
      Condition filter = scan.filter();
      ScanPlan plan =
          scan.table().at(each.getValue(), job).list(new PartitionFilter(keys -> filter));
      if (plan.leaves().isEmpty() && scan instanceof PlannedScan) {
        HiddenPartitions.check(
            scan.table(), ((PlannedScan) scan).location(), each.getValue().get(0), job);
      }
      splits.addAll(SplitPlanner.plan(plan, scan.table().columns(), scan.id(), job));
    }
    return splits;
  }

  public static RecordReader<NullWritable, Writable> open(
      InputSplit given, JobConf job, Reporter reporter) throws IOException {
    if (!(given instanceof InlaySplit)) {
      throw new InlayException(
          "Inlay cannot read the split "
              + given
              + ", which another input format made. Leave hive.input.format at its default.");
    }
    InlaySplit split = (InlaySplit) given;
    if (FetchScan.describes(job)) {
      FetchScan scan = new FetchScan(job);
      checkSerDe(scan, scan.serde());
      return new RowRecordReader(split, request(scan), job, reporter);
    }
    MapPlan plan = new MapPlan(job);
    Path planned = plan.pathOf(split);
    HiveScan scan = plan.claim(split, planned);
    PartitionDesc partition = plan.partitionAt(planned);
    checkSerDe(scan, partition.getProperties().getProperty("serialization.lib"));
    return Utilities.getIsVectorized(job)
        ? new BatchRecordReader(split, request(scan), job, reporter, partition)
        : new RowRecordReader(split, request(scan), job, reporter);
  }

  private static ReadRequest request(HiveScan scan) throws InlayException {
    return ReadRequest.advisory(
        scan.table().columns(), scan.uses(), scan.filter(), scan.table().options());
  }

  private static void checkSerDe(HiveScan scan, @Nullable String serde) throws InlayException {
    if (serde != null && !serde.equals(TableDefinition.SERDE)) {
      throw new InlayException(
          "Table "
              + scan.table().name()
              + " has Inlay's input format but the SerDe "
              + serde
              + ". Give it ROW FORMAT SERDE '"
              + TableDefinition.SERDE
              + "'.");
    }
  }
}
