package dev.inlay.internal.compute.function;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Kernel;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.compute.store.Results;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType.Kind;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/**
 * The four operations and the remainder, on two numbers of the result's type. Whole numbers wrap,
 * and a division by zero is NULL.
 */
final class Arithmetic extends Expr {
  private static final long serialVersionUID = 1L;

  private static final List<String> HIVE_NAMES =
      Arrays.asList(
          "GenericUDFOPPlus",
          "GenericUDFOPMinus",
          "GenericUDFOPMultiply",
          "GenericUDFOPDivide",
          "GenericUDFOPMod");
  private static final String SIGNS = "+-*/%";

  private final char sign;

  private Arithmetic(char sign, List<Expr> operands) {
    super(operands.get(0).type, operands);
    this.sign = sign;
  }

  static @Nullable Expr bind(Call call) {
    int operator = HIVE_NAMES.indexOf(call.function);
    if (operator < 0 || !call.kindOf(0).isNumber() || !call.kindOf(1).isNumber()) {
      return null;
    }
    char sign = SIGNS.charAt(operator);
    if (call.type.kind() == Kind.DECIMAL) {
      return DecimalArithmetic.bind(sign, call);
    }
    List<Expr> operands = Convert.implicitly(call.arguments, call.type);
    return operands == null ? null : new Arithmetic(sign, operands);
  }

  @Override
  public Kernel compile(Scope scope) throws HiveException {
    Kernel first = scope.kernel(argument(0));
    Kernel second = scope.kernel(argument(1));
    Results results = new Results();
    return () -> {
      View left = first.evaluate();
      View right = second.evaluate();
      int count = left.size;
      if (type.kind().isInteger()) {
        long[] out = results.longs(count);
        apply(sign, left.longs(), right.longs(), out, count);
        Convert.wrap(out, count, type);
      } else {
        double[] out = results.doubles(count);
        apply(left.doubles(), right.doubles(), out, count);
        for (int i = 0; type.kind() == Kind.FLOAT && i < count; i++) {
          out[i] = (float) out[i];
        }
      }
      return results.view(nulls(sign, left, right, results));
    };
  }

  /** Where the result is NULL, or null for nowhere. */
  @SuppressWarnings("ShortCircuitBoolean") // A branch on NULL would be mispredicted.
  static boolean @Nullable [] nulls(char sign, View left, View right, Results results) {
    if (sign != '/' && sign != '%') {
      return results.eitherNull(left, right);
    }
    boolean[] out = results.nulls();
    if (right.base instanceof LongColumnVector) {
      long[] divisors = right.longs();
      for (int i = 0; i < left.size; i++) {
        out[i] = left.isNull[i] | right.isNull[i] | divisors[i] == 0;
      }
    } else {
      double[] divisors = right.doubles();
      for (int i = 0; i < left.size; i++) {
        out[i] = left.isNull[i] | right.isNull[i] | divisors[i] == 0;
      }
    }
    return out;
  }

  /** Whole numbers are never divided: Hive makes doubles or decimals of them first. */
  static void apply(char sign, long[] a, long[] b, long[] out, int count) {
    if (sign == '*') {
      for (int i = 0; i < count; i++) {
        out[i] = a[i] * b[i];
      }
    } else if (sign == '%') {
      for (int i = 0; i < count; i++) {
        out[i] = b[i] == 0 ? 0 : a[i] % b[i];
      }
    } else {
      long negation = sign == '-' ? -1 : 0;
      for (int i = 0; i < count; i++) {
        out[i] = a[i] + (b[i] ^ negation) - negation;
      }
    }
  }

  private void apply(double[] a, double[] b, double[] out, int count) {
    if (sign == '*') {
      for (int i = 0; i < count; i++) {
        out[i] = a[i] * b[i];
      }
    } else if (sign == '/') {
      for (int i = 0; i < count; i++) {
        out[i] = a[i] / b[i];
      }
    } else if (sign == '%') {
      for (int i = 0; i < count; i++) {
        out[i] = a[i] % b[i];
      }
    } else {
      double direction = sign == '-' ? -1 : 1;
      for (int i = 0; i < count; i++) {
        out[i] = a[i] + direction * b[i];
      }
    }
  }

  @Override
  protected Expr with(List<Expr> others) {
    return new Arithmetic(sign, others);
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
