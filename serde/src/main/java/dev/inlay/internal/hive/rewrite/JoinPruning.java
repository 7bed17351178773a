package dev.inlay.internal.hive.rewrite;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.hive.analyze.JoinKey;
import dev.inlay.internal.hive.analyze.Plan;
import dev.inlay.internal.hive.analyze.ScanSite;
import dev.inlay.internal.hive.compat.HiveVersions;
import dev.inlay.internal.hive.scan.JoinValues;
import dev.inlay.internal.hive.scan.JoinValuesSerDe;
import dev.inlay.internal.hive.table.TableDefinition;
import dev.inlay.internal.table.DirectoryFilter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.OperatorFactory;
import org.apache.hadoop.hive.ql.exec.RowSchema;
import org.apache.hadoop.hive.ql.io.HiveInputFormat;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.DynamicPruningEventDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.MergeJoinWork;
import org.apache.hadoop.hive.ql.plan.OperatorDesc;
import org.apache.hadoop.hive.ql.plan.PlanUtils;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/**
 * Makes a scan that is joined on a path field wait for the smaller side's keys, and list only their
 * directories. It uses the events of Hive's dynamic partition pruning, which only Tez has.
 */
final class JoinPruning {
  private static final String KEY_COLUMN = "_col0";

  private JoinPruning() {}

  static void apply(ScanSite site, HiveConf conf) {
    if (site.job == null
        || !site.job.isOnTez()
        || !site.job.stages.contains(site.stage)
        || !site.isWhollyInlay()
        || site.paths.size() != 1
        || site.scan.getConf().getRowLimit() >= 0
        || !hiveSendsEvents(conf)) {
      return;
    }
    List<JoinKey> keys = JoinKey.allOf(site);
    keys.removeIf(
        key ->
            !JoinValues.canCarry(key.ofScan.getTypeInfo())
                || !key.ofScan.getTypeInfo().equals(key.ofSource.getTypeInfo()));
    List<String> pathFields = keys.isEmpty() ? Collections.emptyList() : pathFieldsOf(site, conf);
    for (int i = 0; i < keys.size(); i++) {
      JoinKey key = keys.get(i);
      List<String> columns = key.ofScan.getCols();
      if (columns != null
          && !columns.isEmpty()
          && pathFields.containsAll(columns)
          && !waitsFor(key.source, site)) {
        connect(key, site, "path key " + (i + 1));
      }
    }
  }

  private static boolean hiveSendsEvents(HiveConf conf) {
    return conf.getBoolean("hive.tez.dynamic.partition.pruning", true)
        && conf.getBoolean("hive.compute.splits.in.am", true)
        && HiveInputFormat.class.getName().equals(conf.get("hive.tez.input.format"))
        && conf.getLong("hive.tez.dynamic.partition.pruning.max.event.size", 0)
            >= 2L * JoinValuesSerDe.MAX_EVENT_BYTES;
  }

  /** Nothing has been authorized yet, so a failure is left for the scan to report. */
  private static List<String> pathFieldsOf(ScanSite site, HiveConf conf) {
    try {
      TableDefinition table = TableDefinition.of(site.table.getProperties());
      return table.hasPathFields()
          ? table.at(site.paths, conf).pathFields(DirectoryFilter.ALL)
          : Collections.emptyList();
    } catch (IOException e) {
      return Collections.emptyList();
    }
  }

  /** Whether a stage cannot end before the scan has begun, by its inputs or by other events. */
  private static boolean waitsFor(BaseWork source, ScanSite site) {
    Plan.Job job = requireNonNull(site.job);
    return Plan.<BaseWork>reachable(
            Collections.singleton(requireNonNull(site.stage)),
            stage ->
                job.stages.stream()
                    .filter(other -> job.consumersOf(stage).contains(other) || prunes(stage, other))
                    .collect(Collectors.toList()))
        .contains(source);
  }

  private static boolean prunes(BaseWork source, BaseWork target) {
    BaseWork main =
        target instanceof MergeJoinWork ? ((MergeJoinWork) target).getMainWork() : target;
    return main instanceof MapWork
        && ((MapWork) main).getEventSourceTableDescMap().containsKey(source.getName());
  }

  /** Hive unites the values of events that name one column, so each key gets a name of its own. */
  private static void connect(JoinKey key, ScanSite site, String name) {
    MapWork target = requireNonNull(site.stage);
    TableDesc values =
        PlanUtils.getReduceValueTableDesc(
            PlanUtils.getFieldSchemasFromColumnList(
                Collections.singletonList(key.ofSource), "key"));
    JoinValues.describe(values.getProperties(), name, key.ofScan);

    DynamicPruningEventDesc event = new DynamicPruningEventDesc();
    event.setTable(values);
    event.setTableScan(site.scan);
    event.setVertexName(target.getName());
    event.setInputName(site.alias);
    event.setTargetColumnName(name);
    event.setTargetColumnType(key.ofScan.getTypeString());
    event.setPartKey(key.ofScan);
    RowSchema schema =
        HiveVersions.schemaOf(
            Collections.singletonList(
                new ColumnInfo(KEY_COLUMN, key.ofSource.getTypeInfo(), "", false)));
    SelectDesc select =
        new SelectDesc(
            new ArrayList<>(Collections.singleton(key.ofSource.clone())),
            new ArrayList<>(Collections.singleton(KEY_COLUMN)));
    addChild(addChild(key.sink.getParentOperators().get(0), select, schema), event, schema);

    String source = key.source.getName();
    append(target.getEventSourceTableDescMap(), source, values);
    append(target.getEventSourceColumnNameMap(), source, name);
    append(target.getEventSourceColumnTypeMap(), source, "string");
    append(
        target.getEventSourcePartKeyExprMap(),
        source,
        new ExprNodeColumnDesc(TypeInfoFactory.stringTypeInfo, name, "", false));
    HiveVersions.addEventWithoutPredicate(target, source);
    HiveVersions.pathToPartition(target)
        .replaceAll(
            (path, whole) -> HiveVersions.withValue(whole, name, JoinValuesSerDe.PARTITION_VALUE));
  }

  private static Operator<?> addChild(Operator<?> parent, OperatorDesc conf, RowSchema schema) {
    Operator<?> child = OperatorFactory.get(parent.getCompilationOpContext(), conf, schema);
    List<Operator<?>> children = new ArrayList<>(parent.getChildOperators());
    children.add(child);
    parent.setChildOperators(children);
    child.setParentOperators(new ArrayList<>(Collections.singleton(parent)));
    return child;
  }

  private static <T> void append(Map<String, List<T>> bySource, String source, T value) {
    bySource.computeIfAbsent(source, unseen -> new ArrayList<>()).add(value);
  }
}
