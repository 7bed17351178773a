package dev.inlay.internal.compute.row;

import dev.inlay.internal.compute.store.Store;
import dev.inlay.type.DataType.Kind;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.serde2.io.DateWritableV2;
import org.apache.hadoop.hive.serde2.io.HiveCharWritable;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.io.HiveVarcharWritable;
import org.apache.hadoop.hive.serde2.io.TimestampWritableV2;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.VoidObjectInspector;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** Copies Hive's row objects into a {@link Store} of their type. */
public final class ObjectWriter {
  private final ObjectInspector inspector;
  private final Store store;
  private final Kind kind;
  private final ObjectWriter[] children;
  private final List<? extends StructField> fields;

  public ObjectWriter(ObjectInspector inspector, Store store) {
    this.inspector = inspector;
    this.store = store;
    kind = inspector instanceof VoidObjectInspector ? Kind.VOID : store.type().kind();
    fields =
        inspector instanceof StructObjectInspector
            ? ((StructObjectInspector) inspector).getAllStructFieldRefs()
            : Collections.emptyList();
    // The inspector of a nested NULL constant may be that of VOID.
    children =
        new ObjectWriter
            [inspector instanceof PrimitiveObjectInspector ? 0 : store.type().children().size()];
    Arrays.setAll(children, i -> new ObjectWriter(childInspector(i), store.child(i)));
  }

  private ObjectInspector childInspector(int child) {
    if (inspector instanceof ListObjectInspector) {
      return ((ListObjectInspector) inspector).getListElementObjectInspector();
    }
    if (inspector instanceof MapObjectInspector) {
      MapObjectInspector maps = (MapObjectInspector) inspector;
      return child == 0 ? maps.getMapKeyObjectInspector() : maps.getMapValueObjectInspector();
    }
    return fields.get(child).getFieldObjectInspector();
  }

  /** Writes to a slot that the store has room for. */
  public void write(int slot, @Nullable Object value) {
    boolean written =
        value != null
            && (inspector instanceof PrimitiveObjectInspector
                ? writeFlat(slot, value, (PrimitiveObjectInspector) inspector)
                : writeNested(slot, value));
    if (!written) {
      store.setNull(slot);
    }
  }

  /** Returns false if the inspector takes the object for NULL. */
  private boolean writeNested(int slot, Object value) {
    if (inspector instanceof ListObjectInspector) {
      List<?> elements = ((ListObjectInspector) inspector).getList(value);
      int next = elements == null ? 0 : store.setEntries(slot, elements.size());
      for (Object element : elements == null ? Collections.emptyList() : elements) {
        children[0].write(next++, element);
      }
      return elements != null;
    }
    if (inspector instanceof MapObjectInspector) {
      Map<?, ?> map = ((MapObjectInspector) inspector).getMap(value);
      int next = map == null ? 0 : store.setEntries(slot, map.size());
      for (Map.Entry<?, ?> entry : (map == null ? Collections.emptyMap() : map).entrySet()) {
        children[0].write(next, entry.getKey());
        children[1].write(next++, entry.getValue());
      }
      return map != null;
    }
    for (int i = 0; i < children.length; i++) {
      children[i].write(
          slot, ((StructObjectInspector) inspector).getStructFieldData(value, fields.get(i)));
    }
    return true;
  }

  private boolean writeFlat(int slot, Object value, PrimitiveObjectInspector flat) {
    switch (kind) {
      case BOOLEAN:
      case TINYINT:
      case SMALLINT:
      case INT:
      case BIGINT:
        store.setLong(slot, PrimitiveObjectInspectorUtils.getLong(value, flat));
        return true;
      case FLOAT:
      case DOUBLE:
        store.setDouble(slot, PrimitiveObjectInspectorUtils.getDouble(value, flat));
        return true;
      case VOID:
        return false;
      default:
        Object writable = flat.getPrimitiveWritableObject(value);
        if (writable != null) {
          writeWritable(slot, writable);
        }
        return writable != null;
    }
  }

  private void writeWritable(int slot, Object writable) {
    if (writable instanceof Text) {
      store.setBytes(slot, ((Text) writable).getBytes(), 0, ((Text) writable).getLength());
    } else if (writable instanceof HiveDecimalWritable) {
      store.setDecimal(slot, (HiveDecimalWritable) writable);
    } else if (writable instanceof DateWritableV2) {
      store.setLong(slot, ((DateWritableV2) writable).getDays());
    } else if (writable instanceof TimestampWritableV2) {
      org.apache.hadoop.hive.common.type.Timestamp time =
          ((TimestampWritableV2) writable).getTimestamp();
      store.setTimestamp(slot, time.toEpochMilli(), time.getNanos());
    } else if (writable instanceof HiveCharWritable) {
      writeWritable(slot, ((HiveCharWritable) writable).getStrippedValue());
    } else if (writable instanceof HiveVarcharWritable) {
      writeWritable(slot, ((HiveVarcharWritable) writable).getTextValue());
    } else {
      BytesWritable bytes = (BytesWritable) writable;
      store.setBytes(slot, bytes.getBytes(), 0, bytes.getLength());
    }
  }
}
