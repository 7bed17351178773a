package dev.inlay.internal.hive.rewrite;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.compute.function.NotUnderstood;
import dev.inlay.internal.compute.step.GroupBy;
import dev.inlay.internal.compute.step.Step;
import dev.inlay.internal.hive.analyze.Plan;
import dev.inlay.internal.hive.analyze.ScanAnalysis;
import dev.inlay.internal.hive.analyze.ScanSite;
import dev.inlay.internal.hive.scan.ScanDescription;
import dev.inlay.internal.hive.table.TableDefinition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.parse.HiveSemanticAnalyzerHookContext;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.plan.CommonMergeJoinDesc;
import org.apache.hadoop.hive.ql.plan.DummyStoreDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.SMBJoinDesc;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;
import org.jspecify.annotations.Nullable;

/**
 * Describes each scan of an Inlay table, and puts a pipeline after it where it can.
 *
 * <p>Hive's vectorizer is off while such a statement is analysed, so the plan arrives in row mode.
 * Afterwards {@link HiveStages} gives the vectorizer the stages that are safe with it.
 */
public final class PlanRewriter {
  private static final String PIPELINE = "inlay.pipeline";
  private static final String VECTORIZE = "hive.vectorized.execution.enabled";

  private final HiveConf conf;
  private final boolean guarded;

  private PlanRewriter(HiveConf conf, boolean guarded) {
    this.conf = conf;
    this.guarded = guarded;
  }

  public static void beforeAnalysis(StatementTables tables, Configuration statement) {
    if (tables.readsInlay()) {
      StatementSettings.override(statement, VECTORIZE, false);
    }
  }

  /**
   * Rewrites the plan, and puts back the settings that the hook has changed for the analysis.
   *
   * @param guarded whether the partition guard will check the statement before it runs
   */
  public static void afterAnalysis(
      HiveSemanticAnalyzerHookContext context, List<Task<?>> roots, boolean guarded)
      throws SemanticException {
    HiveConf conf = (HiveConf) context.getConf();
    boolean heldBack = StatementSettings.isOverridden(conf, VECTORIZE);
    StatementSettings.restore(conf);
    // EXECUTE copies a prepared plan, and binds its parameters in Hive's own operators.
    if (String.valueOf(context.getHiveOperation()).equals("PREPARE")) {
      return;
    }
    Plan plan = new Plan(roots, null);
    Map<Object, List<ScanSite>> stages = new LinkedHashMap<>();
    for (ScanSite site : plan.scans()) {
      if (site.touchesInlay()) {
        stages
            .computeIfAbsent(site.stage == null ? site : site.stage, stage -> new ArrayList<>())
            .add(site);
      }
    }
    if (!stages.isEmpty()) {
      OptimizerRepairs.dropNestedTopKeys(plan);
      plan.scans().forEach(site -> JoinPruning.apply(site, conf));
    }
    PlanRewriter rewriter = new PlanRewriter(conf, guarded);
    for (List<ScanSite> sites : stages.values()) {
      rewriter.rewrite(sites);
    }
    if (heldBack) {
      HiveStages.vectorize(plan, conf);
    }
  }

  /**
   * Takes the Inlay scans of one stage. On MR they may share a read, so all get batches or none.
   */
  private void rewrite(List<ScanSite> sites) throws SemanticException {
    String obstacle = null;
    for (ScanSite site : sites) {
      obstacle = obstacle == null ? obstacleFor(site) : obstacle;
    }
    try {
      obstacle = obstacle == null ? givePipelines(sites) : obstacle;
      if (obstacle != null) {
        leaveToHive(sites, obstacle);
      }
    } catch (IOException e) {
      throw new SemanticException(e.getMessage(), e);
    }
  }

  /** Returns why that failed, or null. */
  private @Nullable String givePipelines(List<ScanSite> sites) throws IOException {
    List<ScanAnalysis> analyses = new ArrayList<>();
    List<ScanDescription> descriptions = new ArrayList<>();
    for (ScanSite site : sites) {
      ScanAnalysis analysis = new ScanAnalysis(site, true);
      analyses.add(analysis);
      descriptions.add(describe(analysis).with(ScanDescription.Trait.BATCHES));
    }
    String obstacle = install(analyses);
    for (int i = 0; obstacle == null && i < sites.size(); i++) {
      descriptions.get(i).attachTo(sites.get(i));
    }
    return obstacle;
  }

  /** Hive's operators touch parts that a pipeline does not, so they need their own analysis. */
  private void leaveToHive(List<ScanSite> sites, String obstacle) throws IOException {
    for (ScanSite site : sites) {
      describe(new ScanAnalysis(site, false)).attachTo(site);
      if (site.fetch == null) {
        explain(site.scan.getConf(), obstacle);
      }
    }
  }

  private ScanDescription describe(ScanAnalysis analysis) throws IOException {
    ScanDescription scan = ScanDescription.of(analysis);
    return guarded && analysis.site.isInlay() ? scan.with(ScanDescription.Trait.GUARDED) : scan;
  }

  /** Why a scan cannot have a pipeline, or null. */
  private @Nullable String obstacleFor(ScanSite site) throws SemanticException {
    TableScanDesc scan = site.scan.getConf();
    MapWork stage = site.stage;
    if (stage == null) {
      return "Hive fetches its rows";
    }
    if (!isOn()) {
      return PIPELINE + " is false";
    }
    if (!conf.getBoolean(VECTORIZE, true)
        || conf.getTrimmedStringCollection("hive.vectorized.input.format.excludes")
            .contains(TableDefinition.INPUT_FORMAT)) {
      return "vectorization is turned off";
    }
    if (!site.isWhollyInlay()) {
      return "the table or some of its partitions have another format";
    }
    if (scan.getRowLimit() >= 0
        || scan.isGatherStats()
        || scan.getRuntimeStatsTmpDir() != null
        || (scan.getStatistics() != null && scan.getStatistics().getRunTimeNumRows() >= 0)) {
      return "Hive counts this scan's rows";
    }
    if (stage.isUseBucketizedHiveInputFormat()
        || Plan.operatorsOf(stage).stream().anyMatch(PlanRewriter::followsBuckets)) {
      return "the stage relies on the buckets or the order of its rows";
    }
    return stage.getVectorMode() || !requireNonNull(site.job).stages.contains(stage)
        ? "Hive drives this stage in another way"
        : null;
  }

  private static boolean followsBuckets(Operator<?> operator) {
    Object conf = operator.getConf();
    return conf instanceof SMBJoinDesc
        || conf instanceof CommonMergeJoinDesc
        || conf instanceof DummyStoreDesc
        || (conf instanceof MapJoinDesc
            && ((MapJoinDesc) conf).getBigTableBucketNumMapping() != null
            && !((MapJoinDesc) conf).getBigTableBucketNumMapping().isEmpty());
  }

  private boolean isOn() throws SemanticException {
    String value = conf.getTrimmed(PIPELINE, "");
    if (!value.matches("(?i)true|false|")) {
      throw new SemanticException(PIPELINE + " is '" + value + "'. Set it to true or false.");
    }
    return !value.equalsIgnoreCase("false");
  }

  /** Installs every pipeline, or else none and returns why. */
  private @Nullable String install(List<ScanAnalysis> analyses) {
    Transaction changes = new Transaction();
    try {
      List<List<Step>> steps = new ArrayList<>();
      for (ScanAnalysis analysis : analyses) {
        steps.add(AggregateBeforeJoin.apply(ExplodeBeforeJoin.apply(analysis.steps)));
      }
      int groupings =
          (int)
              steps.stream()
                  .flatMap(List::stream)
                  .flatMap(Step::steps)
                  .filter(GroupBy.class::isInstance)
                  .count();
      for (int i = 0; i < analyses.size(); i++) {
        new PipelineBuilder(analyses.get(i), groupings, conf, changes).build(steps.get(i));
      }
      return null;
    } catch (NotUnderstood e) {
      changes.rollBack();
      return "the stage has " + e.getMessage();
    } catch (IOException | HiveException | RuntimeException | LinkageError | StackOverflowError e) {
      changes.rollBack();
      return "the rewrite failed: " + e;
    }
  }

  /** EXPLAIN shows a scan's properties. */
  private static void explain(TableScanDesc scan, String obstacle) {
    Map<String, String> properties = new LinkedHashMap<>();
    Optional.ofNullable(scan.getOpProps()).ifPresent(properties::putAll);
    properties.put(PIPELINE, "off, because " + obstacle);
    scan.setOpProps(properties);
  }
}
