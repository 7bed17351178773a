package dev.inlay.udf;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.exec.UDFArgumentTypeException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.jspecify.annotations.Nullable;

/** {@code map_from_entries(list)}. */
@Description(
    name = "map_from_entries",
    value =
        "_FUNC_(array) - Returns a map from an array of structs that hold a key and a value. NULL entries and keys are left out, and the last of equal keys wins.",
    extended = "Example:\n  > SELECT _FUNC_(array(struct('a', 1), struct('a', 2)));\n  {\"a\":2}")
public final class MapFromEntries extends GenericUDF {
  private transient @Nullable ListObjectInspector lists;

  @Override
  public ObjectInspector initialize(ObjectInspector[] arguments) throws UDFArgumentException {
    checkArgsSize(arguments, 1, 1);
    lists =
        arguments[0].getTypeName().startsWith("array<struct<")
            ? (ListObjectInspector) arguments[0]
            : null;
    if (lists == null
        || entries().getAllStructFieldRefs().size() != 2
        || !(field(0).getFieldObjectInspector() instanceof PrimitiveObjectInspector)) {
      throw new UDFArgumentTypeException(
          0,
          "map_from_entries takes an array of structs of a primitive key and a value, not "
              + arguments[0].getTypeName());
    }
    return ObjectInspectorFactory.getStandardMapObjectInspector(
        ObjectInspectorUtils.getStandardObjectInspector(
            field(0).getFieldObjectInspector(),
            ObjectInspectorUtils.ObjectInspectorCopyOption.WRITABLE),
        field(1).getFieldObjectInspector());
  }

  private StructObjectInspector entries() {
    return (StructObjectInspector) requireNonNull(lists).getListElementObjectInspector();
  }

  private StructField field(int index) {
    return entries().getAllStructFieldRefs().get(index);
  }

  @Override
  public @Nullable Object evaluate(DeferredObject[] arguments) throws HiveException {
    List<?> list = requireNonNull(lists).getList(arguments[0].get());
    if (list == null) {
      return null;
    }
    Map<Object, @Nullable Object> map = new LinkedHashMap<>();
    for (Object entry : list) {
      Object key = entry == null ? null : entries().getStructFieldData(entry, field(0));
      if (key != null) {
        map.put(
            ObjectInspectorUtils.copyToStandardObject(
                key,
                field(0).getFieldObjectInspector(),
                ObjectInspectorUtils.ObjectInspectorCopyOption.WRITABLE),
            entries().getStructFieldData(entry, field(1)));
      }
    }
    return map;
  }

  @Override
  public String getDisplayString(String[] children) {
    return getStandardDisplayString("map_from_entries", children);
  }
}
