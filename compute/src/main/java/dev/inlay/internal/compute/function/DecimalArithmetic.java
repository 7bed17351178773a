package dev.inlay.internal.compute.function;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.row.RowExpressions;
import dev.inlay.internal.compute.store.Results;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@link Arithmetic} whose result is a decimal, in longs for each batch that fits them. */
final class DecimalArithmetic extends Shortcut {
  private static final long serialVersionUID = 1L;

  private final char sign;

  private DecimalArithmetic(char sign, DataType type, List<Expr> operands, RowExpressions onRows) {
    super(type, operands, onRows);
    this.sign = sign;
  }

  static @Nullable Expr bind(char sign, Call call) {
    return call.kindOf(0).isFloating() || call.kindOf(1).isFloating()
        ? null
        : new DecimalArithmetic(sign, call.type, call.arguments, call.onRows());
  }

  @Override
  Attempt attempt() {
    int leftScale = argument(0).type.scale();
    int rightScale = argument(1).type.scale();
    int scale = sign == '*' ? leftScale + rightScale : Math.max(leftScale, rightScale);
    if (sign == '/'
        || scale < type.scale()
        || scale - type.scale() > DataType.MAX_LONG_PRECISION
        || scale > DataType.MAX_PRECISION) {
      return values -> null;
    }
    int leftDigits = sign == '*' ? 0 : scale - leftScale;
    int rightDigits = sign == '*' ? 0 : scale - rightScale;
    Results left = new Results();
    Results right = new Results();
    Results exact = new Results();
    Decimals decimals = new Decimals(type);
    return values -> {
      int leftBits = Decimals.bits(values[0], leftDigits);
      int rightBits = Decimals.bits(values[1], rightDigits);
      int bits = sign == '*' ? leftBits + rightBits : Math.max(leftBits, rightBits) + 1;
      if (bits > Decimals.MAX_BITS) {
        return null;
      }
      int count = values[0].size;
      long[] out = exact.longs(count);
      Arithmetic.apply(
          sign,
          scaled(values[0], leftDigits, left),
          scaled(values[1], rightDigits, right),
          out,
          count);
      View unrounded = exact.view(Arithmetic.nulls(sign, values[0], values[1], exact));
      return decimals.rescale(unrounded, scale, bits);
    };
  }

  private static long[] scaled(View values, int digits, Results buffer) {
    long[] longs = values.longs();
    if (digits == 0) {
      return longs;
    }
    long[] out = buffer.longs(values.size);
    long factor = Decimals.power(digits);
    for (int i = 0, count = values.size; i < count; i++) {
      out[i] = longs[i] * factor;
    }
    return out;
  }

  @Override
  protected Expr with(List<Expr> others) {
    return new DecimalArithmetic(sign, type, others, onRows);
  }

  @Override
  protected String name() {
    return String.valueOf(sign);
  }

  @Override
  public String toString() {
    return "(" + argument(0) + " " + sign + " " + argument(1) + ")";
  }
}
