package dev.inlay.internal.hive.rewrite;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.compute.expr.Column;
import dev.inlay.internal.compute.expr.RowArguments;
import dev.inlay.internal.compute.function.NotUnderstood;
import dev.inlay.internal.compute.step.Exit;
import dev.inlay.internal.compute.step.Step;
import dev.inlay.internal.hive.analyze.Handoff;
import dev.inlay.internal.hive.analyze.MapJoin;
import dev.inlay.internal.hive.analyze.ScanAnalysis;
import dev.inlay.internal.hive.exec.Pipeline;
import dev.inlay.internal.hive.exec.PipelineDesc;
import dev.inlay.internal.hive.exec.PipelineOperator;
import dev.inlay.type.DataType.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.exec.RowSchema;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.Explain;
import org.jspecify.annotations.Nullable;

/**
 * Puts operators for one scan's steps into the plan: one after the scan, and one after each join.
 */
final class PipelineBuilder {
  private final ScanAnalysis analysis;
  private final int groupings;
  private final HiveConf conf;
  private final Transaction changes;
  private final boolean onTez;

  PipelineBuilder(ScanAnalysis analysis, int groupings, HiveConf conf, Transaction changes) {
    this.analysis = analysis;
    this.groupings = groupings;
    this.conf = conf;
    this.changes = changes;
    onTez = requireNonNull(analysis.site.job).isOnTez();
  }

  void build(List<Step> steps) throws NotUnderstood, IOException, HiveException {
    for (Column column : analysis.addedColumns) {
      if (column.type.kind() == Kind.VOID) {
        throw new NotUnderstood("the column " + column.name());
      }
    }
    new Segment()
        .install(
            analysis.site.scan,
            Pipeline.Input.SCAN,
            analysis.columns,
            analysis.addedColumns,
            steps);
  }

  /** One operator: the steps up to the next joins. */
  private final class Segment {
    private final PipelineOperator operator =
        new PipelineOperator(analysis.site.scan.getCompilationOpContext());
    private final List<Operator<?>> children = new ArrayList<>();
    private final List<@Nullable VectorizedRowBatchCtx> layouts = new ArrayList<>();

    void install(
        Operator<?> parent,
        Pipeline.Input input,
        Map<Column, Integer> columns,
        List<Column> addedColumns,
        List<Step> steps)
        throws NotUnderstood, IOException, HiveException {
      Pipeline pipeline = new Pipeline(input, columns, addedColumns, withExits(steps), groupings);
      operator.setConf(new PipelineDesc(pipeline, layouts));
      operator.setSchema(new RowSchema());
      operator.setParentOperators(new ArrayList<>(Collections.singletonList(parent)));
      operator.setChildOperators(children);
      changes.setChildren(parent, Collections.singletonList(operator));
    }

    private List<Step> withExits(List<Step> steps)
        throws NotUnderstood, IOException, HiveException {
      List<Step> done = new ArrayList<>();
      for (Step step : steps) {
        if (step instanceof Handoff) {
          done.add(exitTo((Handoff) step));
        } else if (step instanceof MapJoin) {
          done.add(exitTo((MapJoin) step));
        } else {
          done.add(step.followedBy(withExits(step.next)));
        }
      }
      return done;
    }

    private Exit exitTo(Handoff handoff) throws NotUnderstood, HiveException {
      if (handoff.parent == handoff.operator) {
        throw new NotUnderstood("an operator whose rows go nowhere");
      }
      VectorOperator vectorized =
          onTez && handoff.operator instanceof ReduceSinkOperator
              ? VectorOperator.ofSink(handoff, conf, changes)
              : null;
      attach(handoff.parent, handoff.operator, vectorized);
      String reason =
          "to "
              + nameOf(handoff.operator)
              + (handoff.reason.isEmpty() ? "" : ", " + handoff.reason);
      return new Exit(
          children.size() - 1, handoff.names, handoff.values, form(vectorized) + reason);
    }

    private Exit exitTo(MapJoin join) throws NotUnderstood, IOException, HiveException {
      ShrinkBeforeJoin shrunk = new ShrinkBeforeJoin(join);
      shrunk.describe(changes);
      VectorOperator vectorized = onTez ? VectorOperator.ofJoin(join, shrunk, conf, changes) : null;
      Operator<?> joiner = attach(join.parent, join.operator, vectorized);
      int number = children.size() - 1;
      new Segment()
          .install(
              joiner,
              vectorized == null ? Pipeline.Input.JOINED_ROWS : Pipeline.Input.JOINED_BATCHES,
              places(shrunk.outputs, vectorized),
              Collections.emptyList(),
              shrunk.after);
      return new Exit(
          number,
          shrunk.inputNames,
          RowArguments.of(shrunk.inputs),
          form(vectorized) + "to " + nameOf(join.operator));
    }

    /** Makes one of Hive's operators, or its vectorized form, the next child. Returns that. */
    private Operator<?> attach(
        Operator<?> oldParent, Operator<?> child, @Nullable VectorOperator vectorized)
        throws NotUnderstood {
      if (children.contains(child)) {
        throw new NotUnderstood("two branches that meet again");
      }
      Operator<?> attached = vectorized == null ? child : vectorized.operator;
      if (vectorized == null) {
        changes.replaceParent(child, oldParent, operator);
      } else {
        attached.setParentOperators(
            Transaction.replace(child.getParentOperators(), oldParent, operator));
        for (Operator<?> other : child.getParentOperators()) {
          if (other != oldParent && other != null) {
            changes.replaceChild(other, child, attached);
          }
        }
      }
      children.add(attached);
      layouts.add(vectorized == null ? null : vectorized.layout);
      return attached;
    }
  }

  /** Where a join's outputs are in the rows or batches that it emits. */
  private static Map<Column, Integer> places(
      List<Column> outputs, @Nullable VectorOperator vectorized) {
    Map<Column, Integer> places = new LinkedHashMap<>();
    for (int i = 0; i < outputs.size(); i++) {
      places.put(outputs.get(i), vectorized == null ? i : vectorized.placeOfOutput(i));
    }
    return places;
  }

  private static String form(@Nullable VectorOperator vectorized) {
    return vectorized == null ? "as rows " : "as batches ";
  }

  private static String nameOf(Operator<?> operator) {
    Explain shown =
        operator.getConf() == null
            ? null
            : operator.getConf().getClass().getAnnotation(Explain.class);
    return "Hive's " + (shown == null ? operator.getName() : shown.displayName());
  }
}
