package dev.inlay.internal.filter;

import dev.inlay.type.DataType.Kind;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Builds the comparison of two operands, each a {@link FieldPath} or a literal. */
final class Comparisons {
  private Comparisons() {}

  /** Returns null if the operands' types cannot be compared. */
  static @Nullable Condition of(Object left, Comparison comparison, Object right) {
    if (left instanceof FieldPath && !(right instanceof FieldPath)) {
      return withLiteral((FieldPath) left, comparison, right);
    }
    if (right instanceof FieldPath && !(left instanceof FieldPath)) {
      return withLiteral((FieldPath) right, comparison.mirror(), left);
    }
    Kind kind = Coercion.common(kindOf(left), kindOf(right));
    if (kind == null) {
      return null;
    }
    if (!(left instanceof FieldPath)) {
      return decide(left, comparison, right, kind);
    }
    return new Computed(
        Arrays.asList((FieldPath) left, (FieldPath) right),
        values -> decide(values.get(0), comparison, values.get(1), kind),
        false,
        false,
        null);
  }

  private static Kind kindOf(Object operand) {
    return operand instanceof FieldPath
        ? ((FieldPath) operand).type().kind()
        : Coercion.kindOf(operand);
  }

  private static @Nullable Condition withLiteral(
      FieldPath field, Comparison comparison, Object literal) {
    Kind own = field.type().kind();
    Kind kind = Coercion.forLiteral(own, literal);
    if (kind == null) {
      return null;
    }
    Object value = Coercion.cast(literal, kind);
    if (value == null) {
      return Condition.NULL;
    }
    return own.isText() && !kind.isText()
        ? FieldTest.compareAs(kind, field, comparison, value)
        : FieldTest.compare(field, comparison, value);
  }

  private static Condition decide(
      @Nullable Object left, Comparison comparison, @Nullable Object right, Kind kind) {
    Object one = Coercion.cast(left, kind);
    Object other = Coercion.cast(right, kind);
    if (one == null || other == null) {
      return Condition.NULL;
    }
    return comparison.holds(Ordering.compare(Ordering.keyOf(one), Ordering.keyOf(other)))
        ? Condition.TRUE
        : Condition.FALSE;
  }
}
