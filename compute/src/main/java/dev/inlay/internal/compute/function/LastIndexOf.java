package dev.inlay.internal.compute.function;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Kernel;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.compute.store.Results;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.List;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** The index of a list's last element that equals a value, or NULL. */
final class LastIndexOf extends Expr {
  private static final long serialVersionUID = 1L;

  LastIndexOf(Expr list, Expr value) {
    super(DataType.of(Kind.INT), list, value);
  }

  @Override
  public Kernel compile(Scope scope) throws HiveException {
    EntrySearch search = new EntrySearch(argument(0), argument(1), true, scope);
    Results results = new Results();
    return () -> {
      View lists = search.run();
      search.finder.indexes(lists, results.longs(lists.size));
      return results.view(search.finder.missing());
    };
  }

  @Override
  protected Expr with(List<Expr> others) {
    return new LastIndexOf(others.get(0), others.get(1));
  }

  @Override
  protected String name() {
    return "last_index_of";
  }
}
