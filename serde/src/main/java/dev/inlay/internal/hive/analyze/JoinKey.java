package dev.inlay.internal.hive.analyze;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.hive.compat.HiveVersions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.CommonMergeJoinOperator;
import org.apache.hadoop.hive.ql.exec.LateralViewForwardOperator;
import org.apache.hadoop.hive.ql.exec.LateralViewJoinOperator;
import org.apache.hadoop.hive.ql.exec.MapJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDescUtils;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.JoinCondDesc;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.UnionWork;
import org.jspecify.annotations.Nullable;

/** A key of an inner join on Tez, which a scan's rows must share with a smaller side to count. */
public final class JoinKey {
  /** The key, over the scan's own columns. */
  public final ExprNodeDesc ofScan;

  /** The stage of the smaller side, the sink by which that reaches the join, and the key there. */
  public final BaseWork source;

  public final ReduceSinkOperator sink;
  public final ExprNodeDesc ofSource;

  private JoinKey(
      ExprNodeDesc ofScan, BaseWork source, ReduceSinkOperator sink, ExprNodeDesc ofSource) {
    this.ofScan = ofScan;
    this.source = source;
    this.sink = sink;
    this.ofSource = ofSource;
  }

  /** The keys of the joins that all of a scan's rows go to, each row on its own. */
  public static List<JoinKey> allOf(ScanSite site) {
    Walk walk = new Walk(requireNonNull(site.job), requireNonNull(site.stage));
    for (ColumnInfo column : HiveVersions.columns(site.scan.getSchema())) {
      walk.row.put(column.getInternalName(), new ExprNodeColumnDesc(column));
    }
    Operator<?> at = site.scan;
    while (at != null && at.getNumChild() == 1) {
      at = walk.pass(at.getChildOperators().get(0), at);
    }
    return walk.keys;
  }

  /** Follows a scan's columns down its stage. */
  private static final class Walk {
    final Plan.Job job;
    final BaseWork stage;
    final List<JoinKey> keys = new ArrayList<>();

    /** Those columns of the current operator's output that the scan alone decides. */
    Map<String, ExprNodeDesc> row = new HashMap<>();

    Walk(Plan.Job job, BaseWork stage) {
      this.job = job;
      this.stage = stage;
    }

    /** The operator after which the walk goes on, or null. */
    @Nullable Operator<?> pass(Operator<?> operator, Operator<?> parent) {
      Object conf = operator.getConf();
      if (operator.getClass() == MapJoinOperator.class) {
        return passMapJoin((MapJoinOperator) operator, parent);
      } else if (operator.getNumParent() != 1) {
        return null;
      } else if (conf instanceof FilterDesc) {
        return operator;
      } else if (conf instanceof SelectDesc) {
        SelectDesc select = (SelectDesc) conf;
        if (!select.isSelStarNoCompute()) {
          project(select.getColList(), select.getOutputColumnNames());
        }
        return operator;
      } else if (operator instanceof LateralViewForwardOperator) {
        return passLateralView(operator);
      } else if (conf instanceof ReduceSinkDesc) {
        readShuffleJoin((ReduceSinkOperator) operator);
      }
      return null;
    }

    private @Nullable Operator<?> passLateralView(Operator<?> forward) {
      Operator<?> outer = forward.getChildOperators().get(LateralViewJoinOperator.SELECT_TAG);
      Operator<?> function = forward.getChildOperators().get(forward.getNumChild() - 1);
      if (forward.getNumChild() != 2
          || !(outer.getConf() instanceof SelectDesc)
          || ((SelectDesc) outer.getConf()).isSelStarNoCompute()
          || outer.getNumChild() != 1
          || !(outer.getChildOperators().get(0) instanceof LateralViewJoinOperator)) {
        return null;
      }
      LateralViewJoinOperator join = (LateralViewJoinOperator) outer.getChildOperators().get(0);
      while (!function.equals(join) && function.getNumChild() == 1) {
        function = function.getChildOperators().get(0);
      }
      project(
          ((SelectDesc) outer.getConf()).getColList(), HiveVersions.outputNames(join.getConf()));
      return function.equals(join) ? join : null;
    }

    private @Nullable Operator<?> passMapJoin(MapJoinOperator operator, Operator<?> parent) {
      MapJoinDesc join = operator.getConf();
      if (!MapJoin.takesRowByRow(parent, operator)) {
        return null;
      }
      byte big = (byte) join.getPosBigTable();
      for (String side : join.getParentToInput().values()) {
        add(join, requireNonNull(join.getKeys().get(big)), side, stage.getName(), Long.MAX_VALUE);
      }
      List<String> names = join.getOutputColumnNames();
      if (MapJoin.firstOutputOf(join, null) != names.size()) {
        return null;
      }
      project(
          MapJoin.valuesOf(join, big),
          names.subList(MapJoin.firstOutputOf(join, big), names.size()));
      return operator;
    }

    private void readShuffleJoin(ReduceSinkOperator sink) {
      ReduceWork reducer = job.reducingStageOf(sink.getConf(), stage);
      if (reducer != null && reducer.getReducer() instanceof CommonMergeJoinOperator) {
        JoinDesc join = (JoinDesc) reducer.getReducer().getConf();
        for (String side : reducer.getTagToInput().values()) {
          add(join, HiveVersions.keys(sink.getConf()), side, reducer.getName(), rowsOf(sink) / 2);
        }
      }
    }

    private static long rowsOf(Operator<?> operator) {
      return operator.getStatistics() == null ? 0 : operator.getStatistics().getNumRows();
    }

    /** Adds the keys that are shared with a side, if it is one stage with fewer than some rows. */
    private void add(
        JoinDesc join, List<ExprNodeDesc> own, String side, String joiningStage, long rows) {
      BaseWork source =
          job.stages.stream()
              .filter(each -> each.getName().equals(side) && !each.equals(stage))
              .findAny()
              .orElse(null);
      // A part of a UNION has only some of the keys, and reaches the join through the whole.
      if (source == null
          || source instanceof UnionWork
          || job.consumersOf(source).stream().noneMatch(next -> next.getName().equals(joiningStage))
          || !keepsOnlyMatches(join)) {
        return;
      }
      List<ReduceSinkOperator> sinks =
          Plan.operatorsOf(source).stream()
              .filter(ReduceSinkOperator.class::isInstance)
              .map(ReduceSinkOperator.class::cast)
              .filter(sink -> joiningStage.equals(sink.getConf().getOutputName()))
              .collect(Collectors.toList());
      if (sinks.size() != 1 || rowsOf(sinks.get(0)) >= rows) {
        return;
      }
      List<ExprNodeDesc> others = HiveVersions.keys(sinks.get(0).getConf());
      for (int i = 0; i < own.size() && own.size() == others.size(); i++) {
        ExprNodeDesc key = overScan(own.get(i));
        boolean matchesNull = join.getNullSafes() != null && join.getNullSafes()[i];
        if (key != null && !matchesNull && ExprNodeDescUtils.isDeterministic(others.get(i))) {
          keys.add(new JoinKey(key, source, sinks.get(0), others.get(i)));
        }
      }
    }

    private static boolean keepsOnlyMatches(JoinDesc join) {
      return Arrays.stream(join.getConds())
          .map(JoinCondDesc::getType)
          .allMatch(type -> type == JoinDesc.INNER_JOIN || type == JoinDesc.LEFT_SEMI_JOIN);
    }

    private void project(List<ExprNodeDesc> values, List<String> names) {
      Map<String, ExprNodeDesc> output = new HashMap<>();
      for (int i = 0; i < values.size(); i++) {
        ExprNodeDesc value = overScan(values.get(i));
        if (value != null) {
          output.put(names.get(i), value);
        }
      }
      row = output;
    }

    private @Nullable ExprNodeDesc overScan(ExprNodeDesc value) {
      if (value instanceof ExprNodeColumnDesc) {
        return row.get(((ExprNodeColumnDesc) value).getColumn());
      } else if (value instanceof ExprNodeConstantDesc) {
        return value;
      } else if (!(value instanceof ExprNodeGenericFuncDesc)
          || !ExprNodeDescUtils.isDeterministic(value)) {
        return null;
      }
      List<ExprNodeDesc> arguments = new ArrayList<>();
      for (ExprNodeDesc child : value.getChildren()) {
        ExprNodeDesc argument = overScan(child);
        if (argument == null) {
          return null;
        }
        arguments.add(argument);
      }
      ExprNodeGenericFuncDesc call = (ExprNodeGenericFuncDesc) value.clone();
      call.setChildren(arguments);
      return call;
    }
  }
}
