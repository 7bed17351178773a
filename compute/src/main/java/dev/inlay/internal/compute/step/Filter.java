package dev.inlay.internal.compute.step;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Kernel;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.compute.expr.Selection;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** Keeps the rows for which a test is TRUE. */
public final class Filter extends Step {
  private static final long serialVersionUID = 1L;

  public final Expr test;

  public Filter(Expr test, List<Step> next) {
    super(next);
    this.test = test;
  }

  @Override
  public Stage start(Scope scope, Host host) throws HiveException {
    Kernel kernel = scope.kernel(test);
    Selection kept = new Selection(scope);
    return new Stage.Passing(start(next, kept.scope, host)) {
      @Override
      public void push() throws HiveException {
        if (kept.whereTrue(kernel.evaluate(), true) > 0) {
          next.push();
        }
      }
    };
  }

  @Override
  public Step with(UnaryOperator<Expr> change, List<Step> others) {
    return new Filter(change.apply(test), others);
  }

  @Override
  public List<Expr> expressions() {
    return Collections.singletonList(test);
  }

  @Override
  public String toString() {
    return "filter " + test;
  }
}
