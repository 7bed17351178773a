package dev.inlay.internal.hive.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.inlay.internal.filter.Condition;
import dev.inlay.internal.hive.analyze.ScanFilters;
import dev.inlay.type.DataType;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.SerializationUtilities;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFIn;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.mapred.JobConf;

/**
 * The values that the smaller side of a join has for one key. Tez's application master gathers them
 * before it plans a scan's splits, and they wait for that in the scan's own JobConf.
 */
public final class JoinValues {
  /** Past this many values, the scan reads every directory. */
  static final int MAX_VALUES = 10_000;

  /** The key over the scan's columns, in an event's TableDesc and then in the JobConf. */
  private static final String KEY = "inlay.internal.join.key.";

  private static final String VALUE = "inlay.internal.join.value.";
  private static final String NAME = "inlay.internal.join.name";

  /** Values of these kinds match in a join only if they are equal, and survive a trip as text. */
  private static final Set<PrimitiveCategory> EXACT_AS_TEXT =
      EnumSet.of(
          PrimitiveCategory.BOOLEAN,
          PrimitiveCategory.BYTE,
          PrimitiveCategory.SHORT,
          PrimitiveCategory.INT,
          PrimitiveCategory.LONG,
          PrimitiveCategory.DECIMAL,
          PrimitiveCategory.DATE,
          PrimitiveCategory.STRING,
          PrimitiveCategory.VARCHAR);

  private final Configuration job;
  private final String name;
  private final Set<String> values = new HashSet<>();

  /** Starts to gather the values of the event that {@link #describe} was called for. */
  JoinValues(Configuration job, Properties event) {
    this.job = job;
    name = requireNonNull(event.getProperty(NAME));
    job.set(KEY + name, event.getProperty(KEY));
  }

  public static boolean canCarry(TypeInfo type) {
    return type instanceof PrimitiveTypeInfo
        && EXACT_AS_TEXT.contains(((PrimitiveTypeInfo) type).getPrimitiveCategory());
  }

  /** Makes an event carry the values of a key. The name must be unique within the scan. */
  public static void describe(Properties event, String name, ExprNodeDesc key) {
    event.setProperty("serialization.lib", JoinValuesSerDe.class.getName());
    event.setProperty(NAME, name);
    event.setProperty(KEY, SerializationUtilities.serializeExpression(isAmong(key)));
  }

  private static ExprNodeGenericFuncDesc isAmong(ExprNodeDesc key) {
    List<ExprNodeDesc> arguments = new ArrayList<>(Collections.singleton(key));
    return new ExprNodeGenericFuncDesc(
        TypeInfoFactory.booleanTypeInfo, new GenericUDFIn(), arguments);
  }

  /** The value is the setting's name, since Hadoop would expand a {@code ${...}} in its text. */
  void add(String value) {
    if (values.size() == MAX_VALUES) {
      giveUp();
    } else if (values.add(value)) {
      job.set(VALUE + name + "." + Base64.getEncoder().encodeToString(value.getBytes(UTF_8)), "");
    }
  }

  void giveUp() {
    job.unset(KEY + name);
  }

  /** What a scan's rows must meet to find a match in each of its joins. */
  static Condition conditionOn(DataType columns, JobConf job) {
    return Condition.all(
        job.getPropsWithPrefix(KEY).entrySet().stream()
            .map(key -> conditionOn(columns, key.getKey(), key.getValue(), job))
            .collect(Collectors.toList()));
  }

  private static Condition conditionOn(DataType columns, String name, String key, JobConf job) {
    ExprNodeDesc test = SerializationUtilities.deserializeExpression(key);
    PrimitiveTypeInfo type = (PrimitiveTypeInfo) test.getChildren().get(0).getTypeInfo();
    Set<String> encoded = job.getPropsWithPrefix(VALUE + name + ".").keySet();
    for (String each : encoded) {
      // A converter may reuse its result, so each value has its own.
      Object value =
          ObjectInspectorConverters.getConverter(
                  PrimitiveObjectInspectorFactory.javaStringObjectInspector,
                  PrimitiveObjectInspectorFactory.getPrimitiveJavaObjectInspector(type))
              .convert(new String(Base64.getDecoder().decode(each), UTF_8));
      if (value == null) {
        // Hive cannot parse every date that it prints.
        return Condition.TRUE;
      }
      test.getChildren().add(new ExprNodeConstantDesc(type, value));
    }
    return encoded.isEmpty() ? Condition.FALSE : ScanFilters.conditionOf(test, columns, job);
  }
}
