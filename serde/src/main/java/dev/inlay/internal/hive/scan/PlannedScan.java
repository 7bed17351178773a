package dev.inlay.internal.hive.scan;

import static java.util.Objects.requireNonNull;

import dev.inlay.InlayException;
import dev.inlay.filter.Condition;
import dev.inlay.internal.hive.analyze.ColumnUses;
import dev.inlay.internal.hive.analyze.HiveCondition;
import dev.inlay.internal.hive.analyze.ScanFilters;
import dev.inlay.internal.hive.compat.HiveVersions;
import dev.inlay.internal.hive.table.TableDefinition;
import dev.inlay.type.Use;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.mapred.JobConf;

/** The scans of one table in a map task's plan. On MR, a self-join or a union has several. */
final class PlannedScan implements HiveScan {
  private final MapWork work;
  private final List<String> aliases;
  private final TableDefinition table;

  private final JobConf job;
  private final boolean checked;
  private final String location;

  PlannedScan(MapWork work, List<String> aliases, TableDesc table, JobConf job)
      throws InlayException {
    this.job = job;
    location = table.getProperties().getProperty("location", "");
    checked =
        table.getJobProperties() != null && table.getJobProperties().containsKey(ScanGuard.CHECKED);
    this.work = work;
    this.aliases = aliases;
    this.table = TableDefinition.of(table.getProperties());
  }

  @Override
  public TableDefinition table() {
    return table;
  }

  @Override
  public String id() {
    return aliases.get(0);
  }

  @Override
  public List<Use> uses() {
    return aliases.stream()
        .map(HiveVersions.aliasToOperator(work)::get)
        .flatMap(
            root ->
                root instanceof TableScanOperator
                    ? ColumnUses.of((TableScanOperator) root, table.columns()).stream()
                    : table.columns().names().stream().map(Use::of))
        .collect(Collectors.toList());
  }

  @Override
  public List<Condition> filters() {
    return aliases.stream()
        .map(alias -> requireNonNull(HiveVersions.aliasToOperator(work).get(alias)))
        .map(scan -> HiveCondition.of(ScanFilters.below(scan), table.columns(), job))
        .collect(Collectors.toList());
  }

  /** The table's location as its properties give it, which one of them can override. */
  String location() {
    return location;
  }

  @Override
  public boolean seesFilters() {
    return true;
  }

  @Override
  public boolean isChecked() {
    return checked;
  }
}
