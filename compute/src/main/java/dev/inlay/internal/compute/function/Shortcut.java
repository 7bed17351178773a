package dev.inlay.internal.compute.function;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Kernel;
import dev.inlay.internal.compute.expr.RowCall;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.compute.expr.Selection;
import dev.inlay.internal.compute.row.RowExpressions;
import dev.inlay.internal.compute.store.Store;
import dev.inlay.internal.vector.Positions;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import java.util.List;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/**
 * A function whose kernel covers the usual values, and leaves the others to Hive's own function.
 * That keeps the quirks of each Hive for old dates, wide decimals and text that is not ASCII.
 */
abstract class Shortcut extends Expr {
  private static final long serialVersionUID = 1L;

  /** Hive's function, with the arguments as its inputs. */
  final RowExpressions onRows;

  Shortcut(DataType type, List<Expr> arguments, RowExpressions onRows) {
    super(type, arguments);
    this.onRows = onRows;
  }

  interface Attempt {
    /** The results, which may be anything but NULL for unusual rows; or null to give up on all. */
    @Nullable View run(View[] values);
  }

  /** An attempt with buffers of its own. */
  abstract Attempt attempt();

  /** Whether the kernel does not cover a row. Only asked if {@link #mayBeUnusual}. */
  boolean isUnusual(View[] values, int row) {
    return false;
  }

  boolean mayBeUnusual() {
    return false;
  }

  @Override
  public final Kernel compile(Scope scope) throws HiveException {
    Kernel[] kernels = scope.kernels(arguments);
    View[] values = new View[kernels.length];
    Attempt attempt = attempt();
    Selection unusual = new Selection(scope);
    Kernel byHive = new RowCall(type, onRows, arguments).compile(unusual.scope);
    Store merged = Store.borrowing(type);
    View out = new View();
    return () -> {
      int rows = scope.size();
      View usual = attempt.run(Scope.evaluate(kernels, values));
      int count = usual == null ? rows : chooseUnusual(values, usual, unusual.buffer(rows));
      if (usual != null && count == 0) {
        return usual;
      }
      unusual.choose(count, rows);
      if (usual == null) {
        return byHive.evaluate();
      }
      merged.reset(rows);
      merged.scatter(usual, Positions.inOrder(rows));
      merged.scatter(byHive.evaluate(), unusual.rows());
      return out.of(merged.vector(), rows);
    };
  }

  private int chooseUnusual(View[] values, View results, int[] rows) {
    int count = 0;
    for (int row = 0, end = mayBeUnusual() ? results.size : 0; row < end; row++) {
      if (!results.isNull[row] && isUnusual(values, row)) {
        rows[count++] = row;
      }
    }
    return count;
  }
}
