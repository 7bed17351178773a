package dev.inlay.internal.hive.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.HashSet;
import java.util.Properties;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeStats;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/**
 * Both ends of a pruning event. In a task it sends each value of a join's key once, and in the
 * application master it gathers them as {@link JoinValues}.
 *
 * <p>Hive's pruner knows only the metastore's partitions. To it, the table is one partition whose
 * value is {@link #PARTITION_VALUE}, and so is every value that arrives.
 */
public final class JoinValuesSerDe extends AbstractSerDe {
  public static final String PARTITION_VALUE = "all";

  /** Hive drops an event that outgrows its limit without telling the SerDe, so ours is lower. */
  public static final int MAX_EVENT_BYTES = 256 << 10;

  /** A value is sent after one more byte, so that this can stand for too many of them. */
  private static final byte[] TOO_MANY = {};

  private final Set<String> sent = new HashSet<>();
  private long sentBytes;
  private @Nullable JoinValues received;

  @Override
  public void initialize(
      @Nullable Configuration job, Properties event, @Nullable Properties partition) {
    initialize(job, event);
  }

  /** The form that Hive 3 declares. A task passes no configuration. */
  public void initialize(@Nullable Configuration job, Properties event) {
    received = job == null ? null : new JoinValues(job, event);
  }

  @Override
  public Writable serialize(Object row, ObjectInspector inspector) {
    StructObjectInspector struct = (StructObjectInspector) inspector;
    StructField key = struct.getAllStructFieldRefs().get(0);
    String value =
        hasSentTooMany()
            ? null
            : PrimitiveObjectInspectorUtils.getString(
                struct.getStructFieldData(row, key),
                (PrimitiveObjectInspector) key.getFieldObjectInspector());
    if (value == null || !sent.add(value)) {
      return NullWritable.get();
    }
    byte[] bytes = ("=" + value).getBytes(UTF_8);
    sentBytes += Integer.BYTES + bytes.length;
    return new BytesWritable(hasSentTooMany() ? TOO_MANY : bytes);
  }

  private boolean hasSentTooMany() {
    return sentBytes > MAX_EVENT_BYTES || sent.size() > JoinValues.MAX_VALUES;
  }

  @Override
  public Object deserialize(Writable sentValue) {
    BytesWritable bytes = (BytesWritable) sentValue;
    if (bytes.getLength() == TOO_MANY.length) {
      requireNonNull(received).giveUp();
    } else {
      requireNonNull(received).add(new String(bytes.getBytes(), 1, bytes.getLength() - 1, UTF_8));
    }
    return Collections.singletonList(new Text(PARTITION_VALUE));
  }

  @Override
  public ObjectInspector getObjectInspector() {
    return ObjectInspectorFactory.getStandardStructObjectInspector(
        Collections.singletonList("key"),
        Collections.singletonList(PrimitiveObjectInspectorFactory.writableStringObjectInspector));
  }

  @Override
  public Class<? extends Writable> getSerializedClass() {
    return BytesWritable.class;
  }

  @Override
  public @Nullable SerDeStats getSerDeStats() {
    return null;
  }
}
