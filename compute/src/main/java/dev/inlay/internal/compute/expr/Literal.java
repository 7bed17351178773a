package dev.inlay.internal.compute.expr;

import dev.inlay.internal.compute.row.ObjectWriter;
import dev.inlay.internal.compute.row.RowView;
import dev.inlay.internal.compute.store.Results;
import dev.inlay.internal.compute.store.Store;
import dev.inlay.internal.filter.Condition;
import dev.inlay.internal.type.Scalars;
import dev.inlay.internal.vector.Constant;
import dev.inlay.internal.vector.Positions;
import dev.inlay.internal.vector.Vectors;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.jspecify.annotations.Nullable;

/** A flat constant, or the NULL of any type. */
public final class Literal extends Expr {
  private static final long serialVersionUID = 1L;

  /** One of {@link Scalars}' objects other than bytes. A decimal has its type's scale. */
  public final @Nullable Object value;

  public Literal(DataType type, @Nullable Object value) {
    super(type);
    this.value = value;
  }

  public static Literal of(boolean value) {
    return new Literal(DataType.of(Kind.BOOLEAN), value);
  }

  public static boolean isNull(Expr expr) {
    return expr instanceof Literal && ((Literal) expr).value == null;
  }

  /** The value of an expression that is a literal; otherwise null. */
  public static @Nullable Object valueOf(Expr expr) {
    return expr instanceof Literal ? ((Literal) expr).value : null;
  }

  /** One of Hive's row objects as a literal, or null if it is not NULL and of no type for one. */
  public static @Nullable Literal of(
      DataType type, ObjectInspector inspector, @Nullable Object object) {
    if (object == null) {
      return new Literal(type, null);
    }
    if (type.kind().isNested() || type.kind() == Kind.BINARY) {
      return null;
    }
    Store store = Store.lasting(type);
    store.reset(1);
    new ObjectWriter(inspector, store).write(0, object);
    return new Literal(type, Vectors.scalar(store.vector(), type, 0));
  }

  /** The value as one of Hive's row objects, for {@link Inspectors#of} its type. */
  public @Nullable Object toObject() {
    return new RowView(Collections.singletonList(type), new ColumnVector[] {toVector()})
        .moveTo(0)
        .get(0);
  }

  /** A vector with the value in slot 0. Decimals that fit a long are held in one. */
  public ColumnVector toVector() {
    boolean fitsLong =
        value instanceof BigDecimal
            && ((BigDecimal) value).precision() <= DataType.MAX_LONG_PRECISION;
    ColumnVector vector = fitsLong ? new LongColumnVector(1) : Vectors.create(type, 1);
    new Constant(value).fill(vector, 1);
    vector.isRepeating = false;
    return vector;
  }

  @Override
  public Kernel compile(Scope scope) {
    ColumnVector vector = toVector();
    Results spread = new Results();
    View all = new View();
    View some = new View();
    // The value is spread once, so that kernels can read it as they read a column.
    return () -> {
      int rows = scope.size();
      if (all.size < rows) {
        spread(vector, 2 * rows, spread, all);
      }
      return some.of(all, rows);
    };
  }

  private static void spread(ColumnVector vector, int rows, Results spread, View out) {
    View repeated = new View().pick(vector, Positions.zeros(rows), null, rows);
    if (vector instanceof LongColumnVector) {
      System.arraycopy(repeated.longs(), 0, spread.longs(rows), 0, rows);
      repeated = spread.view(repeated.nulls());
    } else if (vector instanceof DoubleColumnVector) {
      System.arraycopy(repeated.doubles(), 0, spread.doubles(rows), 0, rows);
      repeated = spread.view(repeated.nulls());
    }
    out.of(repeated, rows);
  }

  @Override
  public Condition asCondition(Function<Expr, Condition> parts) {
    if (value == null) {
      return Condition.NULL;
    }
    return value instanceof Boolean
        ? (Boolean) value ? Condition.TRUE : Condition.FALSE
        : Condition.UNKNOWN;
  }

  @Override
  protected Expr with(List<Expr> others) {
    return this;
  }

  @Override
  protected String name() {
    return toString();
  }

  @Override
  protected Object detail() {
    return Collections.singletonList(value);
  }

  @Override
  public String toString() {
    if (value == null) {
      return "NULL";
    }
    return value instanceof Number || value instanceof Boolean
        ? Scalars.format(value)
        : "'" + Scalars.format(value) + "'";
  }
}
