package dev.inlay.internal.compute.step;

import dev.inlay.internal.compute.expr.Column;
import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Kernel;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.compute.expr.Uses;
import dev.inlay.internal.compute.store.Results;
import dev.inlay.internal.vector.EntryFinder;
import dev.inlay.internal.vector.Unnesting;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType.Kind;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** Makes a row of each entry of a list or map. Nothing is copied: the rows are positions. */
public final class Explode extends Step {
  private static final long serialVersionUID = 1L;

  /** Enough that the lists of a batch are usually one stretch, which needs no positions at all. */
  private static final int STRETCH = 1 << 14;

  public final Expr source;
  private final boolean outer;

  /** The entry's index in a list, or its key in a map. */
  private final Column key;

  private final Column value;

  /** With {@code outer}, a NULL or empty source gives one row of NULLs. */
  public Explode(Expr source, boolean outer, Column key, Column value, List<Step> next) {
    super(next);
    this.source = source;
    this.outer = outer;
    this.key = key;
    this.value = value;
  }

  @Override
  public Stage start(Scope scope, Host host) throws HiveException {
    Kernel collections = scope.kernel(source);
    Unnesting entries = new Unnesting(outer);
    Scope rows = scope.expansion();
    View keys = new View();
    View values = new View();
    Results indexes = new Results();
    rows.define(
        value, () -> entries.pick(EntryFinder.valuesOf(collections.evaluate().base), values));
    if (source.type.kind() == Kind.MAP) {
      rows.define(key, () -> entries.pick(EntryFinder.keysOf(collections.evaluate().base), keys));
    } else {
      rows.define(
          key,
          () -> {
            entries.indexes(indexes.longs(rows.size()));
            return indexes.view(entries.missing());
          });
    }
    Supplier<int[]> outerRows = entries::rows;
    return new Stage.Passing(start(next, rows, host)) {
      @Override
      public void push() throws HiveException {
        entries.start(collections.evaluate());
        for (int count; !host.isDone() && (count = entries.next(STRETCH)) > 0; ) {
          rows.start(count, outerRows);
          next.push();
        }
      }
    };
  }

  @Override
  protected void declare(Uses uses) {
    uses.size(source);
    uses.define(value, part -> uses.each(source, part));
  }

  @Override
  public Step with(UnaryOperator<Expr> change, List<Step> others) {
    return new Explode(change.apply(source), outer, key, value, others);
  }

  @Override
  public List<Expr> expressions() {
    return Collections.singletonList(source);
  }

  @Override
  public List<Column> columns() {
    return Arrays.asList(key, value);
  }

  @Override
  public String toString() {
    return "explode " + (outer ? "outer " : "") + source + " as " + value;
  }
}
