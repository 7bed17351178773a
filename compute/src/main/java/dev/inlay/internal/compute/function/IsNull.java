package dev.inlay.internal.compute.function;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Kernel;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.compute.expr.Uses;
import dev.inlay.internal.compute.store.Results;
import dev.inlay.internal.filter.Condition;
import dev.inlay.internal.filter.FieldPath;
import dev.inlay.internal.filter.FieldTest;
import dev.inlay.internal.vector.Positions;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.List;
import java.util.function.Function;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** Whether a value is NULL. */
public final class IsNull extends Expr {
  private static final long serialVersionUID = 1L;

  public IsNull(Expr value) {
    super(DataType.of(Kind.BOOLEAN), value);
  }

  @Override
  public Kernel compile(Scope scope) throws HiveException {
    Kernel value = scope.kernel(argument(0));
    Results results = new Results();
    return () -> {
      View values = value.evaluate();
      boolean[] isNull = values.isNull;
      long[] out = results.longs(values.size);
      for (int i = 0, count = values.size; i < count; i++) {
        out[i] = Positions.bit(isNull[i]);
      }
      return results.view(null);
    };
  }

  @Override
  public boolean readsValues() {
    return !argument(0).arguments.isEmpty() && !argument(0).isExtraction();
  }

  @Override
  public void use(List<Object> part, Uses uses) {
    uses.presence(argument(0));
  }

  @Override
  public Condition asCondition(Function<Expr, Condition> parts) {
    FieldPath field = argument(0).asPath();
    return field == null ? Condition.UNKNOWN : FieldTest.isNull(field);
  }

  @Override
  protected Expr with(List<Expr> others) {
    return new IsNull(others.get(0));
  }

  @Override
  protected String name() {
    return "is_null";
  }

  @Override
  public String toString() {
    return argument(0) + " is null";
  }
}
