package dev.inlay.internal.filter;

import dev.inlay.internal.type.Scalars;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.time.LocalDate;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/** Hive's implicit casts for comparing values of two types. */
final class Coercion {
  private Coercion() {}

  /** The kind as which both sides are compared, or null if they cannot be. */
  static @Nullable Kind common(Kind left, Kind right) {
    Kind low = left.compareTo(right) <= 0 ? left : right;
    Kind high = low == left ? right : left;
    if (low.isNumber() && high.isNumber()) {
      return low.isFloating() || high.isFloating() ? Kind.DOUBLE : Kind.DECIMAL;
    }
    if (low.isNumber() && high.isText()) {
      return Kind.DOUBLE;
    }
    if (low.isText() && high.isText()) {
      return left == Kind.CHAR || right == Kind.CHAR ? Kind.CHAR : Kind.STRING;
    }
    if (low.isText() || (low == Kind.DATE && high == Kind.TIMESTAMP)) {
      return high.isNested() ? null : high;
    }
    return low == high && !low.isNested() ? low : null;
  }

  /** A literal takes the type of the column beside it, where Hive's would. */
  static @Nullable Kind forLiteral(Kind column, Object literal) {
    Kind kind = kindOf(literal);
    boolean convertible = kind.isNumber() || kind == Kind.STRING;
    if (column.isNumber() && convertible) {
      return column.isFloating() ? column : Kind.DECIMAL;
    }
    return common(column, kind);
  }

  static Kind kindOf(Object literal) {
    if (literal instanceof LocalDate || literal instanceof LocalDateTime) {
      return literal instanceof LocalDate ? Kind.DATE : Kind.TIMESTAMP;
    }
    return literal instanceof Boolean
        ? Kind.BOOLEAN
        : literal instanceof String ? Kind.STRING : Kind.DECIMAL;
  }

  /** The value as the given kind; null, as in Hive, if it is not one. */
  static @Nullable Object cast(@Nullable Object value, Kind kind) {
    if (value instanceof String) {
      return castText((String) value, kind);
    }
    if (value instanceof Number && kind.isFloating()) {
      return kind == Kind.FLOAT
          ? (Object) ((Number) value).floatValue()
          : (Object) ((Number) value).doubleValue();
    }
    return value;
  }

  private static @Nullable Object castText(String text, Kind kind) {
    if (kind == Kind.DATE || kind == Kind.TIMESTAMP) {
      LocalDateTime time = (LocalDateTime) Scalars.parse(text.trim(), DataType.of(Kind.TIMESTAMP));
      return time != null && kind == Kind.DATE ? time.toLocalDate() : time;
    }
    if (kind == Kind.DECIMAL) {
      return Scalars.parseNumber(text.trim());
    }
    if (kind.isFloating()) {
      return cast(Scalars.parse(text.trim(), DataType.of(Kind.DOUBLE)), kind);
    }
    return kind == Kind.CHAR ? Scalars.stripPadding(text) : text;
  }
}
