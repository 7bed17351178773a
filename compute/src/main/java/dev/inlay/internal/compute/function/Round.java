package dev.inlay.internal.compute.function;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Kernel;
import dev.inlay.internal.compute.expr.Literal;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.compute.store.Results;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.List;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.RoundUtils;
import org.jspecify.annotations.Nullable;

/**
 * {@code round} to a constant number of places. Hive rounds a double's decimal text, half away from
 * zero, and never gives -0.0.
 */
final class Round extends Expr {
  private static final long serialVersionUID = 1L;

  /** Below this, a scaled value is off by less than {@link #NEAR_HALF}. */
  private static final double LARGE = 0x1p40;

  private static final double NEAR_HALF = 0x1p-10;

  private final int places;

  private Round(Expr number, int places) {
    super(number.type, number);
    this.places = places;
  }

  static @Nullable Expr bind(Call call) {
    Object given = call.arguments.size() > 1 ? Literal.valueOf(call.argument(1)) : (Object) 0L;
    long places = given instanceof Long ? (Long) given : -1;
    if (places < 0 || places > DataType.MAX_LONG_PRECISION) {
      return null;
    }
    if (call.kindOf(0) == Kind.DECIMAL) {
      return Convert.implicitly(call.argument(0), call.type);
    }
    return call.kindOf(0).isFloating() ? new Round(call.argument(0), (int) places) : null;
  }

  @Override
  public Kernel compile(Scope scope) throws HiveException {
    Kernel number = scope.kernel(argument(0));
    double factor = (double) Decimals.power(places);
    boolean single = type.kind() == Kind.FLOAT;
    Results results = new Results();
    return () -> {
      View values = number.evaluate();
      double[] doubles = values.doubles();
      double[] out = results.doubles(values.size);
      for (int i = 0; i < values.size; i++) {
        double rounded = round(doubles[i], factor);
        out[i] = single ? (float) rounded : rounded;
      }
      return results.view(values.nulls());
    };
  }

  private double round(double x, double factor) {
    double scaled = Math.abs(x) * factor;
    double whole = Math.floor(scaled + 0.5);
    // With no places nothing was scaled, so a half is truly one.
    boolean certain =
        0.5 - Math.abs(whole - scaled) > NEAR_HALF || (places == 0 && whole - 0.5 == scaled);
    return certain && scaled < LARGE
        ? Math.copySign(whole / factor, x) + 0.0
        : RoundUtils.round(x, places);
  }

  @Override
  protected Expr with(List<Expr> others) {
    return new Round(others.get(0), places);
  }

  @Override
  protected String name() {
    return "round";
  }

  @Override
  protected Object detail() {
    return places;
  }

  @Override
  public String toString() {
    return "round(" + argument(0) + ", " + places + ")";
  }
}
