package dev.inlay.internal.compute.expr;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.vector.Positions;
import dev.inlay.internal.vector.View;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/**
 * The rows that some kernels run on: a batch, the rows of it that passed a filter or took a branch,
 * or the entries of its lists. A kernel sees them numbered from 0, and never sees any other row.
 *
 * <p>A scope computes each expression at most once for its rows, and only when asked. What an outer
 * scope has is picked from there, without copying.
 */
public final class Scope {
  private final @Nullable Scope parent;
  private final @Nullable Configuration settings;

  /** Whether a row of the parent can be many rows here. */
  private final boolean repeatsRows;

  private final Map<Expr, Kernel> kernels = new HashMap<>();
  private final Set<Column> defined = new HashSet<>();
  private final Map<Scope, RowsIn> rowsIn = new HashMap<>();

  /** The expressions that {@link OncePerEntry} has already reduced to their distinct values. */
  final Set<Expr> distinct = new HashSet<>();

  private @Nullable LastRow lastRow;

  private int size;
  private long version;

  /** The parent's row for each row here, or null if they are the same. */
  private @Nullable Supplier<int[]> rows;

  private Scope(@Nullable Scope parent, @Nullable Configuration settings, boolean repeatsRows) {
    this.parent = parent;
    this.settings = settings;
    this.repeatsRows = repeatsRows;
    if (parent != null) {
      distinct.addAll(parent.distinct);
    }
  }

  /** A scope that has only the columns that will be defined in it. */
  public static Scope root(@Nullable Configuration settings) {
    return new Scope(null, settings, false);
  }

  /** A scope for some of these rows. */
  public Scope subset() {
    return new Scope(this, settings, false);
  }

  /** A scope in which each of these rows may stand any number of times. */
  public Scope expansion() {
    return new Scope(this, settings, true);
  }

  /** An expansion that can still repeat a row after its batch is gone. */
  public Scope expansion(LastRow kept) {
    Scope scope = expansion();
    scope.lastRow = kept;
    return scope;
  }

  public @Nullable Configuration settings() {
    return settings;
  }

  public int size() {
    return size;
  }

  /** Starts on new rows: those of a root, or the first of the parent's. */
  public void start(int count) {
    start(count, null);
  }

  /** Starts on chosen rows of the parent. They are asked for only if some kernel needs them. */
  public void start(int count, @Nullable Supplier<int[]> parentRows) {
    size = count;
    rows = parentRows;
    version++;
  }

  public void define(Column column, Kernel kernel) {
    defined.add(column);
    kernels.put(column, new Remembered(kernel));
  }

  public Kernel kernel(Expr expr) throws HiveException {
    Kernel kernel = kernels.get(expr);
    if (kernel == null) {
      Scope source = expr instanceof Literal ? null : sourceOf(expr);
      kernel =
          new Remembered(source == null ? OncePerEntry.compile(expr, this) : inherit(expr, source));
      kernels.put(expr, kernel);
    }
    return kernel;
  }

  public Kernel[] kernels(List<? extends Expr> expressions) throws HiveException {
    Kernel[] found = new Kernel[expressions.size()];
    for (int i = 0; i < found.length; i++) {
      found[i] = kernel(expressions.get(i));
    }
    return found;
  }

  /** Evaluates each kernel into its place in the array, and returns that. */
  public static View[] evaluate(Kernel[] kernels, View[] out) throws HiveException {
    for (int i = 0; i < kernels.length; i++) {
      out[i] = kernels[i].evaluate();
    }
    return out;
  }

  /** The outer scope that has the expression already, or has fewer rows to compute it for. */
  private @Nullable Scope sourceOf(Expr expr) {
    Scope keeper = null;
    for (Scope at = this;
        at.parent != null && Collections.disjoint(at.defined, expr.columns());
        at = at.parent) {
      // A scope that keeps its last row takes all from its parent, whose row numbers it knows.
      if (keeper == null && at.lastRow != null) {
        keeper = at == this ? at.parent : at;
      }
      if (at.parent.kernels.containsKey(expr) || (at.repeatsRows && expr.isSafe())) {
        return keeper == null ? at.parent : keeper;
      }
    }
    return null;
  }

  private Kernel inherit(Expr expr, Scope source) throws HiveException {
    Kernel outer = source.kernel(expr);
    Kernel values = lastRow == null ? outer : lastRow.keep(expr.type, outer);
    RowsIn positions = rowsIn.computeIfAbsent(source, RowsIn::new);
    View out = new View();
    return () -> out.pick(values.evaluate(), positions.get(), null, size);
  }

  /** Where this scope's rows are in an outer one. Scopes between them need not compute anything. */
  private final class RowsIn {
    private final Scope outer;
    private long seen = -1;
    private int[] buffer = {};
    private int @Nullable [] positions;

    RowsIn(Scope outer) {
      this.outer = outer;
    }

    int @Nullable [] get() {
      if (seen != version) {
        seen = version;
        positions = null;
        for (Scope at = Scope.this; at != outer; at = requireNonNull(at.parent)) {
          if (at.rows != null && positions == null) {
            positions = at.rows.get();
          } else if (at.rows != null) {
            buffer = Positions.grow(buffer, size);
            Positions.gather(at.rows.get(), requireNonNull(positions), buffer, size);
            positions = buffer;
          }
        }
      }
      return positions;
    }
  }

  private final class Remembered implements Kernel {
    private final Kernel kernel;
    private long seen = -1;
    private @Nullable View result;

    Remembered(Kernel kernel) {
      this.kernel = kernel;
    }

    @Override
    public View evaluate() throws HiveException {
      if (seen != version || result == null) {
        result = kernel.evaluate();
        seen = version;
      }
      return result;
    }
  }
}
