package dev.inlay.internal.hive.analyze;

import static java.util.Objects.requireNonNull;

import dev.inlay.filter.Computed;
import dev.inlay.filter.Condition;
import dev.inlay.filter.FieldPath;
import dev.inlay.internal.hive.inspect.Inspectors;
import dev.inlay.internal.hive.inspect.RowView;
import dev.inlay.type.Constant;
import dev.inlay.type.DataType;
import dev.inlay.type.Vectors;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluator;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluatorFactory;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeFieldDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.BooleanObjectInspector;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/** Has Hive's own functions evaluate an expression for one partition's values. */
final class Evaluation implements Computed.Formula {
  private final ExprNodeDesc expression;
  private final DataType type;
  private final @Nullable JobConf taskSettings;
  private final ColumnVector[] vectors;
  private final RowView row;
  private @Nullable ExprNodeEvaluator<?> evaluator;
  private @Nullable BooleanObjectInspector result;

  Evaluation(ExprNodeDesc expression, List<FieldPath> inputs, @Nullable JobConf taskSettings) {
    this.expression = expression;
    this.taskSettings = taskSettings;
    Map<String, DataType> fields = new LinkedHashMap<>();
    inputs.forEach(input -> fields.put(input.column(), input.type()));
    type = DataType.struct(fields);
    vectors = ((StructColumnVector) Vectors.create(type, 1)).fields;
    row = new RowView(type, vectors);
  }

  /** The columns of a deterministic expression, or null unless they are all known and primitive. */
  static @Nullable List<FieldPath> inputsOf(ExprNodeDesc node, Map<String, DataType> columns) {
    Set<FieldPath> inputs = new LinkedHashSet<>();
    return collect(node, columns, inputs) ? new ArrayList<>(inputs) : null;
  }

  private static boolean collect(
      ExprNodeDesc node, Map<String, DataType> columns, Set<FieldPath> inputs) {
    if (node instanceof ExprNodeColumnDesc) {
      FieldPath column = Expressions.fieldOf(node, columns);
      if (column != null) {
        inputs.add(column);
      }
      return column != null && !column.type().kind().isNested();
    }
    if (node instanceof ExprNodeGenericFuncDesc) {
      GenericUDF function = ((ExprNodeGenericFuncDesc) node).getGenericUDF();
      if (!FunctionRegistry.isDeterministic(function)
          || FunctionRegistry.isStateful(function)
          || FunctionRegistry.isRuntimeConstant(function)) {
        return false;
      }
    } else if (!(node instanceof ExprNodeFieldDesc)) {
      // Any other kind of node is a value that only a running task has.
      return node instanceof ExprNodeConstantDesc;
    }
    return node.getChildren().stream().allMatch(child -> collect(child, columns, inputs));
  }

  static Condition truth(@Nullable Object value) {
    return value == null
        ? Condition.NULL
        : value.equals(true)
            ? Condition.TRUE
            : value.equals(false) ? Condition.FALSE : Condition.UNKNOWN;
  }

  @Override
  public Condition apply(List<@Nullable Object> values) {
    for (int i = 0; i < vectors.length; i++) {
      vectors[i].reset();
      new Constant(values.get(i)).fill(vectors[i], 1);
    }
    row.moveTo(0);
    try {
      Object value = evaluator().evaluate(row);
      return truth(value == null ? null : requireNonNull(result).get(value));
    } catch (HiveException | RuntimeException e) {
      // The partition is read, and Hive reports the failure if a row really reaches it.
      return Condition.UNKNOWN;
    }
  }

  private ExprNodeEvaluator<?> evaluator() throws HiveException {
    if (evaluator == null) {
      // Functions take settings such as the time zone from this context, as they will in a task.
      boolean ownContext = taskSettings != null && MapredContext.get() == null;
      try {
        if (ownContext) {
          MapredContext.init(true, taskSettings);
        }
        // A copy, since functions keep state and the plan's may be in use.
        ExprNodeEvaluator<?> created = ExprNodeEvaluatorFactory.get(expression.clone());
        result = (BooleanObjectInspector) created.initialize(Inspectors.forTable(type, ""));
        evaluator = created;
      } finally {
        if (ownContext) {
          MapredContext.close();
        }
      }
    }
    return evaluator;
  }
}
