package dev.inlay.internal.compute.row;

import dev.inlay.type.DataType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluator;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluatorFactory;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDynamicValueDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFStruct;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.jspecify.annotations.Nullable;

/** Some of Hive's expressions, over a row whose columns are numbered inputs. */
public final class RowExpressions implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final String INPUT = "_input";
  private static final Pattern INPUT_IN_TEXT = Pattern.compile(INPUT + "(\\d+)");

  /** The expressions are its children. */
  private final Frozen<ExprNodeGenericFuncDesc> holder;

  public RowExpressions(List<ExprNodeDesc> expressions) {
    holder =
        new Frozen<>(
            ExprNodeGenericFuncDesc.class,
            new ExprNodeGenericFuncDesc(
                TypeInfoFactory.voidTypeInfo,
                new GenericUDFStruct(),
                new ArrayList<>(expressions)));
  }

  /** The node by which an expression names one of the inputs. */
  public static ExprNodeDesc input(int number, DataType type) {
    return new ExprNodeColumnDesc(Inspectors.typeInfoOf(type), nameOfInput(number), null, false);
  }

  public static String nameOfInput(int number) {
    return INPUT + number;
  }

  /** The inspector of a row of inputs. */
  public static StructObjectInspector inspectorOfInputs(List<ObjectInspector> inputs) {
    return ObjectInspectorFactory.getStandardStructObjectInspector(
        IntStream.range(0, inputs.size())
            .mapToObj(RowExpressions::nameOfInput)
            .collect(Collectors.toList()),
        inputs);
  }

  /** The inspector that Hive's evaluator gives an expression with no column in it. */
  public static ObjectInspector inspectorOfConstant(ExprNodeDesc node) throws HiveException {
    return ExprNodeEvaluatorFactory.get(node.clone())
        .initialize(inspectorOfInputs(new ArrayList<>()));
  }

  private List<ExprNodeDesc> expressions() {
    return holder.peek().getChildren();
  }

  public boolean isDeterministic() {
    return expressions().stream().allMatch(RowExpressions::isDeterministic);
  }

  public static boolean isDeterministic(ExprNodeDesc node) {
    if (node instanceof ExprNodeGenericFuncDesc) {
      GenericUDF function = ((ExprNodeGenericFuncDesc) node).getGenericUDF();
      if (!FunctionRegistry.isDeterministic(function) || FunctionRegistry.isStateful(function)) {
        return false;
      }
    }
    return node.getChildren() == null
        || node.getChildren().stream().allMatch(RowExpressions::isDeterministic);
  }

  /** Whether any of them has a value that only the query's connection or a running task knows. */
  public boolean needsQueryState() {
    return expressions().stream().anyMatch(RowExpressions::needsQueryState);
  }

  private static boolean needsQueryState(ExprNodeDesc node) {
    return node instanceof ExprNodeDynamicValueDesc
        || (node instanceof ExprNodeGenericFuncDesc
            && FunctionRegistry.isRuntimeConstant(((ExprNodeGenericFuncDesc) node).getGenericUDF()))
        || (node.getChildren() != null
            && node.getChildren().stream().anyMatch(RowExpressions::needsQueryState));
  }

  /** Whether both always give the same values. */
  public boolean isSame(RowExpressions other) {
    return this == other || (holder.peek().isSame(other.holder.peek()) && isDeterministic());
  }

  /** The expressions as Hive prints them, with the inputs written in. */
  public String toString(List<?> inputs) {
    Matcher input =
        INPUT_IN_TEXT.matcher(
            expressions().stream()
                .map(ExprNodeDesc::getExprString)
                .collect(Collectors.joining(", ")));
    StringBuffer text = new StringBuffer();
    while (input.find()) {
      int number = input.group(1).length() < 9 ? Integer.parseInt(input.group(1)) : inputs.size();
      input.appendReplacement(
          text,
          Matcher.quoteReplacement(
              number < inputs.size() ? inputs.get(number).toString() : input.group()));
    }
    return input.appendTail(text).toString();
  }

  /** Hive's evaluators for the expressions, each with state of its own. */
  public Evaluators start(List<DataType> inputs, @Nullable Configuration settings)
      throws HiveException {
    return new Evaluators(holder.copy().getChildren(), inputs, settings);
  }

  /** Evaluates the expressions for one row of a batch at a time. */
  public static final class Evaluators {
    /** The batch: put a vector for each input here. */
    public final ColumnVector[] inputs;

    public final ObjectInspector[] inspectors;
    private final ExprNodeEvaluator<?>[] evaluators;
    private final RowView row;
    private final @Nullable Object[] values;

    private Evaluators(
        List<ExprNodeDesc> expressions, List<DataType> types, @Nullable Configuration settings)
        throws HiveException {
      inputs = new ColumnVector[types.size()];
      row = new RowView(types, inputs);
      values = new Object[expressions.size()];
      evaluators = new ExprNodeEvaluator<?>[values.length];
      inspectors = new ObjectInspector[values.length];
      StructObjectInspector rowInspector =
          inspectorOfInputs(types.stream().map(Inspectors::of).collect(Collectors.toList()));
      for (int i = 0; i < values.length; i++) {
        evaluators[i] = ExprNodeEvaluatorFactory.get(expressions.get(i), settings);
        inspectors[i] = evaluators[i].initialize(rowInspector);
      }
    }

    /** The value of each expression. The array and the values last until the next call. */
    public @Nullable Object[] evaluate(int position) throws HiveException {
      row.moveTo(position);
      for (int i = 0; i < values.length; i++) {
        values[i] = evaluators[i].evaluate(row);
      }
      return values;
    }
  }
}
