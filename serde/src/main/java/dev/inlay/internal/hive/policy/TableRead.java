package dev.inlay.internal.hive.policy;

import dev.inlay.InlayException;
import dev.inlay.filter.Condition;
import dev.inlay.internal.hive.analyze.HiveCondition;
import dev.inlay.internal.hive.analyze.QueryTasks;
import dev.inlay.internal.hive.analyze.ScanFilters;
import dev.inlay.internal.hive.compat.HiveVersions;
import dev.inlay.internal.hive.table.TableDefinition;
import dev.inlay.table.PartitionFilter;
import dev.inlay.table.Table;
import dev.inlay.type.DataType;
import dev.inlay.type.TypeParser;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.FetchTask;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.ExplainWork;
import org.apache.hadoop.hive.ql.plan.FetchWork;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.MapredLocalWork;
import org.apache.hadoop.hive.ql.plan.MapredWork;
import org.apache.hadoop.hive.ql.plan.MergeJoinWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.hive.ql.plan.TezWork;
import org.jspecify.annotations.Nullable;

/** One table scan of a compiled statement, in any format. */
final class TableRead {
  final TableScanOperator scan;
  final TableDesc table;

  /** Whether a FetchOperator runs it, which sees only its JobConf. */
  final boolean fetched;

  private final List<Path> paths;

  private TableRead(TableScanOperator scan, TableDesc table, List<Path> paths, boolean fetched) {
    this.scan = scan;
    this.table = table;
    this.paths = paths;
    this.fetched = fetched;
  }

  /** Every scan, with those of alternative plans and of Hive's own intermediate files. */
  static List<TableRead> allOf(List<Task<?>> roots, @Nullable FetchTask fetch) {
    List<TableRead> reads = new ArrayList<>();
    addFetch(fetch, reads);
    for (Task<?> task : QueryTasks.of(roots)) {
      Object work = task.getWork();
      if (work instanceof ExplainWork) {
        addFetch((FetchTask) ((ExplainWork) work).getFetchTask(), reads);
      } else if (work instanceof MapredLocalWork) {
        addLocal((MapredLocalWork) work, reads);
      } else if (work instanceof MapredWork) {
        addStage(((MapredWork) work).getMapWork(), reads);
      } else if (work instanceof TezWork) {
        ((TezWork) work).getAllWork().forEach(stage -> addStage(stage, reads));
      }
    }
    return reads;
  }

  private static void addStage(BaseWork stage, List<TableRead> reads) {
    if (stage instanceof MergeJoinWork) {
      addStage(((MergeJoinWork) stage).getMainWork(), reads);
      ((MergeJoinWork) stage).getBaseWorkList().forEach(side -> addStage(side, reads));
    }
    if (!(stage instanceof MapWork)) {
      return;
    }
    MapWork work = (MapWork) stage;
    HiveVersions.aliasToOperator(work)
        .forEach(
            (alias, root) -> {
              PartitionDesc partition = HiveVersions.aliasToPartition(work).get(alias);
              if (root instanceof TableScanOperator && partition != null) {
                List<Path> paths =
                    HiveVersions.pathToAliases(work).entrySet().stream()
                        .filter(
                            each ->
                                each.getValue().contains(alias)
                                    && !isNullScan(
                                        HiveVersions.pathToPartition(work).get(each.getKey())))
                        .map(Map.Entry::getKey)
                        .collect(Collectors.toList());
                reads.add(
                    new TableRead(
                        (TableScanOperator) root, partition.getTableDesc(), paths, false));
              }
            });
    addLocal(work.getMapRedLocalWork(), reads);
  }

  /** Hive swaps in these formats where it knows that no row is needed. */
  private static boolean isNullScan(@Nullable PartitionDesc partition) {
    return partition == null
        || partition
            .getInputFileFormatClassName()
            .matches(".*\\.(OneNullRow|NullRows|ZeroRows)InputFormat");
  }

  private static void addLocal(@Nullable MapredLocalWork local, List<TableRead> reads) {
    if (local != null) {
      local
          .getAliasToFetchWork()
          .forEach((alias, fetch) -> addFetch(local.getAliasToWork().get(alias), fetch, reads));
    }
  }

  private static void addFetch(@Nullable FetchTask fetch, List<TableRead> reads) {
    if (fetch != null && fetch.getWork().getLimit() != 0) {
      addFetch(fetch.getWork().getSource(), fetch.getWork(), reads);
    }
  }

  private static void addFetch(
      @Nullable Operator<?> source, FetchWork fetch, List<TableRead> reads) {
    if (source instanceof TableScanOperator && fetch.getTblDesc() != null) {
      reads.add(
          new TableRead(
              (TableScanOperator) source, fetch.getTblDesc(), fetch.getPathLists(), true));
    }
  }

  String name() {
    return String.valueOf(table.getTableName());
  }

  boolean isInlay() {
    return table.getInputFileFormatClassName().equals(TableDefinition.INPUT_FORMAT);
  }

  boolean readsNothing() {
    return paths.isEmpty();
  }

  /** The metastore's partition columns. */
  DataType partitionColumns() throws InlayException {
    String names = table.getProperties().getProperty("partition_columns", "");
    String[] types =
        table.getProperties().getProperty("partition_columns.types", "").split(":", -1);
    Map<String, DataType> columns = new LinkedHashMap<>();
    for (String name : names.isEmpty() ? new String[0] : names.split("/", -1)) {
      String type = types[columns.size()];
      columns.put(
          name,
          type.startsWith("timestamp with")
              ? DataType.of(DataType.Kind.VOID)
              : TypeParser.parseType(type));
    }
    return DataType.struct(columns);
  }

  /** The directories of a table with path fields, or null for any other. */
  @Nullable Table directories(Configuration conf) throws IOException {
    TableDefinition definition = isInlay() ? TableDefinition.of(table.getProperties()) : null;
    return definition != null && definition.hasPathFields() ? definition.at(paths, conf) : null;
  }

  /** The filter over an Inlay table's own columns. */
  PartitionFilter directoryFilter() throws InlayException {
    Condition filter =
        HiveCondition.of(
            ScanFilters.below(scan), TableDefinition.of(table.getProperties()).columns(), null);
    return new PartitionFilter(keys -> filter);
  }

  /** Gives the scan's input format a setting that no SET and no table property can shadow. */
  void tell(String key, String value) {
    Map<String, String> properties =
        new LinkedHashMap<>(
            Optional.ofNullable(table.getJobProperties()).orElse(Collections.emptyMap()));
    properties.put(key, value);
    table.setJobProperties(properties);
  }
}
