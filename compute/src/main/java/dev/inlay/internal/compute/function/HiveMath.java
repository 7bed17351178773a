package dev.inlay.internal.compute.function;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Kernel;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.compute.store.Results;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.UDFMath;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBridge;
import org.apache.hadoop.hive.serde2.io.DoubleWritable;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/**
 * {@code exp}, {@code ln}, {@code sin} and their kin. Their last bits differ among Hives, so this
 * calls Hive's own class, without the reflection that its evaluator puts around each call.
 */
final class HiveMath extends Expr {
  private static final long serialVersionUID = 1L;

  private final Class<? extends UDFMath> function;

  private HiveMath(Class<? extends UDFMath> function, Expr number) {
    super(number.type, number);
    this.function = function;
  }

  static @Nullable Expr bind(Call call) {
    Class<?> function =
        call.udf() instanceof GenericUDFBridge
            ? ((GenericUDFBridge) call.udf()).getUdfClass()
            : Object.class;
    if (!UDFMath.class.isAssignableFrom(function)
        || call.arguments.size() != 1
        || !(call.kindOf(0).isInteger() || call.kindOf(0).isFloating())) {
      return null;
    }
    Expr number = Convert.implicitly(call.argument(0), DataType.of(Kind.DOUBLE));
    return number == null ? null : new HiveMath(function.asSubclass(UDFMath.class), number);
  }

  @Override
  public Kernel compile(Scope scope) throws HiveException {
    Kernel number = scope.kernel(argument(0));
    UDFMath math = ReflectionUtils.newInstance(function, null);
    DoubleWritable given = new DoubleWritable();
    Results results = new Results();
    return () -> {
      View values = number.evaluate();
      double[] doubles = values.doubles();
      double[] out = results.doubles(values.size);
      boolean[] nulls = results.nulls();
      for (int i = 0; i < values.size; i++) {
        given.set(doubles[i]);
        DoubleWritable result = values.isNull[i] ? null : math.evaluate(given);
        nulls[i] = result == null;
        out[i] = result == null ? 0 : result.get();
      }
      return results.view(nulls);
    };
  }

  @Override
  protected Expr with(List<Expr> others) {
    return new HiveMath(function, others.get(0));
  }

  @Override
  protected String name() {
    return function.getSimpleName().replace("UDF", "").toLowerCase(Locale.ROOT);
  }
}
