package dev.inlay.internal.hive.exec;

import dev.inlay.internal.compute.step.GroupBy;
import dev.inlay.internal.compute.step.Step;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.plan.AbstractOperatorDesc;
import org.apache.hadoop.hive.ql.plan.Explain;
import org.jspecify.annotations.Nullable;

/** The description of a {@link PipelineOperator}. It holds only bytes, text and Hive's classes. */
@Explain(
    displayName = "Inlay Pipeline",
    explainLevels = {Explain.Level.USER, Explain.Level.DEFAULT, Explain.Level.EXTENDED})
public final class PipelineDesc extends AbstractOperatorDesc {
  private static final long serialVersionUID = 1L;

  byte[] pipeline = {};

  /** For each child: the layout of the batches that it takes, or null if it takes rows. */
  ArrayList<@Nullable VectorizedRowBatchCtx> layouts = new ArrayList<>();

  /** Whether it emits the total of grouping sets even if there is nothing to read. */
  boolean mustRun;

  private LinkedHashMap<String, String> steps = new LinkedHashMap<>();
  private String onRows = "";

  /** For Kryo. */
  PipelineDesc() {}

  public PipelineDesc(Pipeline pipeline, List<@Nullable VectorizedRowBatchCtx> layouts)
      throws IOException {
    this.pipeline = pipeline.encode();
    this.layouts.addAll(layouts);
    PipelineText text = new PipelineText(pipeline.steps);
    steps.putAll(text.lines);
    onRows = String.join("; ", text.onRows);
    mustRun =
        pipeline.steps.stream()
            .flatMap(Step::steps)
            .anyMatch(step -> step instanceof GroupBy && ((GroupBy) step).hasTotalOfSets());
  }

  @Explain(
      displayName = "steps",
      explainLevels = {Explain.Level.USER, Explain.Level.DEFAULT, Explain.Level.EXTENDED})
  public Map<String, String> getSteps() {
    return steps;
  }

  @Explain(
      displayName = "on Hive's row evaluator",
      explainLevels = {Explain.Level.USER, Explain.Level.DEFAULT, Explain.Level.EXTENDED})
  public @Nullable String getOnRows() {
    return onRows.isEmpty() ? null : onRows;
  }
}
