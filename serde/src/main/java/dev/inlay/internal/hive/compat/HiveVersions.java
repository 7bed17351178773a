package dev.inlay.internal.hive.compat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.QueryPlan;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.RowSchema;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.hooks.ReadEntity;
import org.apache.hadoop.hive.ql.parse.SplitSample;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExplainWork;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.FetchWork;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.LateralViewJoinDesc;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.jspecify.annotations.Nullable;

/**
 * Getters whose return types changed after Hive 3.1. A compiled call names the return type, so it
 * would link on one side only.
 */
public final class HiveVersions {
  /** Hive 4 dropped this form of {@code initialize}. */
  static final boolean IS_HIVE_3 =
      Arrays.stream(AbstractSerDe.class.getMethods())
          .anyMatch(
              method -> method.getName().equals("initialize") && method.getParameterCount() == 2);

  private HiveVersions() {}

  public static Map<Path, List<String>> pathToAliases(MapWork work) {
    return get(work, "getPathToAliases");
  }

  public static Map<Path, PartitionDesc> pathToPartition(MapWork work) {
    return get(work, "getPathToPartitionInfo");
  }

  public static Map<String, PartitionDesc> aliasToPartition(MapWork work) {
    return get(work, "getAliasToPartnInfo");
  }

  public static Map<String, Operator<?>> aliasToOperator(MapWork work) {
    return get(work, "getAliasToWork");
  }

  public static Map<String, SplitSample> splitSamples(MapWork work) {
    return get(work, "getNameToSplitSample");
  }

  public static List<Task<?>> rootTasks(ExplainWork work) {
    return get(work, "getRootTasks");
  }

  public static List<Task<?>> rootTasks(QueryPlan plan) {
    return get(plan, "getRootTasks");
  }

  public static Set<ReadEntity> inputs(QueryPlan plan) {
    return get(plan, "getInputs");
  }

  public static List<ExprNodeDesc> keys(GroupByDesc groupBy) {
    return get(groupBy, "getKeys");
  }

  public static List<AggregationDesc> aggregates(GroupByDesc groupBy) {
    return get(groupBy, "getAggregators");
  }

  public static List<ExprNodeDesc> parameters(AggregationDesc aggregate) {
    return get(aggregate, "getParameters");
  }

  public static List<String> outputNames(GroupByDesc groupBy) {
    return get(groupBy, "getOutputColumnNames");
  }

  public static List<ExprNodeDesc> keys(ReduceSinkDesc sink) {
    return get(sink, "getKeyCols");
  }

  public static List<ExprNodeDesc> values(ReduceSinkDesc sink) {
    return get(sink, "getValueCols");
  }

  public static @Nullable List<ExprNodeDesc> partitionKeys(ReduceSinkDesc sink) {
    return get(sink, "getPartitionCols");
  }

  public static List<String> keyNames(ReduceSinkDesc sink) {
    return get(sink, "getOutputKeyColumnNames");
  }

  public static List<String> valueNames(ReduceSinkDesc sink) {
    return get(sink, "getOutputValueColumnNames");
  }

  /** The partitions that a fetch reads; none for a table that has none. */
  public static List<PartitionDesc> partitions(FetchWork fetch) {
    List<PartitionDesc> partitions = get(fetch, "getPartDesc");
    return partitions == null ? Collections.emptyList() : partitions;
  }

  /** A copy of a partition that has a value for one more column. */
  public static PartitionDesc withValue(PartitionDesc partition, String column, String value) {
    Map<String, String> before = get(partition, "getPartSpec");
    LinkedHashMap<String, String> values = new LinkedHashMap<>();
    Optional.ofNullable(before).ifPresent(values::putAll);
    values.put(column, value);
    PartitionDesc copy = partition.clone();
    copy.setPartSpec(values);
    return copy;
  }

  /** From Hive 4, a stage has an entry for each pruning event in one more list. */
  public static void addEventWithoutPredicate(MapWork work, String source) {
    if (!IS_HIVE_3) {
      Map<String, List<@Nullable ExprNodeDesc>> predicates =
          get(work, "getEventSourcePredicateExprMap");
      predicates.computeIfAbsent(source, unseen -> new ArrayList<>()).add(null);
    }
  }

  public static RowSchema schemaOf(List<ColumnInfo> columns) {
    RowSchema schema = new RowSchema();
    columns(schema).addAll(columns);
    return schema;
  }

  public static List<ColumnInfo> columns(RowSchema schema) {
    return get(schema, "getSignature");
  }

  public static List<String> outputNames(LateralViewJoinDesc join) {
    return get(join, "getOutputInternalColNames");
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  static <T> T get(Object target, String getter) {
    try {
      return (T) target.getClass().getMethod(getter).invoke(target);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Inlay does not support this version of Hive: " + e, e);
    }
  }
}
