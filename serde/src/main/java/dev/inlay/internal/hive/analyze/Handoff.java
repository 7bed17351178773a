package dev.inlay.internal.hive.analyze;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.RowArguments;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.compute.expr.Uses;
import dev.inlay.internal.compute.step.Host;
import dev.inlay.internal.compute.step.Stage;
import dev.inlay.internal.compute.step.Step;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.hadoop.hive.ql.exec.Operator;

/** Where the steps end, and one of Hive's operators takes their rows. It never runs itself. */
public final class Handoff extends Step {
  private static final long serialVersionUID = 1L;

  /** The operator, and its parent in Hive's plan. */
  public final transient Operator<?> operator;

  public final transient Operator<?> parent;
  public final List<String> names;

  /** It has an input for each name. */
  public final RowArguments values;

  /** Why the operator is not a step. */
  public final String reason;

  /** What the operator needs whole, and the steps that stand for the operators after it. */
  private final List<Expr> needs;

  private final List<Step> beyond;

  Handoff(
      Operator<?> parent,
      Operator<?> operator,
      List<String> names,
      RowArguments values,
      String reason,
      List<Expr> needs,
      List<Step> beyond) {
    super(Collections.emptyList());
    this.parent = parent;
    this.operator = operator;
    this.names = names;
    this.values = values;
    this.reason = reason;
    this.needs = needs;
    this.beyond = beyond;
  }

  @Override
  public Stage start(Scope scope, Host host) {
    throw new IllegalStateException("Only the rewrite can make this an exit");
  }

  @Override
  protected void declare(Uses uses) {
    values.inputs.forEach(uses::presence);
    needs.forEach(uses::whole);
    beyond.forEach(step -> step.use(uses));
  }

  /** Only the values change: uses are found before any rule runs. */
  @Override
  public Step with(UnaryOperator<Expr> change, List<Step> others) {
    return new Handoff(parent, operator, names, values.map(change), reason, needs, beyond);
  }

  @Override
  public List<Expr> expressions() {
    return values.inputs;
  }
}
