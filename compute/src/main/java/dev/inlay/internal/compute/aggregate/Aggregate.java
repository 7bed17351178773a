package dev.inlay.internal.compute.aggregate;

import dev.inlay.internal.compute.expr.Column;
import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.compute.expr.Uses;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/** An aggregate function with its arguments, and the column that gets its partial result. */
public abstract class Aggregate implements Serializable {
  private static final long serialVersionUID = 1L;

  public final Column result;
  public final List<Expr> arguments;

  Aggregate(Column result, List<Expr> arguments) {
    this.result = result;
    this.arguments = Collections.unmodifiableList(new ArrayList<>(arguments));
  }

  public abstract Accumulator start(Scope scope) throws HiveException;

  /** The same function of other arguments, for another column of the same type. */
  public abstract Aggregate with(Column otherResult, List<Expr> others);

  /** The aggregate that gives this one's result from its partial results; null if there is none. */
  public @Nullable Aggregate merging(Expr partial) {
    return with(result, Collections.singletonList(partial));
  }

  public void use(Uses uses) {
    arguments.forEach(uses::whole);
  }

  @Override
  public String toString() {
    return result.name();
  }
}
