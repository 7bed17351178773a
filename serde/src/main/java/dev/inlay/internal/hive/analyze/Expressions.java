package dev.inlay.internal.hive.analyze;

import dev.inlay.filter.FieldPath;
import dev.inlay.type.DataType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeFieldDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBridge;
import org.jspecify.annotations.Nullable;

/** Reads the nodes of Hive's expressions. */
public final class Expressions {
  private static final Pattern HIVES_OWN =
      Pattern.compile("org\\.apache\\.hadoop\\.hive\\.ql\\.udf\\.(?:generic\\.)?(\\w+)");

  private Expressions() {}

  /** The class of a call to one of Hive's own functions, or "". Not every Hive has each class. */
  public static String functionOf(ExprNodeDesc node) {
    if (!(node instanceof ExprNodeGenericFuncDesc)) {
      return "";
    }
    GenericUDF function = ((ExprNodeGenericFuncDesc) node).getGenericUDF();
    Matcher name =
        HIVES_OWN.matcher(
            function instanceof GenericUDFBridge
                ? ((GenericUDFBridge) function).getUdfClassName()
                : function.getClass().getName());
    return name.matches() ? name.group(1) : "";
  }

  /**
   * A constant as one of {@link Scalars}' objects, or null if the node is NULL or not such a
   * constant.
   */
  public static @Nullable Object literalOf(ExprNodeDesc node) {
    Object value =
        node instanceof ExprNodeConstantDesc ? ((ExprNodeConstantDesc) node).getValue() : null;
    if (value instanceof Byte || value instanceof Short || value instanceof Integer) {
      return ((Number) value).longValue();
    }
    if (value instanceof HiveDecimal) {
      return ((HiveDecimal) value).bigDecimalValue();
    }
    if (value instanceof org.apache.hadoop.hive.common.type.Date) {
      return LocalDate.ofEpochDay(((org.apache.hadoop.hive.common.type.Date) value).toEpochDay());
    }
    if (value instanceof org.apache.hadoop.hive.common.type.Timestamp) {
      org.apache.hadoop.hive.common.type.Timestamp time =
          (org.apache.hadoop.hive.common.type.Timestamp) value;
      return LocalDateTime.ofEpochSecond(time.toEpochSecond(), time.getNanos(), ZoneOffset.UTC);
    }
    return value instanceof Long
            || value instanceof String
            || value instanceof Boolean
            || value instanceof Double
        ? value
        : null;
  }

  /** Whether Hive compares a value of the type with the literal just as they are. */
  public static boolean needsNoCast(DataType type, @Nullable Object literal) {
    switch (type.kind()) {
      case BOOLEAN:
        return literal instanceof Boolean;
      case DOUBLE:
        return literal instanceof Double && !((Double) literal).isNaN() && (Double) literal != 0;
      case STRING:
        return literal instanceof String;
      case DATE:
        return literal instanceof LocalDate;
      case TIMESTAMP:
        return literal instanceof LocalDateTime;
      case DECIMAL:
        // Past 38 digits the common type would round.
        return literal instanceof BigDecimal
            && type.wholeDigits() + ((BigDecimal) literal).scale() <= DataType.MAX_PRECISION
            && ((BigDecimal) literal).precision() + type.scale() <= DataType.MAX_PRECISION;
      default:
        return type.kind().isInteger() && literal instanceof Long;
    }
  }

  /** The field that a node reads from the columns, or null if it is anything else. */
  static @Nullable FieldPath fieldOf(ExprNodeDesc node, Map<String, DataType> columns) {
    if (node instanceof ExprNodeColumnDesc) {
      String name = ((ExprNodeColumnDesc) node).getColumn().toLowerCase(Locale.ROOT);
      DataType type = columns.get(name);
      return type == null ? null : FieldPath.column(name, type);
    }
    if (node instanceof ExprNodeFieldDesc) {
      FieldPath struct = fieldOf(((ExprNodeFieldDesc) node).getDesc(), columns);
      return struct == null ? null : struct.field(((ExprNodeFieldDesc) node).getFieldName());
    }
    FieldPath outer =
        functionOf(node).equals("GenericUDFIndex")
            ? fieldOf(node.getChildren().get(0), columns)
            : null;
    Object key = outer == null ? null : literalOf(node.getChildren().get(1));
    if (outer == null || key == null) {
      return null;
    }
    if (outer.type().kind() == DataType.Kind.ARRAY) {
      return key instanceof Long && (Long) key >= 0 && (Long) key <= Integer.MAX_VALUE
          ? outer.element(((Long) key).intValue())
          : null;
    }
    return isExactKey(outer.type().child(0), key) ? outer.value(key) : null;
  }

  /** Whether a map's subscript finds just the equal key. Hive casts it to the key's type first. */
  public static boolean isExactKey(DataType type, Object key) {
    return type.kind() == DataType.Kind.STRING
        ? key instanceof String
        : type.kind().isInteger()
            && key instanceof Long
            && (Long) key >= ~type.maxValue()
            && (Long) key <= type.maxValue();
  }
}
