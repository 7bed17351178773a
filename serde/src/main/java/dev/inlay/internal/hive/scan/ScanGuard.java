package dev.inlay.internal.hive.scan;

import dev.inlay.InlayException;
import dev.inlay.InlayOption;
import dev.inlay.internal.Options;
import dev.inlay.internal.filter.Condition;
import dev.inlay.internal.hive.table.TableDefinition;
import dev.inlay.internal.table.Guard;
import dev.inlay.internal.table.PartitionFilter;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/** Applies {@code inlay.require.partition.filter} when splits are made, unless the hook has. */
public final class ScanGuard {

  private static final String USE_THE_HOOK =
      " If the query has one, Hive did not show it: add dev.inlay.hive.InlayHook to hive.semantic.analyzer.hook.";

  private ScanGuard() {}

  /** Whether these settings turn the guard on. */
  public static boolean isOn(Function<String, @Nullable String> settings) throws InlayException {
    return Options.from(settings).isOn(InlayOption.REQUIRE_PARTITION_FILTER);
  }

  static void check(ScanDescription scan, List<Condition> filters, List<Path> inputs, JobConf job)
      throws IOException {
    TableDefinition table = scan.table();
    // Hive copies every table's properties over the JobConf's settings.
    Configuration connection = SessionState.get() == null ? job : SessionState.get().getConf();
    if (scan.is(ScanDescription.Trait.GUARDED)
        || !(isOn(connection::get) || table.options().isOn(InlayOption.REQUIRE_PARTITION_FILTER))) {
      return;
    }
    if (!table.partitionColumns().isEmpty()) {
      throw Guard.refusal(
          "table " + table.name(), table.partitionColumns(), Condition.TRUE, USE_THE_HOOK);
    }
    for (Condition filter : filters) {
      table
          .at(inputs, job)
          .requireConfined(
              "table " + table.name(),
              new PartitionFilter(keys -> filter),
              scan.is(ScanDescription.Trait.FILTER_HIDDEN) ? USE_THE_HOOK : "");
    }
  }
}
