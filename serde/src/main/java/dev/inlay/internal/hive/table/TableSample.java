package dev.inlay.internal.hive.table;

import dev.inlay.internal.hive.compat.HiveVersions;
import dev.inlay.internal.scan.InlaySplit;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.parse.SplitSample;
import org.apache.hadoop.mapred.JobConf;

/**
 * TABLESAMPLE by percent or by size. On MR, Hive applies it only to the splits that it combines
 * itself. A fetch task samples any format's splits, and on Tez Hive refuses the query.
 */
public final class TableSample {
  private TableSample() {}

  /** Takes splits in turn, from the one that the seed picks, until they hold the sample's bytes. */
  public static List<InlaySplit> of(List<InlaySplit> splits, List<String> aliases, JobConf job) {
    SplitSample sample = HiveVersions.splitSamples(Utilities.getMapWork(job)).get(aliases.get(0));
    // A stage that reads the files for two aliases needs them all.
    if (sample == null || splits.isEmpty() || aliases.size() > 1) {
      return splits;
    }
    long wanted = sample.getTargetSize(splits.stream().mapToLong(InlaySplit::getLength).sum());
    List<InlaySplit> taken = new ArrayList<>();
    do {
      InlaySplit next =
          splits.get(Math.floorMod(sample.getSeedNum() + taken.size(), splits.size()));
      taken.add(next);
      wanted -= next.getLength();
    } while (wanted > 0 && taken.size() < splits.size());
    return taken;
  }
}
