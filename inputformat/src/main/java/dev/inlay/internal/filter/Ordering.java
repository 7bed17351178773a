package dev.inlay.internal.filter;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.type.DataType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.apache.hadoop.hive.ql.exec.vector.expressions.StringExpr;

/**
 * Keys by which values sort: a BigDecimal for booleans, exact numbers and times, a Double for
 * floating-point numbers, and bytes for text. NaN is the greatest number, and -0.0 equals 0.0.
 */
final class Ordering {
  private Ordering() {}

  static Object keyOf(Object value) {
    if (value instanceof Float || value instanceof Double) {
      return ((Number) value).doubleValue() + 0.0;
    }
    if (value instanceof Long) {
      return BigDecimal.valueOf((Long) value);
    }
    if (value instanceof Boolean) {
      return (Boolean) value ? BigDecimal.ONE : BigDecimal.ZERO;
    }
    if (value instanceof LocalDate) {
      return keyOf(((LocalDate) value).atStartOfDay());
    }
    if (value instanceof LocalDateTime) {
      LocalDateTime time = (LocalDateTime) value;
      return BigDecimal.valueOf(time.toEpochSecond(ZoneOffset.UTC))
          .add(BigDecimal.valueOf(time.toLocalTime().toNanoOfDay() % 1_000_000_000, 9));
    }
    return value instanceof String ? ((String) value).getBytes(UTF_8) : value;
  }

  /** The key's worth of 1 in a type's vector of longs. */
  static BigDecimal unitOf(DataType type) {
    return type.kind() == DataType.Kind.DATE
        ? BigDecimal.valueOf(86_400)
        : BigDecimal.valueOf(1, type.scale());
  }

  /** Compares two keys of one class. */
  static int compare(Object left, Object right) {
    if (left instanceof byte[]) {
      return StringExpr.compare(
          (byte[]) left, 0, ((byte[]) left).length, (byte[]) right, 0, ((byte[]) right).length);
    }
    return left instanceof Double
        ? ((Double) left).compareTo((Double) right)
        : ((BigDecimal) left).compareTo((BigDecimal) right);
  }
}
