package dev.inlay.internal.compute.aggregate;

import dev.inlay.internal.compute.expr.Column;
import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Kernel;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.compute.expr.Uses;
import dev.inlay.internal.vector.Positions;
import dev.inlay.internal.vector.View;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** How many rows there are in which no argument is NULL; or the sum of such counts. */
final class Count extends Aggregate {
  private static final long serialVersionUID = 1L;

  private final boolean addsCounts;

  /** Takes one argument, or none. */
  Count(Column result, List<Expr> arguments, boolean addsCounts) {
    super(result, arguments);
    this.addsCounts = addsCounts;
  }

  @Override
  public Accumulator start(Scope scope) throws HiveException {
    Kernel value = arguments.isEmpty() ? null : scope.kernel(arguments.get(0));
    return new LongState() {
      @Override
      public void add(int[] groups) throws HiveException {
        View values = value == null ? null : value.evaluate();
        int rows = scope.size();
        if (values != null && addsCounts) {
          addAll(values.longs(), groups, state, rows);
        } else {
          count(values == null ? Positions.none(rows) : values.isNull, groups, state, rows);
        }
      }

      @Override
      public View results(int[] groups, int count) {
        return out.pick(stateVector(), groups, null, count);
      }
    };
  }

  private static void addAll(long[] values, int[] groups, long[] counts, int rows) {
    for (int i = 0; i < rows; i++) {
      counts[groups[i]] += values[i];
    }
  }

  private static void count(boolean[] isNull, int[] groups, long[] counts, int rows) {
    for (int i = 0; i < rows; i++) {
      counts[groups[i]] += 1 - Positions.bit(isNull[i]);
    }
  }

  @Override
  public Aggregate with(Column otherResult, List<Expr> others) {
    return new Count(otherResult, others, addsCounts);
  }

  @Override
  public Aggregate merging(Expr partial) {
    return new Count(result, Collections.singletonList(partial), true);
  }

  @Override
  public void use(Uses uses) {
    arguments.forEach(addsCounts ? uses::whole : uses::presence);
  }
}
