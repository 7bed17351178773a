package dev.inlay.internal.compute.function;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Kernel;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.compute.expr.Selection;
import dev.inlay.internal.compute.store.Results;
import dev.inlay.internal.filter.Condition;
import dev.inlay.internal.vector.Positions;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/** AND or OR, with SQL's three values. An operand that is not safe sees only undecided rows. */
public final class Junction extends Expr {
  private static final long serialVersionUID = 1L;

  private final boolean and;

  Junction(boolean and, List<Expr> operands) {
    super(DataType.of(Kind.BOOLEAN), operands);
    this.and = and;
  }

  static @Nullable Expr bind(Call call) {
    List<Expr> operands = Convert.implicitly(call.arguments, call.type);
    return operands == null
        ? null
        : new Junction(call.function.equals("GenericUDFOPAnd"), operands);
  }

  /** The tests that must all be TRUE for this one to be. */
  public static List<Expr> conjuncts(Expr test) {
    return test instanceof Junction && ((Junction) test).and
        ? test.arguments.stream()
            .flatMap(operand -> conjuncts(operand).stream())
            .collect(Collectors.toList())
        : Collections.singletonList(test);
  }

  @SuppressWarnings("ShortCircuitBoolean") // A branch on NULL would be mispredicted.
  @Override
  public Kernel compile(Scope scope) throws HiveException {
    Kernel[] operands = new Kernel[arguments.size()];
    @Nullable Selection[] narrowed = new Selection[operands.length];
    for (int i = 0; i < operands.length; i++) {
      Selection undecided = i == 0 || argument(i).isSafe() ? null : new Selection(scope);
      narrowed[i] = undecided;
      operands[i] = (undecided == null ? scope : undecided.scope).kernel(argument(i));
    }
    Results results = new Results();
    long deciding = and ? 0 : 1;
    return () -> {
      int count = scope.size();
      // While the operands run, this says whether a row is decided.
      long[] out = results.longs(count);
      boolean[] sawNull = results.nulls();
      Arrays.fill(out, 0, count, 0);
      Arrays.fill(sawNull, 0, count, false);
      for (int i = 0; i < operands.length; i++) {
        Selection undecided = narrowed[i];
        if (undecided == null) {
          add(operands[i].evaluate(), Positions.inOrder(count), deciding, out, sawNull);
        } else if (undecided.whereTrue(results.view(null), false) > 0) {
          add(operands[i].evaluate(), undecided.rows(), deciding, out, sawNull);
        }
      }
      for (int i = 0; i < count; i++) {
        sawNull[i] &= out[i] == 0;
        out[i] ^= deciding ^ 1;
      }
      return results.view(sawNull);
    };
  }

  @SuppressWarnings("ShortCircuitBoolean")
  private static void add(
      View operand, int[] rows, long deciding, long[] decided, boolean[] sawNull) {
    long[] values = operand.longs();
    boolean[] isNull = operand.isNull;
    for (int i = 0, count = operand.size; i < count; i++) {
      decided[rows[i]] |= ~(values[i] ^ deciding) & 1 & ~Positions.bit(isNull[i]);
      sawNull[rows[i]] |= isNull[i];
    }
  }

  @Override
  public Condition asCondition(Function<Expr, Condition> parts) {
    List<Condition> operands = arguments.stream().map(parts).collect(Collectors.toList());
    return and ? Condition.all(operands) : Condition.any(operands);
  }

  @Override
  protected Expr with(List<Expr> others) {
    return new Junction(and, others);
  }

  @Override
  protected String name() {
    return and ? " and " : " or ";
  }

  @Override
  public String toString() {
    return arguments.stream().map(Expr::toString).collect(Collectors.joining(name(), "(", ")"));
  }
}
