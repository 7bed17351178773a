package dev.inlay.internal.compute.function;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Kernel;
import dev.inlay.internal.compute.expr.Literal;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.compute.store.Results;
import dev.inlay.internal.vector.Positions;
import dev.inlay.internal.vector.View;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * The kernel of a short {@link Conditional} whose parts are safe and cheap. Computing those for
 * every row, and choosing with masks, takes less time than parting the rows.
 */
final class Blend implements Kernel {
  private static final int MAX_TESTS = 3;
  private static final int MAX_WEIGHT = 6;

  private final Kernel[] tests;
  private final Kernel[] values;

  /** Whether the result is the first value where its test passes, and otherwise NULL. */
  private final boolean masksOnly;

  private final Results results = new Results();
  private final View out = new View();
  private boolean[] missing = {};

  Blend(Conditional conditional, Scope scope) throws HiveException {
    tests = new Kernel[conditional.arguments.size() / 2];
    values = new Kernel[tests.length + 1];
    for (int i = 0; i < tests.length; i++) {
      tests[i] = scope.kernel(conditional.argument(2 * i));
      values[i] = scope.kernel(conditional.argument(2 * i + 1));
    }
    values[tests.length] = scope.kernel(conditional.argument(2 * tests.length));
    masksOnly = masksOnly(conditional);
  }

  static boolean suits(Conditional conditional) {
    // The first test is computed for every row in any case.
    return conditional.arguments.size() <= 2 * MAX_TESTS + 1
        && conditional.arguments.stream().skip(1).allMatch(Blend::isCheap)
        && (masksOnly(conditional)
            || Results.holdsLongs(conditional.type)
            || conditional.type.kind().isFloating());
  }

  private static boolean isCheap(Expr part) {
    return part.isSafe()
        && part.weight <= MAX_WEIGHT
        && part.nodes()
            .noneMatch(
                node ->
                    node instanceof Shortcut
                        || node instanceof Lambda
                        || node instanceof ListTotal);
  }

  private static boolean masksOnly(Conditional conditional) {
    return conditional.arguments.size() == 3 && Literal.isNull(conditional.argument(2));
  }

  @Override
  public View evaluate() throws HiveException {
    if (masksOnly) {
      View test = tests[0].evaluate();
      missing = Positions.grow(missing, test.size);
      flagFailures(test.longs(), test.isNull, missing, test.size);
      return out.pick(values[0].evaluate(), null, missing, test.size);
    }
    View chosen = values[tests.length].evaluate();
    for (int i = tests.length - 1; i >= 0; i--) {
      chosen = choose(tests[i].evaluate(), values[i].evaluate(), chosen);
    }
    return chosen;
  }

  /** The second value may be the last result, which is then overwritten in place. */
  private View choose(View test, View ifTrue, View otherwise) {
    int count = test.size;
    missing = Positions.grow(missing, count);
    flagFailures(test.longs(), test.isNull, missing, count);
    if (ifTrue.base instanceof DoubleColumnVector) {
      choose(missing, ifTrue.doubles(), otherwise.doubles(), results.doubles(count), count);
    } else {
      choose(missing, ifTrue.longs(), otherwise.longs(), results.longs(count), count);
    }
    if (ifTrue.noNulls && otherwise.noNulls) {
      return results.view(null);
    }
    boolean[] nulls = results.nulls();
    choose(missing, ifTrue.isNull, otherwise.isNull, nulls, count);
    return results.view(nulls);
  }

  @SuppressWarnings("ShortCircuitBoolean") // A branch on the test would be mispredicted.
  private static void flagFailures(long[] tests, boolean[] isNull, boolean[] out, int count) {
    for (int i = 0; i < count; i++) {
      out[i] = ((int) tests[i] & 1) == 0 | isNull[i];
    }
  }

  private static void choose(boolean[] failed, long[] a, long[] b, long[] out, int count) {
    for (int i = 0; i < count; i++) {
      out[i] = a[i] ^ ((a[i] ^ b[i]) & -Positions.bit(failed[i]));
    }
  }

  private static void choose(boolean[] failed, double[] a, double[] b, double[] out, int count) {
    for (int i = 0; i < count; i++) {
      long first = Double.doubleToRawLongBits(a[i]);
      long second = Double.doubleToRawLongBits(b[i]);
      out[i] = Double.longBitsToDouble(first ^ ((first ^ second) & -Positions.bit(failed[i])));
    }
  }

  @SuppressWarnings("ShortCircuitBoolean")
  private static void choose(boolean[] failed, boolean[] a, boolean[] b, boolean[] out, int count) {
    for (int i = 0; i < count; i++) {
      out[i] = a[i] ^ ((a[i] ^ b[i]) & failed[i]);
    }
  }
}
