package dev.inlay.internal.hive.analyze;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.function.NotUnderstood;
import dev.inlay.internal.compute.step.Step;
import dev.inlay.internal.hive.compat.HiveVersions;
import dev.inlay.internal.hive.compat.TopNKey;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.CommonMergeJoinOperator;
import org.apache.hadoop.hive.ql.exec.JoinOperator;
import org.apache.hadoop.hive.ql.exec.LateralViewForwardOperator;
import org.apache.hadoop.hive.ql.exec.LateralViewJoinOperator;
import org.apache.hadoop.hive.ql.exec.MapJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.apache.hadoop.hive.ql.plan.LimitDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.UDTFDesc;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.jspecify.annotations.Nullable;

/**
 * Reads the operators below a scan into steps. Where it meets one that it does not fully
 * understand, the steps end in a {@link Handoff}, and all that reaches it counts as used.
 */
final class PlanWalker {
  private final Plan.@Nullable Job job;
  private final @Nullable BaseWork stage;

  /** Whether the steps may run. Others only show what is used, and start no function of Hive's. */
  private final boolean toRun;

  PlanWalker(Plan.@Nullable Job job, @Nullable BaseWork stage, boolean toRun) {
    this.job = job;
    this.stage = stage;
    this.toRun = toRun;
  }

  /** The steps for all that follows an operator which emits the row. */
  List<Step> below(Operator<?> parent, Row row) {
    List<Step> steps = new ArrayList<>();
    if (parent.getNumChild() == 0) {
      steps.add(handoff(parent, parent, row, "", row.values));
      return steps;
    }
    for (Operator<?> child : parent.getChildOperators()) {
      steps.addAll(from(parent, child, row));
    }
    return steps;
  }

  private List<Step> from(Operator<?> parent, Operator<?> operator, Row input) {
    try {
      return read(parent, operator, input);
    } catch (NotUnderstood e) {
      return leave(parent, operator, input, "because it has " + e.getMessage());
    } catch (RuntimeException e) {
      return leave(parent, operator, input, "because reading it failed: " + e);
    }
  }

  private List<Step> read(Operator<?> parent, Operator<?> operator, Row input)
      throws NotUnderstood {
    Object conf = operator.getConf();
    Chain chain = new Chain();
    if (conf instanceof ReduceSinkDesc) {
      return shuffle(parent, operator, input);
    }
    if (operator instanceof LateralViewForwardOperator) {
      LateralViewJoinOperator join = joinOf(operator);
      return chain.endWith(below(join, lateralView(operator, join, input, chain)));
    }
    if (operator.getClass() == MapJoinOperator.class) {
      return chain.endWith(
          below(operator, MapJoin.read(parent, (MapJoinOperator) operator, input, chain)));
    }
    if (conf instanceof LimitDesc) {
      return passOn(parent, operator, input, Collections.emptyList());
    }
    TopNKey top = TopNKey.of(conf);
    if (top != null) {
      List<Expr> keys = input.expressions().translate(top.keys);
      if (top.isPartitioned) {
        return passOn(parent, operator, input, keys);
      }
      Operators.topN(top.limit, keys, top.directions, top.nullOrders, chain);
      return chain.endWith(below(operator, input));
    }
    Row output = readPlain(operator, input, chain);
    return output == null
        ? leave(parent, operator, input, "")
        : chain.endWith(below(operator, output));
  }

  /** Null for a kind of operator that is not read. */
  private @Nullable Row readPlain(Operator<?> operator, Row input, Chain chain)
      throws NotUnderstood {
    Object conf = operator.getConf();
    if (operator.getNumParent() > 1) {
      return null;
    }
    if (conf instanceof FilterDesc) {
      return Operators.filter((FilterDesc) conf, input, chain);
    }
    if (conf instanceof SelectDesc) {
      return Operators.select((SelectDesc) conf, input, chain);
    }
    if (conf instanceof UDTFDesc) {
      return Operators.tableFunction(operator, input, toRun, chain);
    }
    return conf instanceof GroupByDesc && toRun ? Operators.groupBy(operator, input, chain) : null;
  }

  private static LateralViewJoinOperator joinOf(Operator<?> forward) throws NotUnderstood {
    Operator<?> at = forward.getNumChild() == 2 ? forward.getChildOperators().get(0) : forward;
    while (!(at instanceof LateralViewJoinOperator) && at.getNumChild() == 1) {
      at = at.getChildOperators().get(0);
    }
    if (!(at instanceof LateralViewJoinOperator) || at.getNumParent() != 2) {
      throw new NotUnderstood("a LATERAL VIEW that shares its operators");
    }
    return (LateralViewJoinOperator) at;
  }

  /**
   * Hive's form of a lateral view has two branches, which become steps one after the other.
   *
   * <pre>
   * forward -+- select ------------------------+- join
   *          +- select - function - [filter] --+
   * </pre>
   */
  private Row lateralView(Operator<?> forward, LateralViewJoinOperator join, Row input, Chain chain)
      throws NotUnderstood {
    List<String> names = HiveVersions.outputNames(join.getConf());
    Row output = new Row();
    for (Operator<?> last : join.getParentOperators()) {
      Deque<Operator<?>> branch = new ArrayDeque<>();
      for (Operator<?> at = last; at != forward; at = at.getParentOperators().get(0)) {
        branch.addFirst(at);
        boolean outerColumns =
            last == join.getParentOperators().get(LateralViewJoinOperator.SELECT_TAG);
        if (at.getNumChild() != 1
            || at.getNumParent() != 1
            || at.getConf() instanceof GroupByDesc
            || (outerColumns && !(at.getConf() instanceof SelectDesc))) {
          throw new NotUnderstood("a LATERAL VIEW of an unusual form");
        }
      }
      Row row = input;
      for (Operator<?> operator : branch) {
        row = readPlain(operator, row, chain);
        if (row == null) {
          throw new NotUnderstood("the operator " + operator.getName() + " in a LATERAL VIEW");
        }
      }
      for (int i = 0; i < row.names.size(); i++) {
        output.add(
            output.names.size() < names.size() ? names.get(output.names.size()) : "", row, i);
      }
    }
    if (output.names.size() != names.size()) {
      throw new NotUnderstood("the columns of a LATERAL VIEW");
    }
    return output;
  }

  /** An operator of Hive's that emits some of its rows as they are. */
  private List<Step> passOn(Operator<?> parent, Operator<?> operator, Row row, List<Expr> needs) {
    List<Step> beyond = new PlanWalker(job, stage, false).below(operator, row);
    return Collections.singletonList(
        new Handoff(parent, operator, row.names, row.forHive(), "", needs, beyond));
  }

  private List<Step> shuffle(Operator<?> parent, Operator<?> operator, Row input)
      throws NotUnderstood {
    ReduceSinkDesc sink = (ReduceSinkDesc) operator.getConf();
    Row sent = input.usedBy(Operators.expressionsOf(sink));
    Chain chain = new Chain();
    if (!sink.isPTFReduceSink()
        && (sink.getDistinctColumnIndices() == null || sink.getDistinctColumnIndices().isEmpty())) {
      Operators.topN(
          sink.getTopN(),
          input.expressions().translate(HiveVersions.keys(sink)),
          sink.getOrder(),
          sink.getNullOrder(),
          chain);
    }
    List<Step> beyond = inReducer(operator, input);
    List<Expr> needs =
        beyond == null ? sent.values : input.expressions().arguments(Operators.keysOf(sink)).inputs;
    return chain.endWith(
        Collections.singletonList(
            new Handoff(
                parent,
                operator,
                sent.names,
                sent.forHive(),
                "",
                needs,
                beyond == null ? Collections.emptyList() : beyond)));
  }

  /**
   * What the reducer does with a sink's nested values, so that only those parts are read and sent.
   * Null if that is not known.
   */
  private @Nullable List<Step> inReducer(Operator<?> operator, Row input) {
    ReduceSinkDesc sink = (ReduceSinkDesc) operator.getConf();
    List<ExprNodeDesc> values = HiveVersions.values(sink);
    Operator<?> reducer =
        job == null || stage == null || !job.stages.contains(stage)
            ? null
            : job.reducerOf(sink, stage);
    if (reducer == null
        || values.stream().allMatch(value -> value.getTypeInfo() instanceof PrimitiveTypeInfo)) {
      return null;
    }
    try {
      Chain chain = new Chain();
      Row received = new Row();
      receive("key.", HiveVersions.keyNames(sink), HiveVersions.keys(sink), input, received, chain);
      receive("value.", HiveVersions.valueNames(sink), values, input, received, chain);
      PlanWalker later = new PlanWalker(null, null, false);
      if (reducer.getConf() instanceof SelectDesc) {
        return chain.endWith(
            later.below(
                reducer, Operators.select((SelectDesc) reducer.getConf(), received, chain)));
      }
      if (!(reducer instanceof JoinOperator || reducer instanceof CommonMergeJoinOperator)
          || sink.getTag() < 0) {
        return null;
      }
      JoinDesc join = (JoinDesc) reducer.getConf();
      byte side = (byte) sink.getTag();
      Row joined = MapJoin.outputOf(join, side, received, chain);
      List<Expr> tests = received.expressions().translate(MapJoin.filtersOf(join, side));
      if (join.getResidualFilterExprs() != null) {
        tests.addAll(joined.expressions().translate(join.getResidualFilterExprs()));
      }
      return chain.endWith(later.passOn(reducer, reducer, joined, tests));
    } catch (NotUnderstood unsure) {
      return null;
    }
  }

  private static void receive(
      String prefix,
      List<String> names,
      List<ExprNodeDesc> nodes,
      Row input,
      Row received,
      Chain chain)
      throws NotUnderstood {
    if (names.size() != nodes.size()) {
      throw new NotUnderstood("the columns of a shuffle");
    }
    for (int i = 0; i < names.size(); i++) {
      received.add(
          prefix + names.get(i),
          chain.name(names.get(i), input.expressions().translate(nodes.get(i))),
          null);
    }
  }

  /** Leaves an operator to Hive. A select or a GROUP BY hides what its expressions do not use. */
  private static List<Step> leave(
      Operator<?> parent, Operator<?> operator, Row row, String reason) {
    Object conf = operator.getConf();
    List<ExprNodeDesc> nodes = new ArrayList<>();
    if (conf instanceof GroupByDesc) {
      nodes.addAll(HiveVersions.keys((GroupByDesc) conf));
      HiveVersions.aggregates((GroupByDesc) conf)
          .forEach(aggregate -> nodes.addAll(HiveVersions.parameters(aggregate)));
    } else if (conf instanceof SelectDesc && !((SelectDesc) conf).isSelStarNoCompute()) {
      nodes.addAll(((SelectDesc) conf).getColList());
    }
    List<Expr> needs;
    try {
      needs = nodes.isEmpty() ? row.values : row.expressions().arguments(nodes).inputs;
    } catch (NotUnderstood | RuntimeException unsure) {
      needs = row.values;
    }
    return Collections.singletonList(handoff(parent, operator, row, reason, needs));
  }

  private static Step handoff(
      Operator<?> parent, Operator<?> operator, Row row, String reason, List<Expr> needs) {
    return new Handoff(
        parent, operator, row.names, row.forHive(), reason, needs, Collections.emptyList());
  }
}
