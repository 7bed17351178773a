package dev.inlay.internal.hive.analyze;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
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
