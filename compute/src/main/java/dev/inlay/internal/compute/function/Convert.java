package dev.inlay.internal.compute.function;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Kernel;
import dev.inlay.internal.compute.expr.Literal;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.compute.row.Inspectors;
import dev.inlay.internal.compute.store.Results;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters;
import org.jspecify.annotations.Nullable;

/** A number as another type of number, by a CAST or as an operand. */
public final class Convert extends Expr {
  private static final long serialVersionUID = 1L;

  private static final List<String> CASTS =
      Arrays.asList(
          "UDFToByte",
          "UDFToShort",
          "UDFToInteger",
          "UDFToLong",
          "UDFToFloat",
          "UDFToDouble",
          "GenericUDFToDecimal");

  private Convert(DataType type, Expr value) {
    super(type, value);
  }

  static @Nullable Expr bind(Call call) {
    if (!CASTS.contains(call.function) || !call.kindOf(0).isNumber()) {
      return null;
    }
    Expr value = call.argument(0);
    if (value.type.kind() == Kind.DECIMAL && call.type.kind() != Kind.DECIMAL) {
      // Hive hands these casts a decimal(38,18): it is rounded, or NULL if it does not fit.
      int scale = Math.min(value.type.scale(), 18);
      int carry = scale < value.type.scale() ? 1 : 0;
      int whole = Math.min(value.type.wholeDigits() + carry, 20);
      value = implicitly(value, DataType.decimal(whole + scale, scale));
    }
    return value == null ? null : implicitly(value, call.type);
  }

  /** The value as Hive's converters give it for the type, or null if no kernel does that. */
  public static @Nullable Expr implicitly(Expr value, DataType type) {
    Kind from = value.type.kind();
    Kind to = type.kind();
    if (value.type.equals(type)) {
      return value;
    }
    if (Literal.isNull(value)) {
      return new Literal(type, null);
    }
    if (value instanceof Literal && (from.isText() || (from.isNumber() && to.isNumber()))) {
      return fold((Literal) value, type);
    }
    boolean hasKernel =
        (from.isInteger() && to.isNumber())
            || (from.isFloating() && (to.isInteger() || to.isFloating()))
            || (from == Kind.DECIMAL && (to == Kind.DECIMAL || to == Kind.DOUBLE))
            || (from == Kind.VARCHAR && to == Kind.STRING)
            || (from == to && from.isText() && type.precision() > value.type.precision());
    return hasKernel ? new Convert(type, value) : null;
  }

  /** All of the values in the type, or null if any cannot be had so. */
  static @Nullable List<Expr> implicitly(List<Expr> values, DataType type) {
    List<Expr> converted = new ArrayList<>();
    for (Expr value : values) {
      Expr each = implicitly(value, type);
      if (each == null) {
        return null;
      }
      converted.add(each);
    }
    return converted;
  }

  private static @Nullable Expr fold(Literal literal, DataType type) {
    // The casts to whole numbers differ from the converters for decimals that do not fit.
    if (type.kind().isNested()
        || (literal.type.kind() == Kind.DECIMAL && type.kind().isInteger())) {
      return null;
    }
    ObjectInspector target = Inspectors.of(type);
    Object converted =
        ObjectInspectorConverters.getConverter(Inspectors.of(literal.type), target)
            .convert(literal.toObject());
    return Literal.of(type, target, converted);
  }

  /** What a value was before a conversion that keeps every value as it is. */
  static Expr beforeWidening(Expr value) {
    return value instanceof Convert && ((Convert) value).widens()
        ? beforeWidening(value.argument(0))
        : value;
  }

  private boolean widens() {
    DataType from = argument(0).type;
    if (type.kind() == Kind.DECIMAL) {
      return type.scale() >= from.scale() && type.wholeDigits() >= from.wholeDigits();
    }
    return type.kind().isInteger()
        ? from.kind().isInteger() && type.maxValue() >= from.maxValue()
        : from.kind() == Kind.FLOAT;
  }

  @Override
  public Kernel compile(Scope scope) throws HiveException {
    Kernel value = scope.kernel(argument(0));
    DataType from = argument(0).type;
    if (type.kind().isText() || (widens() && type.scale() == from.scale())) {
      return value;
    }
    Results results = new Results();
    if (type.kind() == Kind.DECIMAL) {
      Decimals decimals = new Decimals(type);
      return () -> decimals.convert(value.evaluate(), from);
    }
    return () -> {
      View values = value.evaluate();
      if (from.kind() == Kind.DECIMAL) {
        Decimals.toDoubles(values, from, results.doubles(values.size));
      } else if (type.kind().isFloating()) {
        toFloating(values, type.kind() == Kind.FLOAT, results.doubles(values.size));
      } else {
        toWhole(values, type, results.longs(values.size));
      }
      return results.view(values.nulls());
    };
  }

  private static void toFloating(View values, boolean single, double[] out) {
    int count = values.size;
    if (values.base instanceof DoubleColumnVector) {
      double[] doubles = values.doubles();
      for (int i = 0; i < count; i++) {
        out[i] = (float) doubles[i];
      }
      return;
    }
    long[] longs = values.longs();
    for (int i = 0; i < count; i++) {
      out[i] = single ? (double) (float) longs[i] : (double) longs[i];
    }
  }

  private static void toWhole(View values, DataType type, long[] out) {
    int count = values.size;
    if (values.base instanceof DoubleColumnVector) {
      double[] doubles = values.doubles();
      boolean wide = type.kind() == Kind.BIGINT;
      for (int i = 0; i < count; i++) {
        out[i] = wide ? (long) doubles[i] : (int) doubles[i];
      }
    } else {
      System.arraycopy(values.longs(), 0, out, 0, count);
    }
    wrap(out, count, type);
  }

  /** Cuts whole numbers to a type's bits, as Java's casts and so Hive's row mode do. */
  static void wrap(long[] values, int count, DataType type) {
    int spare = Long.numberOfLeadingZeros(type.maxValue()) - 1;
    for (int i = 0; spare > 0 && i < count; i++) {
      values[i] = values[i] << spare >> spare;
    }
  }

  @Override
  protected Expr with(List<Expr> others) {
    return new Convert(type, others.get(0));
  }

  @Override
  protected String name() {
    return "cast";
  }

  @Override
  public String toString() {
    return "cast(" + argument(0) + " as " + type + ")";
  }
}
