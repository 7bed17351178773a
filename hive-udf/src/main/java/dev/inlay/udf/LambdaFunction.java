package dev.inlay.udf;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.compute.row.RowExpressions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluator;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluatorFactory;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.exec.UDFArgumentTypeException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ConstantObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.jspecify.annotations.Nullable;

/**
 * A function of a list and a lambda, in row mode. The server types the lambda once, and the plan
 * carries the result to the tasks, which have no connection to look functions up in.
 */
abstract class LambdaFunction extends GenericUDF implements Supplier<@Nullable ExprNodeDesc> {
  // Hive's pooled Kryo can reuse this class after its connection has closed its class loader.
  @SuppressWarnings("unused")
  private static final Class<?> LOADED_EARLY = RowExpressions.class;

  /** The lambda's text and its parameters' types, and the body as typed for them. */
  private @Nullable String typedFor;

  private @Nullable ExprNodeDesc body;

  private transient @Nullable ListObjectInspector lists;
  private transient @Nullable ExprNodeEvaluator<?> evaluator;
  private transient @Nullable Object[] parameters = {};

  /** The inspector of the result, given those of the elements and of the lambda's values. */
  abstract ObjectInspector resultOf(ObjectInspector elements, ObjectInspector values)
      throws UDFArgumentException;

  /** The result for a list that is not NULL. Call {@link #apply} for each element. */
  abstract @Nullable Object ofList(List<?> elements) throws HiveException;

  @Override
  public final ObjectInspector initialize(ObjectInspector[] arguments) throws UDFArgumentException {
    if (arguments.length < 2 || !(arguments[0] instanceof ListObjectInspector)) {
      throw new UDFArgumentException(
          getFuncName() + " takes an array and a lambda, such as 'x -> x > 0'.");
    }
    Object text =
        arguments[1] instanceof ConstantObjectInspector
                && arguments[1].getTypeName().matches("string|(var)?char.*")
            ? ((ConstantObjectInspector) arguments[1]).getWritableConstantValue()
            : null;
    if (text == null) {
      throw new UDFArgumentTypeException(
          1, "The lambda of " + getFuncName() + " must be a constant string.");
    }
    lists = (ListObjectInspector) arguments[0];
    List<ObjectInspector> inspectors =
        new ArrayList<>(Arrays.asList(arguments).subList(1, arguments.length));
    inspectors.set(0, lists.getListElementObjectInspector());
    // The digits of a constant would give the body another type than it has for a column.
    inspectors.replaceAll(
        each ->
            each instanceof ConstantObjectInspector
                ? ObjectInspectorUtils.getStandardObjectInspector(each)
                : each);
    List<TypeInfo> types = new ArrayList<>();
    inspectors.forEach(each -> types.add(TypeInfoUtils.getTypeInfoFromObjectInspector(each)));
    if (body == null || !(types + text.toString()).equals(typedFor)) {
      body = LambdaParser.parse(text.toString(), types, getFuncName());
      typedFor = types + text.toString();
    }
    parameters = new Object[inspectors.size()];
    try {
      evaluator = ExprNodeEvaluatorFactory.get(body.clone());
      return resultOf(
          inspectors.get(0), evaluator.initialize(RowExpressions.inspectorOfInputs(inspectors)));
    } catch (UDFArgumentException e) {
      throw e;
    } catch (HiveException e) {
      throw new UDFArgumentException(e);
    }
  }

  /** Refuses a lambda that is no test. */
  final PrimitiveObjectInspector asTest(ObjectInspector values) throws UDFArgumentException {
    if (!values.getTypeName().matches("boolean|void")) {
      throw new UDFArgumentTypeException(
          1,
          "The lambda of "
              + getFuncName()
              + " must give a boolean, not "
              + values.getTypeName()
              + ".");
    }
    return (PrimitiveObjectInspector) values;
  }

  @Override
  public final @Nullable Object evaluate(DeferredObject[] arguments) throws HiveException {
    List<?> elements = requireNonNull(lists).getList(arguments[0].get());
    if (elements == null) {
      return null;
    }
    for (int i = 1; i < parameters.length; i++) {
      parameters[i] = arguments[i + 1].get();
    }
    return ofList(elements);
  }

  /** The lambda's value for an element. It lasts until the next call. */
  final @Nullable Object apply(@Nullable Object element) throws HiveException {
    parameters[0] = element;
    return requireNonNull(evaluator).evaluate(parameters);
  }

  /** The typed body, for the pipeline, which may know this class from another loader. */
  @Override
  public final @Nullable ExprNodeDesc get() {
    return body;
  }

  @Override
  public final void copyToNewInstance(Object copy) throws UDFArgumentException {
    super.copyToNewInstance(copy);
    ((LambdaFunction) copy).typedFor = typedFor;
    ((LambdaFunction) copy).body = body;
  }

  @Override
  public final String getDisplayString(String[] children) {
    return getStandardDisplayString(getFuncName(), children);
  }
}
