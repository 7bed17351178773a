package dev.inlay.internal.compute.function;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Kernel;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.compute.store.Results;
import dev.inlay.internal.filter.Condition;
import dev.inlay.internal.vector.View;
import java.util.List;
import java.util.function.Function;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** The negation of a test, which keeps NULL. */
public final class Not extends Expr {
  private static final long serialVersionUID = 1L;

  Not(Expr test) {
    super(test.type, test);
  }

  @Override
  public Kernel compile(Scope scope) throws HiveException {
    Kernel test = scope.kernel(argument(0));
    Results results = new Results();
    return () -> {
      View tests = test.evaluate();
      long[] values = tests.longs();
      long[] out = results.longs(tests.size);
      for (int i = 0, count = tests.size; i < count; i++) {
        out[i] = values[i] ^ 1;
      }
      return results.view(tests.nulls());
    };
  }

  @Override
  public boolean readsValues() {
    return argument(0).readsValues();
  }

  @Override
  public Condition asCondition(Function<Expr, Condition> parts) {
    return parts.apply(argument(0)).negate();
  }

  @Override
  protected Expr with(List<Expr> others) {
    return new Not(others.get(0));
  }

  @Override
  protected String name() {
    return "not";
  }
}
