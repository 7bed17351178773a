package dev.inlay.internal.hive.analyze;

import dev.inlay.internal.compute.aggregate.Aggregates;
import dev.inlay.internal.compute.expr.Column;
import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Literal;
import dev.inlay.internal.compute.expr.RowArguments;
import dev.inlay.internal.compute.function.Convert;
import dev.inlay.internal.compute.function.Field;
import dev.inlay.internal.compute.function.Junction;
import dev.inlay.internal.compute.function.NotUnderstood;
import dev.inlay.internal.compute.row.Frozen;
import dev.inlay.internal.compute.row.Inspectors;
import dev.inlay.internal.compute.step.Compute;
import dev.inlay.internal.compute.step.Explode;
import dev.inlay.internal.compute.step.Filter;
import dev.inlay.internal.compute.step.GroupBy;
import dev.inlay.internal.compute.step.TableFunction;
import dev.inlay.internal.compute.step.TopN;
import dev.inlay.internal.hive.compat.HiveVersions;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.UDTFDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTFExplode;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTFInline;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTFPosExplode;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;

/**
 * Reads each of Hive's operators that has one input into steps, and gives the row that it emits.
 */
public final class Operators {
  private Operators() {}

  static Row filter(FilterDesc filter, Row input, Chain chain) throws NotUnderstood {
    Expr whole = input.expressions().translate(filter.getPredicate());
    Expr test = Convert.implicitly(whole, DataType.of(Kind.BOOLEAN));
    if (test == null) {
      throw new NotUnderstood("a filter of type " + whole.type);
    }
    // Hive goes on past a NULL operand, which only one that is not deterministic can tell.
    for (Expr part :
        test.isDeterministic() ? Junction.conjuncts(test) : Collections.singletonList(test)) {
      chain.add(next -> new Filter(part, next));
    }
    return input;
  }

  static Row select(SelectDesc select, Row input, Chain chain) throws NotUnderstood {
    if (select.isSelStarNoCompute()) {
      return input;
    }
    List<ExprNodeDesc> nodes = select.getColList();
    List<String> names = select.getOutputColumnNames();
    if (names.size() != nodes.size()) {
      throw new NotUnderstood("the columns of a select");
    }
    Row output = new Row();
    for (int i = 0; i < nodes.size(); i++) {
      output.add(
          names.get(i),
          chain.name(names.get(i), input.expressions().translate(nodes.get(i))),
          input.expressions().asConstant(nodes.get(i)));
    }
    return output;
  }

  /** The function's arguments are all of the input's columns. */
  static Row tableFunction(Operator<?> operator, Row input, boolean toRun, Chain chain)
      throws NotUnderstood {
    UDTFDesc function = (UDTFDesc) operator.getConf();
    Class<?> kind = function.getGenericUDTF().getClass();
    List<Expr> outputs;
    if ((kind == GenericUDTFExplode.class
            || kind == GenericUDTFPosExplode.class
            || kind == GenericUDTFInline.class)
        && input.values.size() == 1
        && input.values.get(0).type.kind().isNested()) {
      outputs = explode(kind, function.isOuterLV(), input.values.get(0), toRun, chain);
    } else if (toRun) {
      outputs = onRows(function, input, chain);
    } else {
      throw new NotUnderstood("the table function " + function.getUDTFName());
    }

    List<String> names = operator.getSchema().getColumnNames();
    if (names.size() != outputs.size()) {
      throw new NotUnderstood("the columns of " + function.getUDTFName());
    }
    Row output = new Row();
    for (int i = 0; i < names.size(); i++) {
      output.add(names.get(i), outputs.get(i), null);
    }
    return output;
  }

  private static List<Expr> explode(
      Class<?> kind, boolean outer, Expr source, boolean toRun, Chain chain) {
    boolean isMap = source.type.kind() == Kind.MAP;
    Column key =
        isMap ? new Column("key", source.type.child(0)) : new Column("pos", DataType.of(Kind.INT));
    Column value = new Column(isMap ? "value" : "element", source.type.child(isMap ? 1 : 0));
    chain.add(next -> new Explode(source, outer, key, value, next));
    if (kind == GenericUDTFInline.class) {
      if (!toRun) {
        // Hive's own inline throws on a NULL element, which is how an unused one would read.
        chain.add(next -> new Compute(new Column("element", value.type), value, next));
      }
      return IntStream.range(0, value.type.children().size())
          .mapToObj(field -> Field.of(value, field))
          .collect(Collectors.toList());
    }
    return isMap || kind == GenericUDTFPosExplode.class
        ? Arrays.asList(key, value)
        : Collections.singletonList(value);
  }

  private static List<Expr> onRows(UDTFDesc function, Row input, Chain chain) throws NotUnderstood {
    Frozen<UDTFDesc> frozen = new Frozen<>(UDTFDesc.class, function);
    RowArguments arguments = input.forHive();
    List<? extends StructField> fields;
    try {
      fields =
          TableFunction.initialize(frozen.copy().getGenericUDTF(), arguments.inspectors())
              .getAllStructFieldRefs();
    } catch (HiveException e) {
      throw new NotUnderstood("the table function " + function.getUDTFName(), e);
    }
    List<Column> columns = new ArrayList<>();
    for (StructField field : fields) {
      String hiveType = field.getFieldObjectInspector().getTypeName();
      DataType type = Inspectors.typeOf(hiveType);
      if (type == null) {
        throw new NotUnderstood("a value of type " + hiveType);
      }
      columns.add(new Column(field.getFieldName(), type));
    }
    chain.add(next -> new TableFunction(frozen, arguments, columns, next));
    return new ArrayList<>(columns);
  }

  /** Lets fewer rows through if the keys are flat. Any order is right without it. */
  static void topN(int limit, List<Expr> keys, String directions, String nullOrders, Chain chain) {
    if (limit > 0
        && !keys.isEmpty()
        && directions.length() == keys.size()
        && nullOrders.length() == keys.size()
        && keys.stream().allMatch(key -> !key.type.kind().isNested() && key.isDeterministic())) {
      chain.add(next -> new TopN(limit, keys, directions, nullOrders, next));
    }
  }

  static Row groupBy(Operator<?> operator, Row input, Chain chain) throws NotUnderstood {
    GroupByDesc groupBy = (GroupByDesc) operator.getConf();
    if (groupBy.getMode() != GroupByDesc.Mode.HASH || groupBy.getBucketGroup()) {
      throw new NotUnderstood("a GROUP BY that relies on sorted rows");
    }
    List<Expr> keys = input.expressions().translate(HiveVersions.keys(groupBy));
    List<Column> keyColumns =
        keys.stream().map(key -> new Column(key.toString(), key.type)).collect(Collectors.toList());
    List<String> names = HiveVersions.outputNames(groupBy);
    Row output = new Row();
    for (int i = 0; i < keys.size() - (groupBy.pruneGroupingSetId() ? 1 : 0); i++) {
      output.add(names.get(i), keyColumns.get(i), null);
    }
    Aggregates aggregates = new Aggregates(input.expressions());
    for (AggregationDesc aggregate : HiveVersions.aggregates(groupBy)) {
      String name = names.get(output.names.size());
      if (aggregate.getDistinct()) {
        // Its arguments are among the keys, and the reducer starts again from those.
        requireUnused(name, operator);
        output.add(name, new Literal(DataType.of(Kind.VOID), null), null);
      } else {
        output.add(name, aggregates.add(aggregate, HiveVersions.parameters(aggregate)), null);
      }
    }
    List<List<Expr>> keySets = new ArrayList<>();
    if (groupBy.isGroupingSetsPresent()) {
      groupBy.getListGroupingSets().forEach(set -> keySets.add(keysOfSet(set, keys, groupBy)));
    } else {
      keySets.add(keys);
    }
    List<Expr> summary =
        !GroupByOperator.shouldEmitSummaryRow(groupBy)
            ? null
            : keys.isEmpty()
                ? keys
                : keysOfSet((1L << groupBy.getGroupingSetPosition()) - 1, keys, groupBy);
    if (summary != null && !summary.stream().allMatch(Literal.class::isInstance)) {
      throw new NotUnderstood("the total of grouping sets with DISTINCT");
    }
    chain.add(next -> new GroupBy(keySets, keyColumns, aggregates.all(), summary, false, next));
    return output;
  }

  /** A set has a bit for each key that it leaves out, with the last key lowest. */
  private static List<Expr> keysOfSet(long set, List<Expr> keys, GroupByDesc groupBy) {
    int position = groupBy.getGroupingSetPosition();
    List<Expr> own = new ArrayList<>(keys);
    for (int i = 0; i < position; i++) {
      if ((set >>> (position - 1 - i) & 1) != 0) {
        own.set(i, new Literal(keys.get(i).type, null));
      }
    }
    own.set(position, new Literal(keys.get(position).type, set));
    return own;
  }

  private static void requireUnused(String name, Operator<?> groupBy) throws NotUnderstood {
    for (Operator<?> child : groupBy.getChildOperators()) {
      if (!(child.getConf() instanceof ReduceSinkDesc)
          || expressionsOf((ReduceSinkDesc) child.getConf()).stream()
              .anyMatch(node -> node.getCols() != null && node.getCols().contains(name))) {
        throw new NotUnderstood("a partial result of DISTINCT");
      }
    }
  }

  /** What a sink sorts and partitions by. */
  static List<ExprNodeDesc> keysOf(ReduceSinkDesc sink) {
    List<ExprNodeDesc> nodes = new ArrayList<>(HiveVersions.keys(sink));
    Optional.ofNullable(HiveVersions.partitionKeys(sink)).ifPresent(nodes::addAll);
    Optional.ofNullable(sink.getBucketCols()).ifPresent(nodes::addAll);
    return nodes;
  }

  public static List<ExprNodeDesc> expressionsOf(ReduceSinkDesc sink) {
    List<ExprNodeDesc> nodes = keysOf(sink);
    nodes.addAll(HiveVersions.values(sink));
    return nodes;
  }
}
