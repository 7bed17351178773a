package dev.inlay.internal.hive.scan;

import dev.inlay.InlayException;
import dev.inlay.internal.filter.Condition;
import dev.inlay.internal.hive.table.TableDefinition;
import dev.inlay.internal.hive.table.TableSample;
import dev.inlay.internal.scan.FileCache;
import dev.inlay.internal.scan.InlaySplit;
import dev.inlay.internal.scan.ReadRequest;
import dev.inlay.internal.scan.SplitPlanner;
import dev.inlay.internal.scan.SplitReader;
import dev.inlay.internal.table.PartitionFilter;
import dev.inlay.internal.table.ScanPlan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.common.io.DataCache;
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
    MapPlan stage = FetchScan.describes(job) ? null : new MapPlan(job);
    Map<ScanDescription, List<Path>> scans =
        stage == null
            ? Collections.singletonMap(FetchScan.describe(job), Arrays.asList(inputs))
            : stage.scansOf(inputs);
    List<InlaySplit> splits = new ArrayList<>();
    for (Map.Entry<ScanDescription, List<Path>> each : scans.entrySet()) {
      ScanDescription scan = each.getKey();
      List<Condition> conditions = scan.conditions(job);
      ScanGuard.check(scan, conditions, each.getValue(), job);
      Condition filter =
          Condition.all(
              Arrays.asList(
                  Condition.any(conditions), JoinValues.conditionOn(scan.table().columns(), job)));
      ScanPlan plan =
          scan.table().at(each.getValue(), job).list(new PartitionFilter(keys -> filter));
      if (plan.leaves().isEmpty() && stage != null) {
        HiddenPartitions.check(scan.table(), stage.locationOf(scan), each.getValue().get(0), job);
      }
      // Hive tells a split's bucket by the name of its file.
      boolean joinsFiles = !scan.table().isBucketed();
      List<InlaySplit> all =
          SplitPlanner.plan(plan, scan.table().columns(), scan.encode(), joinsFiles, job);
      splits.addAll(stage == null ? all : TableSample.of(all, scan.aliases(), job));
    }
    return splits;
  }

  public static RecordReader<NullWritable, Writable> open(
      InputSplit given, JobConf job, Reporter reporter, @Nullable DataCache llapCache)
      throws IOException {
    if (!(given instanceof InlaySplit)) {
      throw new InlayException(
          "Inlay cannot read the split "
              + given
              + ", which another input format made. Leave hive.input.format at its default.");
    }
    InlaySplit split = (InlaySplit) given;
    ScanDescription scan = ScanDescription.decode(split.scan());
    if (scan.is(ScanDescription.Trait.SHARES_LOCATIONS)) {
      SharedLocations.route(split, scan.aliases(), job);
    }
    ReadRequest request =
        ReadRequest.advisory(
            scan.table().columns(),
            scan.uses(),
            Condition.any(scan.conditions(job)),
            scan.table().options(job));
    FileCache cache = llapCache == null ? null : LlapStream.cacheOf(llapCache, scan.table().name());
    SplitReader reader =
        new SplitReader(split, request, scan.table().withoutOwnKeySettings(job), cache);
    return new HiveRecordReader(
        reader, request, scan.is(ScanDescription.Trait.BATCHES), job, reporter);
  }

  static void checkSerDe(TableDefinition table, @Nullable String serde) throws InlayException {
    if (serde != null && !serde.equals(TableDefinition.SERDE)) {
      throw new InlayException(
          "Table "
              + table.name()
              + " has Inlay's input format but the SerDe "
              + serde
              + ". Give it ROW FORMAT SERDE '"
              + TableDefinition.SERDE
              + "'.");
    }
  }
}
