package dev.inlay.udf;

import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.jspecify.annotations.Nullable;

/** {@code array_transform(list, lambda, ...)}. */
@Description(
    name = "array_transform",
    value = "_FUNC_(array, lambda, ...) - Returns the lambda's value for each element.",
    extended = "Example:\n  > SELECT _FUNC_(array(1, 2), '(x, n) -> x * n', 10);\n  [10,20]")
public final class ArrayTransform extends LambdaFunction {
  private transient @Nullable ObjectInspector values;

  @Override
  ObjectInspector resultOf(ObjectInspector elements, ObjectInspector lambda) {
    values = lambda;
    return ObjectInspectorFactory.getStandardListObjectInspector(
        ObjectInspectorUtils.getStandardObjectInspector(
            lambda, ObjectInspectorUtils.ObjectInspectorCopyOption.WRITABLE));
  }

  @Override
  Object ofList(List<?> elements) throws HiveException {
    List<@Nullable Object> results = new ArrayList<>(elements.size());
    for (Object element : elements) {
      results.add(
          ObjectInspectorUtils.copyToStandardObject(
              apply(element), values, ObjectInspectorUtils.ObjectInspectorCopyOption.WRITABLE));
    }
    return results;
  }

  @Override
  public String getFuncName() {
    return "array_transform";
  }
}
