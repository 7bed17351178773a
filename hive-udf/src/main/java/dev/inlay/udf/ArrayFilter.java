package dev.inlay.udf;

import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.jspecify.annotations.Nullable;

/** {@code array_filter(list, lambda, ...)}. */
@Description(
    name = "array_filter",
    value = "_FUNC_(array, lambda, ...) - Returns the elements for which the lambda is TRUE.",
    extended =
        "Example:\n  > SELECT _FUNC_(array(1, 5, NULL), '(x, least) -> x > least', 2);\n  [5]")
public final class ArrayFilter extends LambdaFunction {
  private transient @Nullable PrimitiveObjectInspector tests;

  @Override
  ObjectInspector resultOf(ObjectInspector elements, ObjectInspector lambda)
      throws UDFArgumentException {
    tests = asTest(lambda);
    return ObjectInspectorFactory.getStandardListObjectInspector(elements);
  }

  @Override
  Object ofList(List<?> elements) throws HiveException {
    List<@Nullable Object> kept = new ArrayList<>();
    for (Object element : elements) {
      Object test = apply(element);
      if (test != null && PrimitiveObjectInspectorUtils.getBoolean(test, tests)) {
        kept.add(element);
      }
    }
    return kept;
  }

  @Override
  public String getFuncName() {
    return "array_filter";
  }
}
