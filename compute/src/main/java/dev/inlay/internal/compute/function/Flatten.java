package dev.inlay.internal.compute.function;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Kernel;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.compute.expr.Uses;
import dev.inlay.internal.type.Use;
import dev.inlay.internal.vector.EntryFinder;
import dev.inlay.internal.vector.Unnesting;
import dev.inlay.internal.vector.View;
import java.util.List;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** The elements of a list's inner lists. Those that are NULL have none. */
final class Flatten extends Expr {
  private static final long serialVersionUID = 1L;

  Flatten(Expr lists) {
    super(lists.type.child(0), lists);
  }

  @Override
  public Kernel compile(Scope scope) throws HiveException {
    Kernel list = scope.kernel(argument(0));
    Unnesting outer = new Unnesting(false);
    Unnesting inner = new Unnesting(false);
    View innerLists = new View();
    View elements = new View();
    ListBuilder built = new ListBuilder(type.child(0));
    return () -> {
      View lists = list.evaluate();
      outer.start(lists);
      if (outer.next(Integer.MAX_VALUE) == 0) {
        return built.of(lists, row -> 0, null);
      }
      inner.start(outer.pick(EntryFinder.valuesOf(lists.base), innerLists));
      boolean any = inner.next(Integer.MAX_VALUE) > 0;
      return built.of(
          lists,
          row -> (int) inner.entriesBefore((int) outer.entriesBefore(row)),
          any ? inner.pick(EntryFinder.valuesOf(innerLists.base), elements) : null);
    };
  }

  @Override
  public void use(List<Object> part, Uses uses) {
    uses.each(argument(0), Uses.within(Uses.ofEntries(part), Use.Mark.EACH));
  }

  @Override
  protected Expr with(List<Expr> others) {
    return new Flatten(others.get(0));
  }

  @Override
  protected String name() {
    return "flatten";
  }
}
