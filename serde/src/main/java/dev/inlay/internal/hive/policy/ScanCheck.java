package dev.inlay.internal.hive.policy;

import dev.inlay.InlayException;
import dev.inlay.internal.filter.Condition;
import dev.inlay.internal.hive.analyze.Plan;
import dev.inlay.internal.hive.analyze.ScanAnalysis;
import dev.inlay.internal.hive.analyze.ScanFilters;
import dev.inlay.internal.hive.analyze.ScanSite;
import dev.inlay.internal.hive.compat.HiveVersions;
import dev.inlay.internal.hive.rewrite.StatementSettings;
import dev.inlay.internal.hive.scan.ScanDescription;
import dev.inlay.internal.hive.scan.ScanGuard;
import dev.inlay.internal.hive.table.TableDefinition;
import dev.inlay.internal.table.Guard;
import dev.inlay.internal.table.Table;
import dev.inlay.type.DataType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.hooks.Entity;
import org.apache.hadoop.hive.ql.parse.HiveSemanticAnalyzerHookContext;
import org.apache.hadoop.hive.ql.parse.SemanticException;

/**
 * The first task of a statement: it guards and reports the scans, and tells fetches what they need.
 *
 * <p>Hive does not show the hook the fetch task.
 */
public final class ScanCheck extends ServerTask {
  private static final long serialVersionUID = 1L;

  private static final String PUSH_FILTERS = "hive.optimize.index.filter";

  /** Hive 3 keeps a scan's conditions on partition columns only if it pushes filters. */
  public static void beforeAnalysis(Configuration query) throws SemanticException {
    if (isAskedFor(query)) {
      StatementSettings.override(query, PUSH_FILTERS, true);
    }
  }

  /** Adds the task if the statement needs it, and returns whether it has the task. */
  public static boolean afterAnalysis(HiveSemanticAnalyzerHookContext context, List<Task<?>> roots)
      throws SemanticException {
    Configuration query = context.getConf();
    boolean readsInlay =
        context.getInputs().stream()
            .map(Entity::getTable)
            .anyMatch(
                table ->
                    table != null
                        && TableDefinition.INPUT_FORMAT.equals(table.getSd().getInputFormat()));
    boolean scans =
        String.valueOf(context.getHiveOperation())
            .matches(
                "QUERY|EXPLAIN|EXECUTE|ANALYZE_TABLE|CREATETABLE_AS_SELECT|.*MATERIALIZED_VIEW(_REBUILD)?");
    if (scans
        && (readsInlay || isAskedFor(query))
        && roots.stream().noneMatch(ScanCheck.class::isInstance)) {
      ScanCheck check = new ScanCheck();
      check.setId("Stage-Inlay");
      check.setWork("");
      roots.add(0, check);
    }
    return roots.stream().anyMatch(ScanCheck.class::isInstance);
  }

  private static boolean isAskedFor(Configuration query) throws SemanticException {
    try {
      return ScanGuard.isOn(query::get) || ScanReport.isOn(query);
    } catch (InlayException e) {
      throw new SemanticException(e.getMessage(), e);
    }
  }

  @Override
  void run() throws IOException {
    Set<String> tables =
        HiveVersions.inputs(queryPlan).stream()
            .map(Entity::getTable)
            .filter(Objects::nonNull)
            .map(table -> table.getDbName() + "." + table.getTableName())
            .filter(name -> !name.startsWith("_dummy_database."))
            .collect(Collectors.toSet());
    List<TableRead> reads = new ArrayList<>();
    for (ScanSite site :
        new Plan(HiveVersions.rootTasks(queryPlan), queryPlan.getFetchTask()).scans()) {
      if (tables.contains(site.tableName()) && !site.paths.isEmpty()) {
        reads.add(prepare(site));
      }
    }
    if (ScanReport.isOn(conf)) {
      ScanReport.publish(reads, HiveVersions.inputs(queryPlan), conf);
    }
  }

  private TableRead prepare(ScanSite site) throws IOException {
    ScanDescription scan = ScanDescription.attachedTo(site);
    if (scan == null && site.fetch != null && site.isInlay()) {
      scan = ScanDescription.of(new ScanAnalysis(site, false)).with(ScanDescription.Trait.GUARDED);
      scan.addTo(site.table);
    }
    TableRead read =
        new TableRead(site, scan == null ? ScanFilters.below(site.scan) : scan.filter());
    if (ScanGuard.isOn(conf::get)
        || (site.isInlay() && ScanGuard.isOn(site.table.getProperties()::getProperty))) {
      requireConfined(read);
    }
    return read;
  }

  private void requireConfined(TableRead read) throws IOException {
    String name = "table " + read.site.tableName();
    Table directories = read.directories(conf);
    if (directories != null) {
      directories.requireConfined(name, read.directoryFilter(), "");
    }
    DataType partitions = read.site.partitionColumns();
    // Hive has taken these conditions out of the operators, and keeps them only with the scan.
    Condition pushed =
        ScanFilters.conditionOf(read.site.scan.getConf().getFilterExpr(), partitions, null);
    if (!partitions.names().isEmpty() && !pushed.confines(partitions.names())) {
      boolean hidden = !conf.getBoolean(PUSH_FILTERS, false) && !ScanGuard.isOn(conf::get);
      throw Guard.refusal(
          name,
          partitions.names(),
          pushed,
          hidden ? " If the query has one, SET " + PUSH_FILTERS + "=true to show it." : "");
    }
  }

  @Override
  public String getName() {
    return "INLAY_SCAN_CHECK";
  }
}
