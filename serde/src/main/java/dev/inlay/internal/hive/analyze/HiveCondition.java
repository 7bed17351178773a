package dev.inlay.internal.hive.analyze;

import dev.inlay.filter.Computed;
import dev.inlay.filter.Condition;
import dev.inlay.filter.FieldPath;
import dev.inlay.type.DataType;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/**
 * Turns Hive's expression into a {@link Condition} that never drops a row which Hive would keep.
 *
 * <p>Where path fields decide a part of it, Hive's own functions evaluate that part. For data
 * columns only comparisons whose meaning we certainly share are used.
 */
public final class HiveCondition {
  private static final List<String> EXCLUSIONS =
      Arrays.asList("GenericUDFOPNotEqual", "GenericUDFOPNotEqualNS", "GenericUDFOPNotNull");
  private static final List<String> ORDERINGS =
      Arrays.asList(
          "GenericUDFOPLessThan",
          "GenericUDFOPEqualOrLessThan",
          "GenericUDFOPGreaterThan",
          "GenericUDFOPEqualOrGreaterThan",
          "GenericUDFBetween");

  private final Map<String, DataType> columns;
  private final @Nullable JobConf taskSettings;

  private HiveCondition(Map<String, DataType> columns, @Nullable JobConf taskSettings) {
    this.columns = columns;
    this.taskSettings = taskSettings;
  }

  /**
   * The condition over the given columns. Any other column is unknown.
   *
   * @param taskSettings the settings with which tasks will run the expression, or null if this
   *     thread's connection will
   */
  public static Condition of(
      @Nullable ExprNodeDesc filter, DataType columns, @Nullable JobConf taskSettings) {
    return filter == null
        ? Condition.TRUE
        : new HiveCondition(columns.fields(), taskSettings).convert(filter);
  }

  private Condition convert(ExprNodeDesc node) {
    if (node instanceof ExprNodeConstantDesc) {
      return Evaluation.truth(((ExprNodeConstantDesc) node).getValue());
    }
    String function = Expressions.functionOf(node);
    if (function.equals("GenericUDFOPNot")) {
      return convert(node.getChildren().get(0)).negate();
    }
    if (function.equals("GenericUDFOPAnd") || function.equals("GenericUDFOPOr")) {
      List<Condition> parts =
          node.getChildren().stream().map(this::convert).collect(Collectors.toList());
      return function.equals("GenericUDFOPAnd") ? Condition.all(parts) : Condition.any(parts);
    }
    Condition shared = new SharedComparisons(columns).convert(node);
    if (!shared.isOpen()) {
      return shared;
    }
    List<FieldPath> fields = Evaluation.inputsOf(node, columns);
    if (fields == null || fields.isEmpty()) {
      return shared;
    }
    boolean excludes = EXCLUSIONS.contains(function);
    return new Computed(
        fields,
        new Evaluation(node, fields, taskSettings),
        !excludes,
        excludes || ORDERINGS.contains(function),
        shared);
  }
}
