package dev.inlay.internal.compute.function;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Kernel;
import dev.inlay.internal.compute.expr.Literal;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.compute.row.Inspectors;
import dev.inlay.internal.compute.store.Results;
import dev.inlay.internal.filter.Comparison;
import dev.inlay.internal.filter.Condition;
import dev.inlay.internal.filter.FieldPath;
import dev.inlay.internal.filter.FieldTest;
import dev.inlay.internal.vector.Positions;
import dev.inlay.internal.vector.SlotOrder;
import dev.inlay.internal.vector.Vectors;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;

/** A comparison of two flat values of one type, in the order of {@link SlotOrder}. */
public final class Compare extends Expr {
  private static final long serialVersionUID = 1L;

  private static final Map<String, Comparison> BY_HIVE_NAME = new HashMap<>();

  static {
    BY_HIVE_NAME.put("GenericUDFOPEqual", Comparison.EQUAL);
    BY_HIVE_NAME.put("GenericUDFOPNotEqual", Comparison.NOT_EQUAL);
    BY_HIVE_NAME.put("GenericUDFOPLessThan", Comparison.LESS);
    BY_HIVE_NAME.put("GenericUDFOPEqualOrLessThan", Comparison.AT_MOST);
    BY_HIVE_NAME.put("GenericUDFOPGreaterThan", Comparison.GREATER);
    BY_HIVE_NAME.put("GenericUDFOPEqualOrGreaterThan", Comparison.AT_LEAST);
  }

  private final Comparison comparison;

  public Compare(Expr left, Comparison comparison, Expr right) {
    super(DataType.of(Kind.BOOLEAN), left, right);
    this.comparison = comparison;
  }

  static @Nullable Expr bind(Call call) {
    Comparison comparison = BY_HIVE_NAME.get(call.function);
    return comparison == null ? null : of(call.argument(0), comparison, call.argument(1));
  }

  /** Only between constants, since Hive's BETWEEN treats a NULL bound unlike AND. */
  static @Nullable Expr bindBetween(Call call) {
    Expr low = of(call.argument(1), Comparison.AT_LEAST, call.argument(2));
    Expr high = of(call.argument(1), Comparison.AT_MOST, call.argument(3));
    Object negated = Literal.valueOf(call.argument(0));
    if (!hasConstant(low) || !hasConstant(high) || negated == null) {
      return null;
    }
    Expr between = new Junction(true, Arrays.asList(low, high));
    return negated.equals(true) ? new Not(between) : between;
  }

  private static boolean hasConstant(@Nullable Expr comparison) {
    return comparison instanceof Compare && Literal.valueOf(comparison.argument(1)) != null;
  }

  private static @Nullable Expr of(Expr left, Comparison comparison, Expr right) {
    DataType common = commonType(left.type, right.type);
    List<Expr> sides =
        common == null ? null : Convert.implicitly(Arrays.asList(left, right), common);
    return sides == null
        ? null
        : Conditional.unlessNull(left, right, new Compare(sides.get(0), comparison, sides.get(1)));
  }

  /** The type in which Hive compares two values, or null if no kernel does. */
  private static @Nullable DataType commonType(DataType left, DataType right) {
    if (left.kind().isNested() || right.kind().isNested()) {
      return null;
    }
    if (left.kind() != right.kind()) {
      TypeInfo common =
          FunctionRegistry.getCommonClassForComparison(
              Inspectors.typeInfoOf(left), Inspectors.typeInfoOf(right));
      return common == null ? null : Inspectors.typeOf(common.getTypeName());
    }
    if (left.kind() != Kind.DECIMAL) {
      return left.precision() > right.precision() ? left : right;
    }
    int scale = Math.max(left.scale(), right.scale());
    int precision = Math.max(left.wholeDigits(), right.wholeDigits()) + scale;
    return precision > DataType.MAX_PRECISION ? null : DataType.decimal(precision, scale);
  }

  @Override
  public Kernel compile(Scope scope) throws HiveException {
    // Each comparison is "equal" or "less", perhaps with its sides swapped, perhaps negated.
    boolean equality = comparison.holds(-1) == comparison.holds(1);
    long negation = comparison.holds(0) == equality ? 0 : 1;
    boolean swaps = !equality && comparison.holds(1) == (negation == 0);
    Kernel first = scope.kernel(argument(swaps ? 1 : 0));
    Kernel second = scope.kernel(argument(swaps ? 0 : 1));
    SlotOrder order = SlotOrder.of(argument(0).type);
    Results results = new Results();
    Results leftKeys = new Results();
    Results rightKeys = new Results();
    return () -> {
      View left = first.evaluate();
      View right = second.evaluate();
      long[] out = results.longs(left.size);
      long[] a = sortKeys(left, leftKeys);
      long[] b = sortKeys(right, rightKeys);
      if (a == null || b == null) {
        compareSlots(left, right, equality, order, negation, out);
      } else if (equality) {
        equal(a, b, negation, out, left.size);
      } else {
        less(a, b, negation, out, left.size);
      }
      return results.view(results.eitherNull(left, right));
    };
  }

  /** Longs that sort as the values do, or null if there are none. */
  public static long @Nullable [] sortKeys(View values, Results buffer) {
    if (!(values.base instanceof DoubleColumnVector)) {
      return values.base instanceof LongColumnVector ? values.longs() : null;
    }
    double[] numbers = values.doubles();
    long[] keys = buffer.longs(values.size);
    for (int i = 0, count = values.size; i < count; i++) {
      long bits = Double.doubleToLongBits(numbers[i] + 0.0);
      keys[i] = bits ^ (bits >> 63 >>> 1);
    }
    return keys;
  }

  private static void equal(long[] a, long[] b, long negation, long[] out, int count) {
    for (int i = 0; i < count; i++) {
      long difference = a[i] ^ b[i];
      out[i] = (~(difference | -difference) >>> 63) ^ negation;
    }
  }

  private static void less(long[] a, long[] b, long negation, long[] out, int count) {
    for (int i = 0; i < count; i++) {
      // The sign of the difference, put right where that overflows.
      long difference = a[i] - b[i];
      out[i] = ((difference ^ ((a[i] ^ b[i]) & (difference ^ a[i]))) >>> 63) ^ negation;
    }
  }

  private static void compareSlots(
      View left, View right, boolean equality, SlotOrder order, long negation, long[] out) {
    boolean sameBytes = equality && left.base instanceof BytesColumnVector;
    for (int i = 0; i < left.size; i++) {
      if (left.isNull[i] || right.isNull[i]) {
        continue;
      }
      int a = left.slots[i];
      int b = right.slots[i];
      boolean holds;
      if (sameBytes) {
        holds = Vectors.equal(left.base, a, right.base, b);
      } else {
        int sign = order.compare(left.base, a, right.base, b);
        holds = equality ? sign == 0 : sign < 0;
      }
      out[i] = Positions.bit(holds) ^ negation;
    }
  }

  /** The value of a constant that a scan can compare with its fields, or null. */
  static @Nullable Object constantForScan(Expr expr) {
    Kind kind = expr.type.kind();
    return kind == Kind.CHAR || kind == Kind.VARCHAR ? null : Literal.valueOf(expr);
  }

  /** The test that a value compares so with a constant, as a scan can apply it. */
  static Condition asCondition(Expr value, Comparison comparison, Expr constant) {
    FieldPath field = Convert.beforeWidening(value).asPath();
    Object literal = constantForScan(constant);
    return field == null || literal == null
        ? Condition.UNKNOWN
        : FieldTest.compare(field, comparison, literal);
  }

  @Override
  public Condition asCondition(Function<Expr, Condition> parts) {
    return argument(0) instanceof Literal
        ? asCondition(argument(1), comparison.mirror(), argument(0))
        : asCondition(argument(0), comparison, argument(1));
  }

  public Comparison comparison() {
    return comparison;
  }

  @Override
  protected Expr with(List<Expr> others) {
    return new Compare(others.get(0), comparison, others.get(1));
  }

  @Override
  protected String name() {
    return (comparison.holds(-1) ? "<" : "")
        + (comparison.holds(1) ? ">" : "")
        + (comparison.holds(0) ? "=" : "");
  }

  @Override
  public String toString() {
    return "(" + argument(0) + " " + name() + " " + argument(1) + ")";
  }
}
