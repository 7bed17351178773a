package dev.inlay.internal.hive.analyze;

import dev.inlay.internal.compute.expr.Column;
import dev.inlay.internal.compute.function.NotUnderstood;
import dev.inlay.internal.compute.row.Inspectors;
import dev.inlay.internal.compute.step.Step;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.MapJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.SelectOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.JoinCondDesc;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/** Makes map joins as the analysis finds them. */
public final class Joins {
  private Joins() {}

  /** An inner join on one key, whose small side comes first and gives one bigint, named small. */
  public static MapJoin on(Column key, Function<Column, Step> next) throws NotUnderstood {
    ExprNodeDesc big = new ExprNodeColumnDesc(Inspectors.typeInfoOf(key.type), "key", "", false);
    ExprNodeDesc small = new ExprNodeColumnDesc(TypeInfoFactory.longTypeInfo, "small", "", false);
    MapJoinDesc description = new MapJoinDesc();
    description.setPosBigTable(1);
    description.setTagOrder(new Byte[] {0, 1});
    description.setConds(new JoinCondDesc[] {new JoinCondDesc(0, 1, JoinDesc.INNER_JOIN)});
    description.setKeys(Map.of((byte) 0, List.of(small), (byte) 1, List.of(big)));
    description.setExprs(Map.of((byte) 0, List.of(small), (byte) 1, List.of(big)));
    description.setFilters(Map.of());
    description.setRetainList(Map.of((byte) 0, List.of(0), (byte) 1, List.of(0)));
    description.setOutputColumnNames(List.of("small", "key"));

    CompilationOpContext context = new CompilationOpContext();
    Operator<?> parent = new SelectOperator(context);
    MapJoinOperator operator = new MapJoinOperator(context);
    operator.setConf(description);
    operator.setParentOperators(Arrays.asList(null, parent));
    Row input = new Row();
    input.add("key", key, null);
    Chain chain = new Chain();
    Row output = MapJoin.read(parent, operator, input, chain);
    return (MapJoin) chain.endWith(List.of(next.apply((Column) output.values.get(0)))).get(0);
  }
}
