package dev.inlay.internal.compute.function;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Kernel;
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

/**
 * A function of one whole or floating-point number. Not exp or ln, whose last bits differ among
 * Hives.
 */
final class MathFunction extends Expr {
  private static final long serialVersionUID = 1L;

  private enum Operation {
    NEGATIVE("GenericUDFOPNegative"),
    ABS("GenericUDFAbs"),
    FLOOR("GenericUDFFloor"),
    CEIL("GenericUDFCeil"),
    SQRT("UDFSqrt"),
    ROUND("GenericUDFRound");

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
        || call.arguments.size() > 1
        || (operation == Operation.ROUND && call.kindOf(0).isInteger())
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
    double[] out = results.doubles(values.size);
    boolean[] nulls = results.nulls();
    for (int i = 0; i < values.size; i++) {
      double x = doubles[i];
      out[i] = apply(x);
      nulls[i] = values.isNull[i];
      if (operation == Operation.SQRT && x < 0) {
        nulls[i] = true;
      }
    }
    return results.view(nulls);
  }

  private double apply(double x) {
    switch (operation) {
      case NEGATIVE:
        return -x;
      case ABS:
        return Math.abs(x);
      case FLOOR:
        return Math.floor(x);
      case CEIL:
        return Math.ceil(x);
      case ROUND:
        return round(x);
      default:
        return Math.sqrt(x);
    }
  }

  /** Half away from zero, and never -0.0, as Hive's detour through BigDecimal gives. */
  private static double round(double x) {
    double whole = Math.floor(Math.abs(x));
    return Math.copySign(Math.abs(x) - whole >= 0.5 ? whole + 1 : whole, x) + 0.0;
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
