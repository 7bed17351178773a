package dev.inlay.internal.compute.function;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Kernel;
import dev.inlay.internal.compute.expr.Literal;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.compute.expr.Uses;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/**
 * IF, CASE and COALESCE. The arguments are pairs of a test and a value, then the value for the
 * other rows. Each test and each value sees only the rows that reach it.
 */
public final class Conditional extends Expr {
  private static final long serialVersionUID = 1L;

  private Conditional(DataType type, List<Expr> arguments) {
    super(type, arguments);
  }

  /** Both values must have one type. */
  public static Expr of(Expr test, Expr ifTrue, Expr otherwise) {
    return new Conditional(ifTrue.type, Arrays.asList(test, ifTrue, otherwise));
  }

  /** The result; but where Hive skips an operand because an earlier one is NULL, so does this. */
  static Expr unlessNull(Expr earlier, Expr operand, Expr result) {
    return operand.isSafe() || Literal.valueOf(earlier) != null
        ? result
        : of(new IsNull(earlier), new Literal(result.type, null), result);
  }

  static @Nullable Expr bindCase(Call call) {
    List<Expr> given = new ArrayList<>(call.arguments);
    if (given.size() % 2 == 0) {
      given.add(new Literal(call.type, null));
    }
    List<Expr> arguments = new ArrayList<>();
    for (int i = 0; i < given.size(); i++) {
      Expr argument =
          Convert.implicitly(
              given.get(i), isTest(i, given.size()) ? DataType.of(Kind.BOOLEAN) : call.type);
      if (argument == null) {
        return null;
      }
      arguments.add(argument);
    }
    return new Conditional(call.type, arguments);
  }

  static @Nullable Expr bindCoalesce(Call call) {
    List<Expr> values = Convert.implicitly(call.arguments, call.type);
    if (values == null) {
      return null;
    }
    if (values.size() == 2 && Literal.isNull(values.get(1))) {
      return values.get(0);
    }
    List<Expr> arguments = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      if (i < values.size() - 1) {
        // The value is chosen before it is converted, which can make it NULL.
        arguments.add(new Not(new IsNull(call.argument(i))));
      }
      arguments.add(values.get(i));
    }
    return new Conditional(call.type, arguments);
  }

  private static boolean isTest(int index, int count) {
    return index % 2 == 0 && index < count - 1;
  }

  @Override
  public Kernel compile(Scope scope) throws HiveException {
    return Blend.suits(this) ? new Blend(this, scope) : new Branches(this, scope);
  }

  @Override
  public void use(List<Object> part, Uses uses) {
    for (int i = 0; i < arguments.size(); i++) {
      argument(i).use(isTest(i, arguments.size()) ? Uses.WHOLE : part, uses);
    }
  }

  @Override
  protected Expr with(List<Expr> others) {
    return new Conditional(type, others);
  }

  @Override
  protected String name() {
    return "if";
  }
}
