package dev.inlay.internal.hive.analyze;

import dev.inlay.InlayException;
import dev.inlay.internal.compute.expr.Column;
import dev.inlay.internal.compute.expr.Literal;
import dev.inlay.internal.compute.expr.Uses;
import dev.inlay.internal.compute.row.Inspectors;
import dev.inlay.internal.compute.step.Step;
import dev.inlay.internal.hive.table.TableDefinition;
import dev.inlay.internal.type.Use;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.hive.ql.metadata.VirtualColumn;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.jspecify.annotations.Nullable;

/** What a statement does with the rows of one scan, as far as Inlay understands it. */
public final class ScanAnalysis {
  public final ScanSite site;
  public final TableDefinition table;

  /** Those of the table's own columns that the scan needs, with their positions. */
  public final Map<Column, Integer> columns = new LinkedHashMap<>();

  /** The metastore's partition columns and the virtual ones, which Hive adds to each row. */
  public final List<Column> addedColumns = new ArrayList<>();

  public final List<Step> steps;

  /** What a row must meet to be of any use, or null if any row may be. */
  public final @Nullable ExprNodeDesc filter;

  /** With {@code toRun} the steps can become a pipeline; otherwise they only show what is used. */
  public ScanAnalysis(ScanSite site, boolean toRun) throws InlayException {
    this.site = site;
    table = TableDefinition.of(site.table.getProperties());
    Row row = new Row();
    List<Integer> needed = site.scan.getNeededColumnIDs();
    for (String name : table.columns().names()) {
      int position = row.names.size();
      DataType type = table.columns().child(position);
      if (needed == null || needed.contains(position)) {
        Column column = Column.ofTable(name, type);
        columns.put(column, position);
        row.add(name, column, null);
      } else {
        row.add(name, new Literal(type, null), null);
      }
    }
    site.partitionColumns().fields().forEach((name, type) -> add(name, type, row));
    for (VirtualColumn virtual :
        Optional.ofNullable(site.scan.getConf().getVirtualCols()).orElse(Collections.emptyList())) {
      DataType type = Inspectors.typeOf(virtual.getTypeInfo().getTypeName());
      add(
          virtual.getName(),
          type == null || type.kind().isNested() ? DataType.of(Kind.VOID) : type,
          row);
    }
    steps = new PlanWalker(site.job, site.stage, toRun).below(site.scan, row);
    filter = ScanFilters.below(site.scan);
  }

  private void add(String name, DataType type, Row row) {
    Column column = new Column(name.toLowerCase(Locale.ROOT), type);
    addedColumns.add(column);
    row.add(name, column, null);
  }

  /** The parts of the table's columns that the statement uses. */
  public List<Use> uses() {
    Map<String, Use> found = new LinkedHashMap<>();
    Uses uses = new Uses();
    for (Column column : columns.keySet()) {
      uses.define(
          column,
          part -> {
            Use use = Use.of(column.name());
            for (Object step : part) {
              use = use.then(step);
            }
            found.put(use.toString(), use);
          });
      uses.presence(column);
    }
    steps.forEach(step -> step.use(uses));
    return new ArrayList<>(found.values());
  }
}
