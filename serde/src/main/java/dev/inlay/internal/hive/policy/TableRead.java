package dev.inlay.internal.hive.policy;

import dev.inlay.InlayException;
import dev.inlay.internal.filter.Condition;
import dev.inlay.internal.hive.analyze.ScanFilters;
import dev.inlay.internal.hive.analyze.ScanSite;
import dev.inlay.internal.hive.table.TableDefinition;
import dev.inlay.internal.table.PartitionFilter;
import dev.inlay.internal.table.Table;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.jspecify.annotations.Nullable;

/** A scan of a table in any format, with its filter, as the guard and the report see it. */
final class TableRead {
  final ScanSite site;

  /** What a row must meet to get past the filters just below the scan, or null. */
  final @Nullable ExprNodeDesc filter;

  TableRead(ScanSite site, @Nullable ExprNodeDesc filter) {
    this.site = site;
    this.filter = filter;
  }

  /** The directories of a table with path fields, or null for any other. */
  @Nullable Table directories(Configuration conf) throws IOException {
    TableDefinition table = site.isInlay() ? TableDefinition.of(site.table.getProperties()) : null;
    return table != null && table.hasPathFields() ? table.at(site.paths, conf) : null;
  }

  /** The filter over an Inlay table's own columns. */
  PartitionFilter directoryFilter() throws InlayException {
    Condition condition =
        ScanFilters.conditionOf(
            filter, TableDefinition.of(site.table.getProperties()).columns(), null);
    return new PartitionFilter(keys -> condition);
  }
}
