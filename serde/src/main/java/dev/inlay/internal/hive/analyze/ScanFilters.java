package dev.inlay.internal.hive.analyze;

import dev.inlay.internal.compute.expr.Column;
import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.function.HiveExpressions;
import dev.inlay.internal.compute.function.NotUnderstood;
import dev.inlay.internal.compute.function.ScanConditions;
import dev.inlay.internal.filter.Condition;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPAnd;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPOr;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/**
 * Finds what a row must meet to get past the filters just below a table scan.
 *
 * <p>The operators are the truth. The filter that Hive pushes is absent by default on Hive 3, and
 * is dropped or mixed up when an MR stage has several scans.
 */
public final class ScanFilters {
  private ScanFilters() {}

  /** The condition, or null if some row may be needed whatever it holds. */
  public static @Nullable ExprNodeDesc below(Operator<?> operator) {
    List<ExprNodeDesc> branches = new ArrayList<>();
    for (Operator<?> child : operator.getChildOperators()) {
      if (!(child.getConf() instanceof FilterDesc)) {
        return null;
      }
      ExprNodeDesc own = ((FilterDesc) child.getConf()).getPredicate();
      ExprNodeDesc later = below(child);
      branches.add(later == null ? own : join(new GenericUDFOPAnd(), Arrays.asList(own, later)));
    }
    return branches.isEmpty() ? null : join(new GenericUDFOPOr(), branches);
  }

  private static ExprNodeDesc join(GenericUDF operator, List<ExprNodeDesc> parts) {
    return parts.size() == 1
        ? parts.get(0)
        : new ExprNodeGenericFuncDesc(
            TypeInfoFactory.booleanTypeInfo, operator, new ArrayList<>(parts));
  }

  /**
   * What a filter asks of the given columns. Whatever it asks of others is unknown.
   *
   * @param taskSettings the settings with which tasks will run the filter, or null if this thread's
   *     connection will
   */
  public static Condition conditionOf(
      @Nullable ExprNodeDesc filter, DataType columns, @Nullable JobConf taskSettings) {
    Map<String, Expr> known = new HashMap<>();
    columns
        .fields()
        .forEach(
            (name, type) ->
                known.put(name, type.kind() == Kind.VOID ? null : Column.ofTable(name, type)));
    return filter == null
        ? Condition.TRUE
        : conditionOf(filter, new HiveExpressions(known::get), new ScanConditions(taskSettings));
  }

  /** A part that is not understood leaves the parts beside it as they are. */
  private static Condition conditionOf(
      ExprNodeDesc node, HiveExpressions expressions, ScanConditions conditions) {
    GenericUDF function =
        node instanceof ExprNodeGenericFuncDesc
            ? ((ExprNodeGenericFuncDesc) node).getGenericUDF()
            : null;
    if (function instanceof GenericUDFOPAnd || function instanceof GenericUDFOPOr) {
      List<Condition> parts =
          node.getChildren().stream()
              .map(part -> conditionOf(part, expressions, conditions))
              .collect(Collectors.toList());
      return function instanceof GenericUDFOPAnd ? Condition.all(parts) : Condition.any(parts);
    }
    try {
      return conditions.of(expressions.translate(node));
    } catch (NotUnderstood | RuntimeException unsure) {
      return Condition.UNKNOWN;
    }
  }

  /** A condition as a function call, which is the only form that Hive serializes. */
  public static ExprNodeGenericFuncDesc asCall(ExprNodeDesc condition) {
    return (ExprNodeGenericFuncDesc)
        join(new GenericUDFOPAnd(), Arrays.asList(condition, new ExprNodeConstantDesc(true)));
  }

  /** The parts of a condition that are joined by AND. */
  public static List<ExprNodeDesc> conjuncts(@Nullable ExprNodeDesc condition) {
    if (condition instanceof ExprNodeGenericFuncDesc
        && ((ExprNodeGenericFuncDesc) condition).getGenericUDF() instanceof GenericUDFOPAnd) {
      return condition.getChildren().stream()
          .flatMap(part -> conjuncts(part).stream())
          .collect(Collectors.toList());
    }
    return condition == null ? Collections.emptyList() : Collections.singletonList(condition);
  }
}
