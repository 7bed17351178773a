package dev.inlay.internal.compute.testing;

import dev.inlay.internal.compute.row.Inspectors;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveChar;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.HiveVarchar;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.serde2.io.ByteWritable;
import org.apache.hadoop.hive.serde2.io.DateWritableV2;
import org.apache.hadoop.hive.serde2.io.DoubleWritable;
import org.apache.hadoop.hive.serde2.io.HiveCharWritable;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.io.HiveVarcharWritable;
import org.apache.hadoop.hive.serde2.io.ShortWritable;
import org.apache.hadoop.hive.serde2.io.TimestampWritableV2;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;

/** Between the values of {@link RandomValues} and Hive's standard row objects. */
public final class HiveObjects {
  private HiveObjects() {}

  public static ObjectInspector inspector(DataType type) {
    return TypeInfoUtils.getStandardWritableObjectInspectorFromTypeInfo(
        Inspectors.typeInfoOf(type));
  }

  public static Object of(Object value, DataType type) {
    if (value == null) {
      return null;
    }
    return switch (type.kind()) {
      case BOOLEAN -> new BooleanWritable((Boolean) value);
      case TINYINT -> new ByteWritable(((Long) value).byteValue());
      case SMALLINT -> new ShortWritable(((Long) value).shortValue());
      case INT -> new IntWritable(((Long) value).intValue());
      case BIGINT -> new LongWritable((Long) value);
      case FLOAT -> new FloatWritable(((Double) value).floatValue());
      case DOUBLE -> new DoubleWritable((Double) value);
      case DECIMAL ->
          new HiveDecimalWritable(HiveDecimal.create(((BigDecimal) value).toPlainString()));
      case STRING -> new Text((String) value);
      case CHAR -> new HiveCharWritable(new HiveChar((String) value, type.precision()));
      case VARCHAR -> new HiveVarcharWritable(new HiveVarchar((String) value, type.precision()));
      case BINARY -> new BytesWritable(((ByteBuffer) value).array());
      case DATE -> new DateWritableV2((int) ((LocalDate) value).toEpochDay());
      case TIMESTAMP -> timestamp((LocalDateTime) value);
      default -> nested(value, type);
    };
  }

  private static Object timestamp(LocalDateTime time) {
    return new TimestampWritableV2(
        Timestamp.ofEpochSecond(
            time.toEpochSecond(ZoneOffset.UTC), time.get(ChronoField.NANO_OF_SECOND)));
  }

  private static Object nested(Object value, DataType type) {
    if (value instanceof Map<?, ?> map) {
      Map<Object, Object> entries = new LinkedHashMap<>();
      map.forEach((key, each) -> entries.put(of(key, type.child(0)), of(each, type.child(1))));
      return entries;
    }
    List<Object> parts = new ArrayList<>();
    for (Object part : (List<?>) value) {
      parts.add(of(part, type.child(type.kind() == Kind.ARRAY ? 0 : parts.size())));
    }
    return parts;
  }

  public static Object plain(Object object, ObjectInspector inspector) {
    if (object == null) {
      return null;
    }
    if (inspector instanceof ListObjectInspector lists) {
      return lists.getList(object).stream()
          .map(element -> plain(element, lists.getListElementObjectInspector()))
          .toList();
    }
    if (inspector instanceof MapObjectInspector maps) {
      Map<Object, Object> entries = new LinkedHashMap<>();
      maps.getMap(object)
          .forEach(
              (key, value) ->
                  entries.put(
                      plain(key, maps.getMapKeyObjectInspector()),
                      plain(value, maps.getMapValueObjectInspector())));
      return entries;
    }
    if (inspector instanceof StructObjectInspector structs) {
      return structs.getAllStructFieldRefs().stream()
          .map(
              field ->
                  plain(structs.getStructFieldData(object, field), field.getFieldObjectInspector()))
          .toList();
    }
    return flat(((PrimitiveObjectInspector) inspector).getPrimitiveJavaObject(object));
  }

  private static Object flat(Object value) {
    if (value instanceof HiveDecimal decimal) {
      return decimal.bigDecimalValue().stripTrailingZeros();
    } else if (value instanceof Float || value instanceof Double) {
      return ((Number) value).doubleValue();
    } else if (value instanceof Number whole) {
      return whole.longValue();
    } else if (value instanceof HiveChar text) {
      return text.getStrippedValue();
    } else if (value instanceof HiveVarchar text) {
      return text.getValue();
    } else if (value instanceof Date date) {
      return LocalDate.ofEpochDay(date.toEpochDay());
    } else if (value instanceof Timestamp time) {
      return LocalDateTime.ofEpochSecond(time.toEpochSecond(), time.getNanos(), ZoneOffset.UTC);
    }
    return value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value;
  }
}
