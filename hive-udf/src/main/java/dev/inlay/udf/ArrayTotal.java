package dev.inlay.udf;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.compute.function.Total;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.exec.UDFArgumentTypeException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.io.DoubleWritable;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.HiveDecimalObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.LongWritable;
import org.jspecify.annotations.Nullable;

/** {@link ArraySum} and {@link ArrayAvg} in row mode. Results have the types of sum and avg. */
abstract class ArrayTotal extends GenericUDF {
  // Hive's pooled Kryo can reuse this class after its connection has closed its class loader.
  @SuppressWarnings("unused")
  private static final Class<?> LOADED_EARLY = Total.class;

  private static final List<String> WHOLE = Arrays.asList("tinyint", "smallint", "int", "bigint");
  private static final List<String> FLOATING = Arrays.asList("float", "double");

  private transient @Nullable ListObjectInspector lists;
  private transient @Nullable Total total;
  private transient boolean whole;

  abstract boolean isAverage();

  @Override
  public final ObjectInspector initialize(ObjectInspector[] arguments) throws UDFArgumentException {
    checkArgsSize(arguments, 1, 1);
    TypeInfo result = null;
    if (arguments[0] instanceof ListObjectInspector) {
      lists = (ListObjectInspector) arguments[0];
      result =
          resultType(
              TypeInfoUtils.getTypeInfoFromObjectInspector(lists.getListElementObjectInspector()));
    }
    if (result == null) {
      throw new UDFArgumentTypeException(
          0, getFuncName() + " takes an array of numbers, not " + arguments[0].getTypeName());
    }
    total = new Total(isAverage(), result);
    return TypeInfoUtils.getStandardWritableObjectInspectorFromTypeInfo(result);
  }

  private @Nullable TypeInfo resultType(TypeInfo element) {
    whole = WHOLE.contains(element.getTypeName());
    if (element instanceof DecimalTypeInfo) {
      DecimalTypeInfo type = (DecimalTypeInfo) element;
      int added = Math.min(isAverage() ? 4 : 10, HiveDecimal.MAX_PRECISION - type.precision());
      return TypeInfoFactory.getDecimalTypeInfo(
          type.precision() + added, type.scale() + (isAverage() ? added : 0));
    }
    if (whole && !isAverage()) {
      return TypeInfoFactory.longTypeInfo;
    }
    return whole || FLOATING.contains(element.getTypeName())
        ? TypeInfoFactory.doubleTypeInfo
        : null;
  }

  @Override
  public final @Nullable Object evaluate(DeferredObject[] arguments) throws HiveException {
    ListObjectInspector inspector = requireNonNull(lists);
    PrimitiveObjectInspector elements =
        (PrimitiveObjectInspector) inspector.getListElementObjectInspector();
    boolean decimals = elements instanceof HiveDecimalObjectInspector;
    Total sum = requireNonNull(total);
    sum.clear();
    Object list = arguments[0].get();
    for (int i = 0, size = inspector.getListLength(list); i < size; i++) {
      Object element = inspector.getListElement(list, i);
      if (element == null) {
        continue;
      }
      if (decimals) {
        sum.add(((HiveDecimalObjectInspector) elements).getPrimitiveWritableObject(element));
      } else if (whole) {
        sum.add(PrimitiveObjectInspectorUtils.getLong(element, elements));
      } else {
        sum.add(PrimitiveObjectInspectorUtils.getDouble(element, elements));
      }
    }
    if (sum.isNull()) {
      return null;
    }
    if (decimals) {
      return sum.asDecimal();
    }
    return whole && !isAverage()
        ? new LongWritable(sum.asLong())
        : new DoubleWritable(sum.asDouble());
  }

  @Override
  public final String getDisplayString(String[] children) {
    return getStandardDisplayString(getFuncName(), children);
  }

  @Override
  public final String getFuncName() {
    return isAverage() ? "array_avg" : "array_sum";
  }
}
