package dev.inlay.internal.compute.expr;

import dev.inlay.internal.compute.row.RowExpressions;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.jspecify.annotations.Nullable;

/** Values for Hive's own code: its expressions, whose inputs are ours. */
public final class RowArguments implements Serializable {
  private static final long serialVersionUID = 1L;

  public final RowExpressions expressions;
  public final List<Expr> inputs;

  public RowArguments(RowExpressions expressions, List<Expr> inputs) {
    this.expressions = expressions;
    this.inputs = new ArrayList<>(inputs);
  }

  /** The values of some expressions, as they are. */
  public static RowArguments of(List<Expr> values) {
    List<ExprNodeDesc> nodes = new ArrayList<>();
    values.forEach(value -> nodes.add(RowExpressions.input(nodes.size(), value.type)));
    return new RowArguments(new RowExpressions(nodes), values);
  }

  public RowArguments map(UnaryOperator<Expr> change) {
    return new RowArguments(expressions, Expr.map(inputs, change));
  }

  /** The inspectors that the values will have. */
  public ObjectInspector[] inspectors() throws HiveException {
    return expressions.start(Expr.typesOf(inputs), null).inspectors;
  }

  public Rows start(Scope scope) throws HiveException {
    return new Rows(
        scope.kernels(inputs), expressions.start(Expr.typesOf(inputs), scope.settings()));
  }

  @Override
  public String toString() {
    return expressions.toString(inputs);
  }

  /** The values for a scope's rows, as Hive's objects. */
  public static final class Rows {
    private final Kernel[] kernels;
    private final RowExpressions.Evaluators evaluators;

    private Rows(Kernel[] kernels, RowExpressions.Evaluators evaluators) {
      this.kernels = kernels;
      this.evaluators = evaluators;
    }

    public ObjectInspector[] inspectors() {
      return evaluators.inspectors.clone();
    }

    /** Computes the inputs for the scope's current rows, and returns them. */
    public ColumnVector[] load() throws HiveException {
      for (int i = 0; i < kernels.length; i++) {
        evaluators.inputs[i] = kernels[i].evaluate();
      }
      return evaluators.inputs;
    }

    /** The values for one of the loaded rows. They last until the next call. */
    public @Nullable Object[] at(int row) throws HiveException {
      return evaluators.evaluate(row);
    }
  }
}
