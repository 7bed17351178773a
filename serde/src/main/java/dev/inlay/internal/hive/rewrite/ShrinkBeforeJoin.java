package dev.inlay.internal.hive.rewrite;

import dev.inlay.internal.compute.expr.Column;
import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.row.Inspectors;
import dev.inlay.internal.compute.step.Step;
import dev.inlay.internal.hive.analyze.MapJoin;
import dev.inlay.internal.hive.compat.HiveVersions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.RowSchema;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;

/**
 * Chooses what crosses a map join from its big side: only what later steps use, and of a nested
 * value only the parts that they take out of it. {@code parts[0].price} crosses; the list does not.
 */
final class ShrinkBeforeJoin {
  /** What the join is given: its keys, its filters, then what it carries. */
  final List<Expr> inputs = new ArrayList<>();

  final List<String> inputNames = new ArrayList<>();

  /** What it emits, in order. */
  final List<Column> outputs = new ArrayList<>();

  /** The steps after the join, over its outputs. */
  final List<Step> after;

  /** Each value that crosses, with the column that it becomes. */
  final Map<Expr, Column> carried = new LinkedHashMap<>();

  private final MapJoin join;
  private final Set<Column> later;

  ShrinkBeforeJoin(MapJoin join) {
    this.join = join;
    later = columnsFrom(join);
    after = carry(join.next);
    inputs.addAll(join.expressions());
    inputs.addAll(carried.keySet());
    inputs.forEach(input -> inputNames.add("_in" + inputNames.size()));
    outputs.addAll(join.columns());
    outputs.addAll(MapJoin.firstOutputOf(join.operator.getConf(), big()), carried.values());
  }

  /** The columns that a join or a step after it supplies. */
  static Set<Column> columnsFrom(MapJoin join) {
    Set<Column> columns = new HashSet<>();
    join.steps()
        .forEach(
            step -> {
              columns.addAll(step.columns());
              step.expressions().stream()
                  .flatMap(Expr::nodes)
                  .forEach(node -> columns.addAll(node.parameters()));
            });
    return columns;
  }

  private byte big() {
    return (byte) join.operator.getConf().getPosBigTable();
  }

  private List<Step> carry(List<Step> steps) {
    return steps.stream()
        .map(step -> step.with(this::carry, carry(step.next)))
        .collect(Collectors.toList());
  }

  private Expr carry(Expr expr) {
    boolean crosses =
        (expr instanceof Column || expr.isExtraction())
            && !expr.columns().isEmpty()
            && Collections.disjoint(expr.columns(), later);
    return crosses
        ? carried.computeIfAbsent(expr, value -> new Column(value.toString(), value.type))
        : expr.mapArguments(this::carry);
  }

  /** Tells Hive's join of its new input. The other sides stay as they are. */
  void describe(Transaction changes) {
    MapJoinDesc description = join.operator.getConf();
    List<ExprNodeDesc> columns = new ArrayList<>();
    for (int i = 0; i < inputs.size(); i++) {
      columns.add(
          new ExprNodeColumnDesc(
              Inspectors.typeInfoOf(inputs.get(i).type), inputNames.get(i), "", false));
    }
    int firstFilter = join.keys.size();
    int firstValue = firstFilter + join.filters.size();
    List<String> names = join.columns().stream().map(Column::name).collect(Collectors.toList());
    names.addAll(
        MapJoin.firstOutputOf(description, big()), inputNames.subList(firstValue, inputs.size()));
    setBigSide(
        description::setKeys, description.getKeys(), columns.subList(0, firstFilter), changes);
    setBigSide(
        description::setFilters,
        description.getFilters(),
        columns.subList(firstFilter, firstValue),
        changes);
    setBigSide(
        description::setExprs,
        description.getExprs(),
        columns.subList(firstValue, columns.size()),
        changes);
    setBigSide(
        description::setRetainList,
        description.getRetainList(),
        IntStream.range(0, carried.size()).boxed().collect(Collectors.toList()),
        changes);
    changes.set(description::setOutputColumnNames, description.getOutputColumnNames(), names);
    changes.set(join.operator::setSchema, join.operator.getSchema(), schemaOf(names, outputs));
  }

  /** The map is copied, since the small side's sink on MR shares it. */
  private <T> void setBigSide(
      Consumer<Map<Byte, List<T>>> property,
      Map<Byte, List<T>> sides,
      List<T> values,
      Transaction changes) {
    Map<Byte, List<T>> changed = new LinkedHashMap<>(sides);
    changed.put(big(), new ArrayList<>(values));
    changes.set(property, sides, changed);
  }

  static RowSchema schemaOf(List<String> names, List<? extends Expr> values) {
    List<ColumnInfo> columns = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      columns.add(
          new ColumnInfo(names.get(i), Inspectors.typeInfoOf(values.get(i).type), "", false));
    }
    return HiveVersions.schemaOf(columns);
  }
}
