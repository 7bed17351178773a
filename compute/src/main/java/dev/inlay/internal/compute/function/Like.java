package dev.inlay.internal.compute.function;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Literal;
import dev.inlay.internal.compute.row.RowExpressions;
import dev.inlay.internal.compute.store.Results;
import dev.inlay.internal.filter.Condition;
import dev.inlay.internal.filter.FieldPath;
import dev.inlay.internal.filter.FieldTest;
import dev.inlay.internal.filter.LikePattern;
import dev.inlay.internal.vector.ByteSearch;
import dev.inlay.internal.vector.Positions;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.List;
import java.util.function.Function;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.jspecify.annotations.Nullable;

/** LIKE with a constant pattern that has no escape. */
final class Like extends Shortcut {
  private static final long serialVersionUID = 1L;

  private final String pattern;

  private Like(List<Expr> arguments, RowExpressions onRows) {
    super(DataType.of(Kind.BOOLEAN), arguments, onRows);
    pattern = (String) requireNonNull(Literal.valueOf(argument(1)));
  }

  static @Nullable Expr bind(Call call) {
    Object pattern = Literal.valueOf(call.argument(1));
    return call.kindOf(0) == Kind.STRING
            && call.kindOf(1) == Kind.STRING
            && pattern != null
            && !pattern.toString().contains("\\")
        ? new Like(call.arguments, call.onRows())
        : null;
  }

  /** Hive makes a regular expression of other patterns, and its versions differ on line ends. */
  @Override
  boolean mayBeUnusual() {
    return !pattern.matches("%?[^%_]*%?");
  }

  @Override
  boolean isUnusual(View[] values, int row) {
    return ByteSearch.hasByteBelow(' ', values[0], row);
  }

  @Override
  Attempt attempt() {
    LikePattern like = LikePattern.of(pattern, '\\');
    Results results = new Results();
    return values -> {
      View strings = values[0];
      BytesColumnVector text = (BytesColumnVector) strings.base;
      long[] out = results.longs(strings.size);
      for (int i = 0; i < strings.size; i++) {
        int slot = strings.slots[i];
        int start = text.start[slot];
        out[i] =
            Positions.bit(
                !strings.isNull[i]
                    && like.matches(text.vector[slot], start, start + text.length[slot]));
      }
      return results.view(strings.nulls());
    };
  }

  @Override
  public Condition asCondition(Function<Expr, Condition> parts) {
    FieldPath field = argument(0).asPath();
    return field == null || mayBeUnusual()
        ? Condition.UNKNOWN
        : FieldTest.like(field, pattern, '\\');
  }

  @Override
  protected Expr with(List<Expr> others) {
    return new Like(others, onRows);
  }

  @Override
  protected String name() {
    return "like";
  }
}
