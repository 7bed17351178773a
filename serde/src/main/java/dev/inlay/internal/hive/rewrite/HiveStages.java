package dev.inlay.internal.hive.rewrite;

import dev.inlay.internal.hive.analyze.Operators;
import dev.inlay.internal.hive.analyze.Plan;
import dev.inlay.internal.hive.analyze.ScanSite;
import dev.inlay.internal.hive.compat.HiveVersions;
import dev.inlay.internal.hive.compat.TopNKey;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.Context;
import org.apache.hadoop.hive.ql.exec.MapJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.exec.mr.MapRedTask;
import org.apache.hadoop.hive.ql.exec.tez.TezTask;
import org.apache.hadoop.hive.ql.optimizer.physical.PhysicalContext;
import org.apache.hadoop.hive.ql.optimizer.physical.Vectorizer;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.plan.FileSinkDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.LimitDesc;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.MapredWork;
import org.apache.hadoop.hive.ql.plan.PTFDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;
import org.apache.hadoop.hive.ql.plan.TezWork;
import org.apache.hadoop.hive.ql.plan.ptf.WindowTableFunctionDef;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;

/**
 * Gives Hive's vectorizer the stages that Inlay does not run. Those that no row of an Inlay table
 * reaches go to it as they would without the hook. The others go only if they are so plain that its
 * vector code cannot differ from its row mode.
 */
final class HiveStages {
  private static final Pattern PLAIN_FUNCTIONS =
      Pattern.compile(
          "GenericUDFOP(And|Or|Not|Null|NotNull|Equal|NotEqual|(EqualOr)?(Less|Greater)Than)");

  private HiveStages() {}

  static void vectorize(Plan plan, HiveConf conf) throws SemanticException {
    Set<BaseWork> reading = new HashSet<>();
    Set<BaseWork> reached = new HashSet<>();
    List<Task<?>> laterTasks = new ArrayList<>();
    for (ScanSite site : plan.scans()) {
      if (site.touchesInlay() && site.job != null && site.stage != null) {
        Plan.Job job = site.job;
        reading.add(site.stage);
        reached.addAll(
            job.stages.contains(site.stage)
                ? Plan.<BaseWork>reachable(Collections.singleton(site.stage), job::consumersOf)
                : job.stages);
        Optional.ofNullable(job.task.getChildTasks()).ifPresent(laterTasks::addAll);
      }
    }
    // The small side of a join on MR may reach any stage.
    boolean reachesAll =
        plan.scans().stream().anyMatch(site -> site.stage == null && site.touchesInlay());
    Set<Task<?>> later = Plan.withFollowers(laterTasks);
    for (Plan.Job job : plan.jobs()) {
      for (BaseWork stage : job.stages) {
        boolean getsOurRows = reachesAll || later.contains(job.task) || reached.contains(stage);
        if (!reading.contains(stage)
            && !stage.getVectorMode()
            && (stage instanceof MapWork || (job.isOnTez() && stage instanceof ReduceWork))
            && (!getsOurRows || isSafe(stage))) {
          vectorize(stage, job.isOnTez(), conf);
        }
      }
    }
  }

  /** Runs the vectorizer on a task of just this stage. */
  static void vectorize(BaseWork stage, boolean onTez, HiveConf conf) throws SemanticException {
    Task<?> task;
    if (onTez) {
      TezWork stages = new TezWork("inlay", null);
      stages.add(stage);
      TezTask tez = new TezTask();
      tez.setWork(stages);
      task = tez;
    } else {
      MapredWork stages = new MapredWork();
      stages.setMapWork((MapWork) stage);
      MapRedTask mapReduce = new MapRedTask();
      mapReduce.setWork(stages);
      task = mapReduce;
    }
    new Vectorizer()
        .resolve(
            new PhysicalContext(
                conf, null, new Context(conf), Collections.singletonList(task), null));
  }

  /** A stage that scans another format's table keeps its speed, unless it joins nested values. */
  private static boolean isSafe(BaseWork stage) {

    boolean scansTable =
        stage instanceof MapWork
            && HiveVersions.aliasToOperator((MapWork) stage).values().stream()
                .allMatch(
                    scan ->
                        scan.getConf() instanceof TableScanDesc
                            && ((TableScanDesc) scan.getConf()).getAlias() != null);
    return Plan.operatorsOf(stage).stream()
        .allMatch(
            operator ->
                scansTable
                    ? !(operator instanceof MapJoinOperator) || emitsFlat(operator)
                    : isPlain(operator));
  }

  private static boolean emitsFlat(Operator<?> operator) {
    return operator.getSchema() == null
        || HiveVersions.columns(operator.getSchema()).stream()
            .allMatch(column -> column.getType() instanceof PrimitiveTypeInfo);
  }

  private static boolean isPlain(Operator<?> operator) {
    Object conf = operator.getConf();
    if (!emitsFlat(operator)) {
      return false;
    }
    if (conf instanceof SelectDesc) {
      return ((SelectDesc) conf).isSelStarNoCompute()
          || ((SelectDesc) conf).getColList().stream().allMatch(HiveStages::isFlatColumn);
    }
    if (conf instanceof FilterDesc) {
      return isPlainTest(((FilterDesc) conf).getPredicate());
    }
    if (conf instanceof ReduceSinkDesc) {
      return Operators.expressionsOf((ReduceSinkDesc) conf).stream()
          .allMatch(HiveStages::isFlatColumn);
    }
    if (conf instanceof GroupByDesc) {
      return HiveVersions.keys((GroupByDesc) conf).stream().allMatch(HiveStages::isExactColumn)
          && HiveVersions.aggregates((GroupByDesc) conf).stream().allMatch(HiveStages::isPlain);
    }
    TopNKey top = TopNKey.of(conf);
    return top != null
        ? top.keys.stream().allMatch(HiveStages::isExactColumn)
        : conf instanceof FileSinkDesc
            || conf instanceof LimitDesc
            || operator instanceof TableScanOperator
            || (conf instanceof PTFDesc && isRanking((PTFDesc) conf));
  }

  /** Its windowed aggregates differ from row mode on NULL and NaN. */
  private static boolean isRanking(PTFDesc windows) {
    return windows.getFuncDef() instanceof WindowTableFunctionDef
        && ((WindowTableFunctionDef) windows.getFuncDef())
            .getWindowFunctions().stream()
                .allMatch(function -> function.getName().equals("row_number"));
  }

  private static boolean isPlain(AggregationDesc aggregate) {
    boolean adds = aggregate.getGenericUDAFName().matches("count|sum");
    return (adds || aggregate.getGenericUDAFName().matches("min|max"))
        && HiveVersions.parameters(aggregate).stream()
            .allMatch(adds ? HiveStages::isFlatColumn : HiveStages::isExactColumn);
  }

  private static boolean isFlatColumn(ExprNodeDesc node) {
    return node instanceof ExprNodeColumnDesc && node.getTypeInfo() instanceof PrimitiveTypeInfo;
  }

  /** Hive's two modes order NaN and -0.0 differently. */
  private static boolean isExactColumn(ExprNodeDesc node) {
    return isFlatColumn(node) && !node.getTypeString().matches("float|double");
  }

  private static boolean isPlainTest(ExprNodeDesc node) {
    return node instanceof ExprNodeGenericFuncDesc
        ? PLAIN_FUNCTIONS
                .matcher(
                    ((ExprNodeGenericFuncDesc) node).getGenericUDF().getClass().getSimpleName())
                .matches()
            && node.getChildren().stream().allMatch(HiveStages::isPlainTest)
        : (node instanceof ExprNodeColumnDesc || node instanceof ExprNodeConstantDesc)
            && node.getTypeString().matches("(tiny|small|big)?int|string");
  }
}
