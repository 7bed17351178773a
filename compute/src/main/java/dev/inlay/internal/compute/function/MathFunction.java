package dev.inlay.internal.compute.function;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Kernel;
import dev.inlay.internal.compute.expr.Literal;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.compute.store.Results;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/** A function of one whole or floating-point number, whose result is exactly defined. */
final class MathFunction extends Expr {
  private static final long serialVersionUID = 1L;

  private enum Operation {
    NEGATIVE("GenericUDFOPNegative"),
    ABS("GenericUDFAbs"),
    FLOOR("GenericUDFFloor"),
    CEIL("GenericUDFCeil"),
    SQRT("UDFSqrt"),
    SQUARE("GenericUDFPower");

    final String hiveName;

    Operation(String hiveName) {
      this.hiveName = hiveName;
    }
  }

  private final Operation operation;

  private MathFunction(Operation operation, Expr number) {
    super(number.type, number);
    this.operation = operation;
  }

  static @Nullable Expr bind(Call call) {
    Operation operation =
        Arrays.stream(Operation.values())
            .filter(each -> each.hiveName.equals(call.function))
            .findAny()
            .orElse(null);
    if (operation == null
        || (operation == Operation.SQUARE ? !isTwo(call.argument(1)) : call.arguments.size() > 1)
        || !(call.kindOf(0).isInteger() || call.kindOf(0).isFloating())) {
      return null;
    }
    boolean rounds = operation == Operation.FLOOR || operation == Operation.CEIL;
    Expr number =
        Convert.implicitly(call.argument(0), rounds ? DataType.of(Kind.DOUBLE) : call.type);
    return number == null
        ? null
        : Convert.implicitly(new MathFunction(operation, number), call.type);
  }

  private static boolean isTwo(Expr exponent) {
    Object value = Literal.valueOf(exponent);
    return value instanceof Number && ((Number) value).doubleValue() == 2;
  }

  @Override
  public Kernel compile(Scope scope) throws HiveException {
    Kernel number = scope.kernel(argument(0));
    Results results = new Results();
    return () -> {
      View values = number.evaluate();
      return type.kind().isInteger() ? ofWhole(values, results) : ofFloating(values, results);
    };
  }

  private View ofWhole(View values, Results results) {
    long[] longs = values.longs();
    long[] out = results.longs(values.size);
    for (int i = 0; i < values.size; i++) {
      out[i] = operation == Operation.ABS ? Math.abs(longs[i]) : -longs[i];
    }
    Convert.wrap(out, values.size, type);
    return results.view(values.nulls());
  }

  private View ofFloating(View values, Results results) {
    double[] doubles = values.doubles();
    int count = values.size;
    double[] out = results.doubles(count);
    apply(doubles, out, count);
    if (operation != Operation.SQRT) {
      return results.view(values.nulls());
    }
    boolean[] nulls = results.nulls();
    for (int i = 0; i < count; i++) {
      nulls[i] = values.isNull[i] || doubles[i] < 0;
    }
    return results.view(nulls);
  }

  /** Each has a loop of its own, which the compiler can vectorize. */
  private void apply(double[] x, double[] out, int count) {
    if (operation == Operation.ABS) {
      for (int i = 0; i < count; i++) {
        out[i] = Math.abs(x[i]);
      }
    } else if (operation == Operation.FLOOR) {
      for (int i = 0; i < count; i++) {
        out[i] = Math.floor(x[i]);
      }
    } else if (operation == Operation.CEIL) {
      for (int i = 0; i < count; i++) {
        out[i] = Math.ceil(x[i]);
      }
    } else if (operation == Operation.SQRT) {
      for (int i = 0; i < count; i++) {
        out[i] = Math.sqrt(x[i]);
      }
    } else {
      for (int i = 0; i < count; i++) {
        out[i] = operation == Operation.SQUARE ? x[i] * x[i] : -x[i];
      }
    }
  }

  @Override
  protected Expr with(List<Expr> others) {
    return new MathFunction(operation, others.get(0));
  }

  @Override
  protected String name() {
    return operation.name().toLowerCase(Locale.ROOT);
  }
}
