package dev.inlay.internal.compute.step;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.RowArguments;
import dev.inlay.internal.compute.expr.Scope;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** The end of a pipeline: its rows go to one of the operators that follow it. */
public final class Exit extends Step {
  private static final long serialVersionUID = 1L;

  /** Which of those operators. */
  public final int number;

  public final List<String> names;
  public final RowArguments values;

  /** Why the pipeline ends here. */
  private final String reason;

  public Exit(int number, List<String> names, RowArguments values, String reason) {
    super(Collections.emptyList());
    this.number = number;
    this.names = new ArrayList<>(names);
    this.values = values;
    this.reason = reason;
  }

  @Override
  public Stage start(Scope scope, Host host) throws HiveException {
    return host.open(this, scope);
  }

  @Override
  public Step with(UnaryOperator<Expr> change, List<Step> others) {
    return new Exit(number, names, values.map(change), reason);
  }

  @Override
  public List<Expr> expressions() {
    return values.inputs;
  }

  @Override
  public String toString() {
    return "emit [" + values + "] " + reason;
  }
}
