package dev.inlay.udf;

import java.util.List;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.apache.hadoop.io.BooleanWritable;
import org.jspecify.annotations.Nullable;

/** {@code array_exists(list, lambda, ...)}. */
@Description(
    name = "array_exists",
    value =
        "_FUNC_(array, lambda, ...) - Returns TRUE if the lambda is TRUE for any element; else NULL if it is NULL for any; else FALSE.",
    extended = "Example:\n  > SELECT _FUNC_(array(1, 5), 'x -> x > 2');\n  true")
public final class ArrayExists extends LambdaFunction {
  private transient @Nullable PrimitiveObjectInspector tests;

  @Override
  ObjectInspector resultOf(ObjectInspector elements, ObjectInspector lambda)
      throws UDFArgumentException {
    tests = asTest(lambda);
    return PrimitiveObjectInspectorFactory.writableBooleanObjectInspector;
  }

  /** Tests every element, as the kernel does, so that both raise the same errors. */
  @Override
  @Nullable Object ofList(List<?> elements) throws HiveException {
    boolean anyTrue = false;
    boolean anyNull = false;
    for (Object element : elements) {
      Object test = apply(element);
      anyNull |= test == null;
      anyTrue |= test != null && PrimitiveObjectInspectorUtils.getBoolean(test, tests);
    }
    return anyNull && !anyTrue ? null : new BooleanWritable(anyTrue);
  }

  @Override
  public String getFuncName() {
    return "array_exists";
  }
}
