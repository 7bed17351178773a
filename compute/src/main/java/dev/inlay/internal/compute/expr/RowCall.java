package dev.inlay.internal.compute.expr;

import dev.inlay.internal.compute.row.ObjectWriter;
import dev.inlay.internal.compute.row.RowExpressions;
import dev.inlay.internal.compute.store.Store;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import java.util.List;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/** An expression that has no kernel, and so runs on Hive's row evaluator over the batch. */
public final class RowCall extends Expr {
  private static final long serialVersionUID = 1L;

  private final RowExpressions expression;
  private final boolean deterministic;

  /** Takes one expression. */
  public RowCall(DataType type, RowExpressions expression, List<Expr> inputs) {
    this(type, expression, inputs, expression.isDeterministic());
  }

  private RowCall(
      DataType type, RowExpressions expression, List<Expr> inputs, boolean deterministic) {
    super(type, inputs);
    this.expression = expression;
    this.deterministic = deterministic;
  }

  public boolean needsQueryState() {
    return expression.needsQueryState();
  }

  @Override
  public Kernel compile(Scope scope) throws HiveException {
    RowArguments.Rows rows = new RowArguments(expression, arguments).start(scope);
    Store results = Store.lasting(type);
    ObjectWriter writer = new ObjectWriter(rows.inspectors()[0], results);
    View out = new View();
    return () -> {
      int count = scope.size();
      rows.load();
      results.reset(count);
      for (int row = 0; row < count; row++) {
        writer.write(row, rows.at(row)[0]);
      }
      return out.of(results.vector(), count);
    };
  }

  @Override
  protected Expr with(List<Expr> others) {
    return new RowCall(type, expression, others, deterministic);
  }

  @Override
  protected String name() {
    return "row";
  }

  @Override
  public boolean isSafe() {
    return false;
  }

  @Override
  public boolean isDeterministic() {
    return deterministic && super.isDeterministic();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RowCall
        && super.equals(other)
        && expression.isSame(((RowCall) other).expression);
  }

  @Override
  public int hashCode() {
    return super.hashCode() + 1;
  }

  @Override
  public String toString() {
    return expression.toString(arguments);
  }
}
