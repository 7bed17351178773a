package dev.inlay.internal.compute.aggregate;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.compute.expr.Column;
import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Literal;
import dev.inlay.internal.compute.expr.RowArguments;
import dev.inlay.internal.compute.function.Compare;
import dev.inlay.internal.compute.function.Conditional;
import dev.inlay.internal.compute.function.Convert;
import dev.inlay.internal.compute.function.HiveExpressions;
import dev.inlay.internal.compute.function.NotUnderstood;
import dev.inlay.internal.compute.function.StructOf;
import dev.inlay.internal.compute.row.Frozen;
import dev.inlay.internal.compute.row.Inspectors;
import dev.inlay.internal.filter.Comparison;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.jspecify.annotations.Nullable;

/** Collects the aggregates of one GROUP BY, and gives each of Hive's its partial result. */
public final class Aggregates {
  private static final String HIVES_OWN = "org.apache.hadoop.hive.ql.udf.generic.GenericUDAF";

  private final HiveExpressions expressions;
  private final List<Aggregate> all = new ArrayList<>();

  /** So that sum(x) and avg(x) share their work. */
  private final Map<List<Object>, Column> shared = new HashMap<>();

  public Aggregates(HiveExpressions expressions) {
    this.expressions = expressions;
  }

  public List<Aggregate> all() {
    return all;
  }

  /** Adds what an aggregate of Hive's needs, and returns its partial result. */
  public Expr add(AggregationDesc aggregate, List<ExprNodeDesc> parameters) throws NotUnderstood {
    Frozen<AggregationDesc> function = new Frozen<>(AggregationDesc.class, aggregate);
    RowArguments onRows = expressions.arguments(parameters);
    DataType type = partialType(function, onRows);
    String evaluator = aggregate.getGenericUDAFEvaluator().getClass().getName();
    String name =
        evaluator.startsWith(HIVES_OWN)
            ? evaluator.substring(HIVES_OWN.length()).replaceFirst("\\$.*", "")
            : "";
    Expr bound =
        parameters.size() > 1 || !name.matches("Count|Sum|Average|Min|Max")
            ? null
            : bind(name, type, expressions.translate(parameters));
    if (bound != null) {
      return bound;
    }
    Column result = new Column(aggregate.getGenericUDAFName() + "(" + onRows + ")", type);
    boolean ignoresRepeats =
        name.equals("MkCollectionEvaluator")
            && aggregate.getGenericUDAFName().equals("collect_set");
    all.add(new HiveAggregate(result, function, onRows, ignoresRepeats));
    return result;
  }

  private static DataType partialType(Frozen<AggregationDesc> function, RowArguments parameters)
      throws NotUnderstood {
    String hiveType;
    try {
      AggregationDesc own = function.copy();
      hiveType =
          own.getGenericUDAFEvaluator().init(own.getMode(), parameters.inspectors()).getTypeName();
    } catch (HiveException | RuntimeException e) {
      throw new NotUnderstood("the aggregate " + function.peek().getGenericUDAFName(), e);
    }
    DataType type = Inspectors.typeOf(hiveType);
    if (type == null) {
      throw new NotUnderstood("an aggregate of type " + hiveType);
    }
    return type;
  }

  private @Nullable Expr bind(String name, DataType type, List<Expr> values) {
    if (name.equals("Count")) {
      return count(values);
    }
    Expr value = values.get(0);
    if (name.equals("Min") || name.equals("Max")) {
      return type.kind().isNested() || !type.equals(value.type)
          ? null
          : share(
              name.toLowerCase(Locale.ROOT),
              type,
              values,
              result -> new Extreme(result, value, name.equals("Max")));
    }
    return name.equals("Sum") ? sum(type, value) : average(type, value);
  }

  private Expr count(List<Expr> values) {
    return share(
        "count", DataType.of(Kind.BIGINT), values, result -> new Count(result, values, false));
  }

  private @Nullable Expr sum(DataType type, Expr value) {
    boolean decimal = value.type.kind() == Kind.DECIMAL;
    Expr added = decimal ? value : Convert.implicitly(value, type);
    if (added == null || !value.type.kind().isNumber() || added.type.scale() != type.scale()) {
      return null;
    }
    return share("sum", type, Collections.singletonList(added), result -> new Sum(result, added));
  }

  /** Hive's form is a count, a sum that is 0 for no values, and a field that only has a type. */
  private @Nullable Expr average(DataType type, Expr value) {
    Expr sum =
        type.names().equals(Arrays.asList("count", "sum", "input"))
            ? sum(type.child(1), value)
            : null;
    if (sum == null) {
      return null;
    }
    Expr count = count(Collections.singletonList(value));
    Literal none = new Literal(count.type, 0L);
    Expr sumOrZero =
        Conditional.of(
            new Compare(count, Comparison.EQUAL, none),
            requireNonNull(Convert.implicitly(none, sum.type)),
            sum);
    return new StructOf(type, Arrays.asList(count, sumOrZero, new Literal(type.child(2), null)));
  }

  private Column share(
      String name, DataType type, List<Expr> values, Function<Column, Aggregate> create) {
    return shared.computeIfAbsent(
        Arrays.asList(name, type, values),
        key -> {
          Column result =
              new Column(name + "(" + (values.isEmpty() ? "*" : Expr.join(values)) + ")", type);
          all.add(create.apply(result));
          return result;
        });
  }
}
