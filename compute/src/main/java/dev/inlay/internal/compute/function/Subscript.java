package dev.inlay.internal.compute.function;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Kernel;
import dev.inlay.internal.compute.expr.Literal;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.compute.expr.Uses;
import dev.inlay.internal.filter.FieldPath;
import dev.inlay.internal.type.Use;
import dev.inlay.internal.vector.EntryFinder;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.List;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/** An element of a list, which is NULL if the list has none at that index. */
final class Subscript extends Expr {
  private static final long serialVersionUID = 1L;

  Subscript(Expr list, Expr index) {
    super(list.type.child(0), list, index);
  }

  static @Nullable Expr bind(Call call) {
    Expr index = Convert.implicitly(call.argument(1), DataType.of(Kind.INT));
    return index == null || call.kindOf(0) != Kind.ARRAY
        ? null
        : Conditional.unlessNull(index, call.argument(0), new Subscript(call.argument(0), index));
  }

  /** The index if it is a constant that can find an element; otherwise null. */
  private @Nullable Long constant() {
    Long index = (Long) Literal.valueOf(argument(1));
    return index != null && index >= 0 && index < Integer.MAX_VALUE - 1 ? index : null;
  }

  @Override
  public Kernel compile(Scope scope) throws HiveException {
    Kernel list = scope.kernel(argument(0));
    Kernel index = scope.kernel(argument(1));
    EntryFinder finder = new EntryFinder(false);
    View out = new View();
    return () -> {
      View lists = list.evaluate();
      View indexes = index.evaluate();
      finder.atIndex(lists, indexes.longs(), indexes.isNull);
      return finder.pick(EntryFinder.valuesOf(lists.base), out);
    };
  }

  @Override
  public void use(List<Object> part, Uses uses) {
    Long index = constant();
    argument(0)
        .use(Uses.within(part, index == null ? Use.Mark.EACH : new Use.Subscript(index)), uses);
    uses.whole(argument(1));
  }

  @Override
  public @Nullable FieldPath asPath() {
    FieldPath list = argument(0).asPath();
    Long index = constant();
    return list == null || index == null ? null : list.element(index.intValue());
  }

  @Override
  protected Expr with(List<Expr> others) {
    return new Subscript(others.get(0), others.get(1));
  }

  @Override
  protected String name() {
    return "[]";
  }

  @Override
  public String toString() {
    return argument(0) + "[" + argument(1) + "]";
  }
}
