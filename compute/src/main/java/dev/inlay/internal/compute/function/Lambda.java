package dev.inlay.internal.compute.function;

import dev.inlay.internal.compute.expr.Column;
import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Kernel;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.compute.expr.Selection;
import dev.inlay.internal.compute.expr.Uses;
import dev.inlay.internal.compute.row.RowExpressions;
import dev.inlay.internal.compute.store.Results;
import dev.inlay.internal.vector.EntryFinder;
import dev.inlay.internal.vector.Positions;
import dev.inlay.internal.vector.Unnesting;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.jspecify.annotations.Nullable;

/**
 * {@code array_transform}, {@code array_filter} and {@code array_exists}. The body runs once over
 * the elements of all of a batch's lists. The arguments are the list, the body, and then the values
 * that are bound to the lambda's further names.
 */
final class Lambda extends Expr {
  private static final long serialVersionUID = 1L;

  private enum Operation {
    TRANSFORM,
    FILTER,
    EXISTS
  }

  private final Operation operation;
  private final Column element;

  private Lambda(Operation operation, Column element, DataType type, List<Expr> arguments) {
    super(type, arguments);
    this.operation = operation;
    this.element = element;
  }

  /** The function supplies its typed body, whose parameters are numbered inputs. */
  static @Nullable Expr bind(Call call) {
    Object typed = call.udf() instanceof Supplier ? ((Supplier<?>) call.udf()).get() : null;
    if (!(typed instanceof ExprNodeDesc) || call.kindOf(0) != Kind.ARRAY) {
      return null;
    }
    Column element = new Column("x", call.argument(0).type.child(0));
    List<Expr> bound = call.arguments.subList(2, call.arguments.size());
    Map<String, Expr> parameters = new HashMap<>();
    parameters.put(RowExpressions.nameOfInput(0), element);
    bound.forEach(value -> parameters.put(RowExpressions.nameOfInput(parameters.size()), value));
    Operation operation =
        Operation.valueOf(call.function.substring("Array".length()).toUpperCase(Locale.ROOT));
    Expr body;
    try {
      body =
          Convert.implicitly(
              new HiveExpressions(parameters::get).translate((ExprNodeDesc) typed),
              operation == Operation.TRANSFORM ? call.type.child(0) : DataType.of(Kind.BOOLEAN));
    } catch (NotUnderstood e) {
      return null;
    }
    if (body == null) {
      return null;
    }
    List<Expr> arguments = new ArrayList<>(Arrays.asList(call.argument(0), body));
    arguments.addAll(bound);
    Expr result = new Lambda(operation, element, call.type, arguments);
    // The row form computes no further argument for a NULL list.
    return bound.stream()
        .filter(value -> !value.isSafe())
        .findAny()
        .map(value -> Conditional.unlessNull(call.argument(0), value, result))
        .orElse(result);
  }

  @Override
  public List<Column> parameters() {
    return Collections.singletonList(element);
  }

  @Override
  public Kernel compile(Scope scope) throws HiveException {
    return new Running(scope);
  }

  private final class Running implements Kernel {
    private final Kernel list;
    private final Unnesting entries = new Unnesting(false);
    private final Scope inner;
    private final Kernel elements;
    private final Kernel body;
    private final Selection passing;
    private final ListBuilder built =
        new ListBuilder(type.kind() == Kind.ARRAY ? type.child(0) : type);
    private final Results answers = new Results();
    private final View kept = new View();
    private int[] passedBefore = {};

    Running(Scope scope) throws HiveException {
      list = scope.kernel(argument(0));
      // The body then finds these here, computed once for each row.
      scope.kernels(arguments.subList(2, arguments.size()));
      inner = scope.expansion();
      View view = new View();
      inner.define(element, () -> entries.pick(EntryFinder.valuesOf(list.evaluate().base), view));
      elements = inner.kernel(element);
      body = inner.kernel(argument(1));
      passing = new Selection(inner);
    }

    @Override
    public View evaluate() throws HiveException {
      View lists = list.evaluate();
      entries.start(lists);
      int count = entries.next(Integer.MAX_VALUE);
      inner.start(count, entries::rows);
      View values = count == 0 ? null : body.evaluate();
      if (operation == Operation.EXISTS) {
        return exists(lists, values);
      }
      if (values == null || operation == Operation.TRANSFORM) {
        return built.of(lists, row -> (int) entries.entriesBefore(row), values);
      }
      int passed = passing.whereTrue(values, true);
      passedBefore = Positions.grow(passedBefore, count + 1);
      Arrays.fill(passedBefore, 0, count + 1, 0);
      for (int i = 0; i < passed; i++) {
        passedBefore[passing.rows()[i] + 1] = 1;
      }
      for (int i = 0; i < count; i++) {
        passedBefore[i + 1] += passedBefore[i];
      }
      return built.of(
          lists,
          row -> passedBefore[(int) entries.entriesBefore(row)],
          kept.pick(elements.evaluate(), passing.rows(), null, passed));
    }

    @SuppressWarnings("ShortCircuitBoolean") // A branch on NULL would be mispredicted.
    private View exists(View lists, @Nullable View tests) {
      long[] out = answers.longs(lists.size);
      boolean[] unknown = answers.nulls();
      Arrays.fill(out, 0, lists.size, 0);
      System.arraycopy(lists.isNull, 0, unknown, 0, lists.size);
      if (tests != null) {
        long[] values = tests.longs();
        int[] rows = entries.rows();
        for (int i = 0; i < tests.size; i++) {
          out[rows[i]] |= values[i] & 1 & ~Positions.bit(tests.isNull[i]);
          unknown[rows[i]] |= tests.isNull[i];
        }
      }
      for (int row = 0; row < lists.size; row++) {
        unknown[row] &= out[row] == 0;
      }
      return answers.view(unknown);
    }
  }

  @Override
  public void use(List<Object> part, Uses uses) {
    uses.size(argument(0));
    uses.define(element, inner -> uses.each(argument(0), inner));
    arguments.subList(2, arguments.size()).forEach(uses::presence);
    if (operation == Operation.TRANSFORM) {
      argument(1).use(Uses.ofEntries(part), uses);
      return;
    }
    uses.whole(argument(1));
    if (operation == Operation.FILTER) {
      element.use(Uses.ofEntries(part), uses);
    }
  }

  @Override
  protected Expr with(List<Expr> others) {
    return new Lambda(operation, element, type, others);
  }

  @Override
  protected String name() {
    return "array_" + operation.name().toLowerCase(Locale.ROOT);
  }

  @Override
  protected Object detail() {
    return Arrays.asList(operation, element);
  }

  @Override
  public String toString() {
    return name() + "(" + argument(0) + ", " + element + " -> " + argument(1) + ")";
  }
}
