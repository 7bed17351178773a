package dev.inlay.internal.compute.function;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Kernel;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.compute.store.Results;
import dev.inlay.internal.filter.Condition;
import dev.inlay.internal.filter.FieldPath;
import dev.inlay.internal.filter.FieldTest;
import dev.inlay.internal.vector.Positions;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.List;
import java.util.function.Function;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/** Whether a list has a value. It is FALSE, never NULL, for a NULL list or value. */
final class ArrayContains extends Expr {
  private static final long serialVersionUID = 1L;

  private ArrayContains(Expr list, Expr value) {
    super(DataType.of(Kind.BOOLEAN), list, value);
  }

  static @Nullable Expr bind(Call call) {
    DataType value = call.argument(1).type;
    return !value.kind().isNested() && call.argument(0).type.equals(DataType.array(value))
        ? new ArrayContains(call.argument(0), call.argument(1))
        : null;
  }

  @Override
  public Kernel compile(Scope scope) throws HiveException {
    EntrySearch search = new EntrySearch(argument(0), argument(1), false, scope);
    Results results = new Results();
    return () -> {
      int count = search.run().size;
      boolean[] missing = search.finder.missing();
      long[] out = results.longs(count);
      for (int i = 0; i < count; i++) {
        out[i] = 1L - Positions.bit(missing[i]);
      }
      return results.view(null);
    };
  }

  @Override
  public Condition asCondition(Function<Expr, Condition> parts) {
    FieldPath list = argument(0).asPath();
    Object value = Compare.constantForScan(argument(1));
    return list == null || value == null ? Condition.UNKNOWN : FieldTest.contains(list, value);
  }

  @Override
  protected Expr with(List<Expr> others) {
    return new ArrayContains(others.get(0), others.get(1));
  }

  @Override
  protected String name() {
    return "array_contains";
  }
}
