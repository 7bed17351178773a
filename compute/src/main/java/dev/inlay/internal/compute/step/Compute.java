package dev.inlay.internal.compute.step;

import dev.inlay.internal.compute.expr.Column;
import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Kernel;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.compute.expr.Uses;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * Computes a column once for each row, here. A safe expression needs no such step: it is written
 * into those that use it.
 */
public final class Compute extends Step {
  private static final long serialVersionUID = 1L;

  private final Column column;
  private final Expr value;

  public Compute(Column column, Expr value, List<Step> next) {
    super(next);
    this.column = column;
    this.value = value;
  }

  @Override
  public Stage start(Scope scope, Host host) throws HiveException {
    Kernel kernel = scope.kernel(value);
    scope.define(column, kernel);
    return new Stage.Passing(start(next, scope, host)) {
      @Override
      public void push() throws HiveException {
        kernel.evaluate();
        next.push();
      }
    };
  }

  @Override
  protected void declare(Uses uses) {
    uses.presence(value);
    uses.define(column, part -> value.use(part, uses));
  }

  @Override
  public Step with(UnaryOperator<Expr> change, List<Step> others) {
    return new Compute(column, change.apply(value), others);
  }

  @Override
  public List<Expr> expressions() {
    return Collections.singletonList(value);
  }

  @Override
  public List<Column> columns() {
    return Collections.singletonList(column);
  }

  @Override
  public String toString() {
    return "compute " + column + " = " + value;
  }
}
