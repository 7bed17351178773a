package dev.inlay.internal.compute.aggregate;

import dev.inlay.internal.compute.expr.Column;
import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Kernel;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.vector.Positions;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType.Kind;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** The sum of whole numbers, which wraps; of doubles, in the order of the rows; or of decimals. */
final class Sum extends Aggregate {
  private static final long serialVersionUID = 1L;

  Sum(Column result, Expr value) {
    super(result, Collections.singletonList(value));
  }

  @Override
  public Accumulator start(Scope scope) throws HiveException {
    Kernel value = scope.kernel(arguments.get(0));
    if (result.type.kind() == Kind.DECIMAL) {
      return new DecimalSums(result.type, value);
    }
    boolean floating = result.type.kind() == Kind.DOUBLE;
    return new LongState() {
      @Override
      public void add(int[] groups) throws HiveException {
        View values = value.evaluate();
        if (floating) {
          addDoubles(values.doubles(), values.isNull, groups, state, values.size);
        } else {
          addLongs(values.longs(), values.isNull, groups, state, values.size);
        }
        if (anyUnseen()) {
          markSeen(values, groups);
        }
      }

      @Override
      public View results(int[] groups, int count) throws HiveException {
        return floating
            ? doubleResults(groups, count, Double::longBitsToDouble)
            : super.results(groups, count);
      }
    };
  }

  private static void addLongs(
      long[] values, boolean[] isNull, int[] groups, long[] sums, int rows) {
    for (int i = 0; i < rows; i++) {
      sums[groups[i]] += values[i] & (Positions.bit(isNull[i]) - 1);
    }
  }

  /** A NULL adds 0.0, which changes no sum that started from 0.0. */
  private static void addDoubles(
      double[] values, boolean[] isNull, int[] groups, long[] sums, int rows) {
    for (int i = 0; i < rows; i++) {
      long bits = Double.doubleToRawLongBits(values[i]) & (Positions.bit(isNull[i]) - 1);
      int group = groups[i];
      sums[group] =
          Double.doubleToRawLongBits(
              Double.longBitsToDouble(sums[group]) + Double.longBitsToDouble(bits));
    }
  }

  @Override
  public Aggregate with(Column otherResult, List<Expr> others) {
    return new Sum(otherResult, others.get(0));
  }
}
