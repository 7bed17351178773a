package dev.inlay.internal.hive.analyze;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.compute.expr.Column;
import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.compute.function.NotUnderstood;
import dev.inlay.internal.compute.row.Inspectors;
import dev.inlay.internal.compute.step.Host;
import dev.inlay.internal.compute.step.Stage;
import dev.inlay.internal.compute.step.Step;
import dev.inlay.type.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.MapJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.jspecify.annotations.Nullable;

/**
 * One of Hive's map joins, seen from its big side. Each row gives any number of rows, whatever the
 * other rows are, and is never replaced by NULLs. So the steps after it name the columns before it
 * directly, and the rewrite chooses what really crosses the join. It never runs itself.
 */
public final class MapJoin extends Step {
  private static final long serialVersionUID = 1L;

  public final transient MapJoinOperator operator;
  public final transient Operator<?> parent;
  public final List<Expr> keys;

  /** The parts of an outer join's ON that test the big side alone. */
  public final List<Expr> filters;

  /** The join's outputs from the small sides, in order and under their own names. */
  private final List<Column> smallColumns;

  private MapJoin(
      Operator<?> parent,
      MapJoinOperator operator,
      List<Expr> keys,
      List<Expr> filters,
      List<Column> smallColumns,
      List<Step> next) {
    super(next);
    this.parent = parent;
    this.operator = operator;
    this.keys = keys;
    this.filters = filters;
    this.smallColumns = smallColumns;
  }

  /** Adds the join to a chain, and returns its output. */
  static Row read(Operator<?> parent, MapJoinOperator operator, Row input, Chain chain)
      throws NotUnderstood {
    MapJoinDesc join = operator.getConf();
    byte big = (byte) join.getPosBigTable();
    if (!takesRowByRow(parent, operator)) {
      throw new NotUnderstood("this kind of map join");
    }
    if (join.getResidualFilterExprs() != null && !join.getResidualFilterExprs().isEmpty()) {
      throw new NotUnderstood("a map join whose ON compares its sides other than by equality");
    }
    List<Expr> keys =
        named(input.expressions().translate(requireNonNull(join.getKeys().get(big))), chain);
    List<Expr> filters = named(input.expressions().translate(filtersOf(join, big)), chain);
    Row output = outputOf(join, big, input, chain);
    List<Column> small = new ArrayList<>();
    for (int i = 0; i < output.values.size(); i++) {
      if (!isFrom(join, big, i)) {
        small.add((Column) output.values.get(i));
      }
    }
    chain.add(next -> new MapJoin(parent, operator, keys, filters, small, next));
    return output;
  }

  /** Whether the parent is the big side of a broadcast join, in which its rows stand alone. */
  static boolean takesRowByRow(Operator<?> parent, MapJoinOperator operator) {
    MapJoinDesc join = operator.getConf();
    return operator.getParentOperators().indexOf(parent) == join.getPosBigTable()
        && !join.isBucketMapJoin()
        && !join.isDynamicPartitionHashJoin()
        && Arrays.stream(join.getConds())
            .noneMatch(each -> each.getType() == JoinDesc.FULL_OUTER_JOIN);
  }

  static List<ExprNodeDesc> filtersOf(JoinDesc join, byte side) {
    List<ExprNodeDesc> filters = join.getFilters() == null ? null : join.getFilters().get(side);
    return filters == null ? Collections.emptyList() : filters;
  }

  private static List<Expr> named(List<Expr> values, Chain chain) {
    return Expr.map(values, value -> chain.name("join key", value));
  }

  /** The output of any join, given the input of one side. The other sides' columns are new. */
  static Row outputOf(JoinDesc join, byte side, Row input, Chain chain) throws NotUnderstood {
    List<String> names = join.getOutputColumnNames();
    if (firstOutputOf(join, null) != names.size()) {
      throw new NotUnderstood("the columns of a join");
    }
    Row output = new Row();
    for (Byte tag : join.getTagOrder()) {
      for (ExprNodeDesc value : valuesOf(join, tag)) {
        String name = names.get(output.names.size());
        DataType type = Inspectors.typeOf(value.getTypeString());
        if (type == null) {
          throw new NotUnderstood("a value of type " + value.getTypeString());
        }
        output.add(
            name,
            tag == side
                ? chain.name(name, input.expressions().translate(value))
                : new Column(name, type),
            null);
      }
    }
    return output;
  }

  public static List<ExprNodeDesc> valuesOf(JoinDesc join, Byte side) {
    return Optional.ofNullable(join.getExprs().get(side)).orElse(Collections.emptyList());
  }

  /** How many outputs come before those of a side; for null, how many there are. */
  public static int firstOutputOf(JoinDesc join, @Nullable Byte side) {
    int count = 0;
    for (Byte tag : join.getTagOrder()) {
      if (tag.equals(side)) {
        break;
      }
      count += valuesOf(join, tag).size();
    }
    return count;
  }

  private static boolean isFrom(JoinDesc join, byte side, int output) {
    int first = firstOutputOf(join, side);
    return output >= first && output < first + valuesOf(join, side).size();
  }

  @Override
  public Stage start(Scope scope, Host host) {
    throw new IllegalStateException("The rewrite cuts a pipeline at each join");
  }

  @Override
  public MapJoin with(UnaryOperator<Expr> change, List<Step> others) {
    return new MapJoin(
        parent, operator, Expr.map(keys, change), Expr.map(filters, change), smallColumns, others);
  }

  @Override
  public List<Expr> expressions() {
    return Stream.concat(keys.stream(), filters.stream()).collect(Collectors.toList());
  }

  @Override
  public List<Column> columns() {
    return smallColumns;
  }
}
