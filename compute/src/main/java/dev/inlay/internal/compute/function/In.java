package dev.inlay.internal.compute.function;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Kernel;
import dev.inlay.internal.compute.expr.Literal;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.compute.store.BytesTable;
import dev.inlay.internal.compute.store.LongTable;
import dev.inlay.internal.compute.store.Results;
import dev.inlay.internal.filter.Comparison;
import dev.inlay.internal.filter.Condition;
import dev.inlay.internal.vector.Positions;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/** Whether a value is one of some constants, none of which is NULL. */
final class In extends Expr {
  private static final long serialVersionUID = 1L;

  private final List<Expr> choices;

  private In(Expr value, List<Expr> choices) {
    super(DataType.of(Kind.BOOLEAN), value);
    this.choices = new ArrayList<>(choices);
  }

  static @Nullable Expr bind(Call call) {
    DataType type = call.argument(0).type;
    List<Expr> choices = call.arguments.subList(1, call.arguments.size());
    boolean exact =
        (type.kind() == Kind.STRING || Results.holdsLongs(type))
            && choices.stream()
                .allMatch(
                    choice ->
                        Literal.valueOf(choice) != null
                            && (choice.type.equals(type)
                                || (choice.type.kind().isInteger() && type.kind().isInteger())));
    return exact ? new In(call.argument(0), choices) : null;
  }

  @Override
  public Kernel compile(Scope scope) throws HiveException {
    Kernel value = scope.kernel(argument(0));
    LongTable numbers = new LongTable();
    BytesTable strings = new BytesTable();
    for (Expr choice : choices) {
      ColumnVector vector = ((Literal) choice).toVector();
      if (vector instanceof LongColumnVector) {
        numbers.numberOf(((LongColumnVector) vector).vector[0]);
      } else {
        BytesColumnVector text = (BytesColumnVector) vector;
        strings.numberOf(text.vector[0], text.start[0], text.length[0]);
      }
    }
    Results results = new Results();
    return () -> {
      View values = value.evaluate();
      long[] out = results.longs(values.size);
      if (values.base instanceof LongColumnVector) {
        long[] longs = values.longs();
        for (int i = 0; i < values.size; i++) {
          out[i] = Positions.bit(numbers.find(longs[i]) >= 0);
        }
      } else {
        BytesColumnVector text = (BytesColumnVector) values.base;
        for (int i = 0; i < values.size; i++) {
          int at = values.slots[i];
          out[i] =
              Positions.bit(
                  !values.isNull[i]
                      && strings.contains(text.vector[at], text.start[at], text.length[at]));
        }
      }
      return results.view(values.nulls());
    };
  }

  @Override
  public Condition asCondition(Function<Expr, Condition> parts) {
    return Condition.any(
        choices.stream()
            .map(choice -> Compare.asCondition(argument(0), Comparison.EQUAL, choice))
            .collect(Collectors.toList()));
  }

  @Override
  protected Expr with(List<Expr> others) {
    return new In(others.get(0), choices);
  }

  @Override
  protected String name() {
    return "in";
  }

  @Override
  protected Object detail() {
    return choices;
  }

  @Override
  public String toString() {
    return argument(0) + " in (" + join(choices) + ")";
  }
}
