package dev.inlay.internal.compute.step;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Kernel;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.compute.expr.Selection;
import dev.inlay.internal.compute.function.IsNull;
import dev.inlay.internal.compute.function.Not;
import dev.inlay.internal.vector.View;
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
    // The commonest test is read from the value's own flags.
    boolean keepsPresent = test instanceof Not && test.argument(0) instanceof IsNull;
    Kernel kernel = scope.kernel(keepsPresent ? test.argument(0).argument(0) : test);
    Selection kept = new Selection(scope);
    return new Stage.Passing(start(next, kept.scope, host)) {
      @Override
      public void push() throws HiveException {
        View values = kernel.evaluate();
        if ((keepsPresent ? kept.wherePresent(values) : kept.whereTrue(values, true)) > 0) {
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
