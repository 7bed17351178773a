package dev.inlay.udf;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.exec.UDFArgumentTypeException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.jspecify.annotations.Nullable;

/** {@code flatten(list)}. */
@Description(
    name = "flatten",
    value =
        "_FUNC_(array) - Returns the elements of an array's arrays, leaving out those that are NULL.",
    extended = "Example:\n  > SELECT _FUNC_(array(array(1, 2), array(3)));\n  [1,2,3]")
public final class Flatten extends GenericUDF {
  private transient @Nullable ListObjectInspector outer;

  @Override
  public ObjectInspector initialize(ObjectInspector[] arguments) throws UDFArgumentException {
    checkArgsSize(arguments, 1, 1);
    if (!arguments[0].getTypeName().startsWith("array<array<")) {
      throw new UDFArgumentTypeException(
          0, "flatten takes an array of arrays, not " + arguments[0].getTypeName());
    }
    outer = (ListObjectInspector) arguments[0];
    return ObjectInspectorFactory.getStandardListObjectInspector(
        inner().getListElementObjectInspector());
  }

  private ListObjectInspector inner() {
    return (ListObjectInspector) requireNonNull(outer).getListElementObjectInspector();
  }

  @Override
  public @Nullable Object evaluate(DeferredObject[] arguments) throws HiveException {
    List<?> lists = requireNonNull(outer).getList(arguments[0].get());
    if (lists == null) {
      return null;
    }
    List<@Nullable Object> all = new ArrayList<>();
    for (Object list : lists) {
      Optional.ofNullable(inner().getList(list)).ifPresent(all::addAll);
    }
    return all;
  }

  @Override
  public String getDisplayString(String[] children) {
    return getStandardDisplayString("flatten", children);
  }
}
