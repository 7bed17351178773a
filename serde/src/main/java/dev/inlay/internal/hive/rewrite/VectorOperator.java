package dev.inlay.internal.hive.rewrite;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.row.Inspectors;
import dev.inlay.internal.hive.analyze.Handoff;
import dev.inlay.internal.hive.analyze.MapJoin;
import dev.inlay.internal.hive.analyze.Operators;
import dev.inlay.internal.hive.compat.HiveVersions;
import dev.inlay.type.DataType.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.HashTableDummyOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.OperatorFactory;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationContextRegion;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.VectorMapJoinCommonOperator;
import org.apache.hadoop.hive.ql.exec.vector.reducesink.VectorReduceSinkCommonOperator;
import org.apache.hadoop.hive.ql.io.orc.OrcInputFormat;
import org.apache.hadoop.hive.ql.io.orc.OrcOutputFormat;
import org.apache.hadoop.hive.ql.io.orc.OrcSerde;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.AbstractOperatorDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;
import org.jspecify.annotations.Nullable;

/**
 * The vectorized form of a map join or a shuffle that follows a pipeline. It is given only flat
 * columns and computes nothing, so none of Hive's vector expressions runs.
 *
 * <p>Hive's vectorizer makes it, in a stage of its own that reads an imagined ORC table.
 */
final class VectorOperator {
  final Operator<?> operator;

  /** The batches that it takes: the pipeline's columns, then room for its own. */
  final VectorizedRowBatchCtx layout;

  private VectorOperator(Operator<?> operator, VectorizedRowBatchCtx layout) {
    this.operator = operator;
    this.layout = layout;
  }

  /** Null if it should take rows. */
  static @Nullable VectorOperator ofSink(Handoff handoff, HiveConf conf, Transaction changes)
      throws HiveException {
    ReduceSinkDesc sink = (ReduceSinkDesc) handoff.operator.getConf();
    return handoff.operator.getNumChild() == 0
            && Operators.expressionsOf(sink).stream().allMatch(ExprNodeColumnDesc.class::isInstance)
        ? of(
            handoff.operator,
            0,
            handoff.names,
            handoff.values.inputs,
            VectorReduceSinkCommonOperator.class,
            conf,
            changes)
        : null;
  }

  /** Null if it should take rows. */
  static @Nullable VectorOperator ofJoin(
      MapJoin join, ShrinkBeforeJoin shrunk, HiveConf conf, Transaction changes)
      throws HiveException {
    MapJoinDesc description = join.operator.getConf();
    // Hive fails on decimals when such a join spills.
    boolean mayFail =
        description.isHybridHashJoin()
            && Stream.concat(shrunk.inputs.stream(), shrunk.outputs.stream())
                .anyMatch(value -> value.type.kind() == Kind.DECIMAL);
    // Its row mode takes -0.0 and NaN for other keys than its batches do.
    boolean floatingKeys = join.keys.stream().anyMatch(key -> key.type.kind().isFloating());
    return mayFail || floatingKeys || !join.filters.isEmpty() || !areFlat(shrunk.outputs)
        ? null
        : of(
            join.operator,
            description.getPosBigTable(),
            shrunk.inputNames,
            shrunk.inputs,
            VectorMapJoinCommonOperator.class,
            conf,
            changes);
  }

  private static boolean areFlat(List<? extends Expr> values) {
    return values.stream()
        .noneMatch(value -> value.type.kind().isNested() || value.type.kind() == Kind.VOID);
  }

  private static @Nullable VectorOperator of(
      Operator<?> original,
      int tag,
      List<String> names,
      List<Expr> inputs,
      Class<?> wanted,
      HiveConf conf,
      Transaction changes)
      throws HiveException {
    if (inputs.isEmpty() || !areFlat(inputs)) {
      return null;
    }
    CompilationOpContext context = original.getCompilationOpContext();
    AbstractOperatorDesc description = (AbstractOperatorDesc) original.getConf();
    Operator<?> copy = OperatorFactory.get(context, description, original.getSchema());
    TableScanOperator scan = scanOf(names, inputs, context);
    for (int i = 0; i < original.getNumParent(); i++) {
      Operator<?> parent = i == tag ? scan : new HashTableDummyOperator(context);
      parent.getChildOperators().add(copy);
      copy.getParentOperators().add(parent);
    }
    MapWork stage = stageOf(scan, names, inputs);
    changes.onRollBack(() -> description.setVectorDesc(null));
    HiveConf settings = new HiveConf(conf);
    settings.set("hive.vectorized.input.format.supports.enabled", "none");
    HiveStages.vectorize(stage, true, settings);
    Operator<?> vectorized = scan.getChildOperators().get(0);
    if (stage.getVectorMode() && wanted.isInstance(vectorized)) {
      return new VectorOperator(vectorized, stage.getVectorizedRowBatchCtx());
    }
    description.setVectorDesc(null);
    return null;
  }

  private static TableScanOperator scanOf(
      List<String> names, List<Expr> inputs, CompilationOpContext context) {
    TableScanOperator scan =
        (TableScanOperator)
            OperatorFactory.get(
                context, new TableScanDesc(null), ShrinkBeforeJoin.schemaOf(names, inputs));
    scan.setNeededColumns(new ArrayList<>(names));
    return scan;
  }

  private static MapWork stageOf(TableScanOperator scan, List<String> names, List<Expr> inputs)
      throws HiveException {
    Properties table = new Properties();
    table.setProperty("name", "pipeline");
    table.setProperty("serialization.lib", OrcSerde.class.getName());
    table.setProperty("columns", String.join(",", names));
    table.setProperty(
        "columns.types",
        inputs.stream()
            .map(input -> Inspectors.hiveName(input.type))
            .collect(Collectors.joining(":")));
    MapWork stage = new MapWork("pipeline");
    Path nowhere = new Path("/pipeline");
    HiveVersions.aliasToOperator(stage).put("pipeline", scan);
    stage.addPathToAlias(nowhere, "pipeline");
    stage.addPathToPartitionInfo(
        nowhere,
        new PartitionDesc(new TableDesc(OrcInputFormat.class, OrcOutputFormat.class, table), null));
    return stage;
  }

  /** Where one of a join's outputs is in the batches that it emits. */
  int placeOfOutput(int output) {
    return ((VectorizationContextRegion) operator)
        .getOutputVectorizationContext()
        .getProjectedColumns()
        .get(output);
  }
}
