package dev.inlay.internal.hive.exec;

import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.compute.step.Exit;
import dev.inlay.internal.compute.step.Host;
import dev.inlay.internal.compute.step.Stage;
import dev.inlay.internal.compute.step.Step;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.Collector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.jspecify.annotations.Nullable;

/**
 * Runs a pipeline in a task. Its operator may come from another class loader, and so knows it only
 * as a collector of input, which null ends, and a supplier of the children's inspectors.
 */
public final class PipelineRunner implements Collector, Supplier<List<ObjectInspector>>, Host {
  /** Arrays of groups must stay far below Java's limit on their length. */
  private static final long MAX_MEMORY = 2L << 30;

  private final Operator<?> operator;
  private final List<@Nullable VectorizedRowBatchCtx> layouts;
  private final ObjectInspector[] inspectors;
  private final long memoryForGroups;
  private final Source source;
  private final Stage first;

  public PipelineRunner(
      byte[] encoded,
      List<@Nullable VectorizedRowBatchCtx> layouts,
      Operator<?> operator,
      Configuration job)
      throws HiveException, IOException, ClassNotFoundException {
    Pipeline pipeline = Pipeline.decode(encoded);
    this.operator = operator;
    this.layouts = layouts;
    inspectors = new ObjectInspector[layouts.size()];
    long heap = Runtime.getRuntime().maxMemory();
    long granted = operator.getConf().getMaxMemoryAvailable();
    double share = job.getFloat("hive.map.aggr.hash.percentmemory", 0.5f);
    memoryForGroups =
        Math.min(
                MAX_MEMORY,
                (long) (share * (double) (granted > 0 ? Math.min(granted, heap) : heap)))
            / Math.max(1, pipeline.groupings);
    Scope scope = Scope.root(job);
    source =
        Source.of(pipeline, (StructObjectInspector) operator.getInputObjInspectors()[0], scope);
    first = Step.start(pipeline.steps, scope, this);
  }

  @Override
  public void collect(@Nullable Object input) throws HiveException {
    if (input != null) {
      source.take(input, first);
    } else {
      source.flush(first);
      first.finish();
    }
  }

  @Override
  public List<ObjectInspector> get() {
    return Arrays.asList(inspectors);
  }

  @Override
  public Stage open(Exit exit, Scope scope) throws HiveException {
    Operator<?> child = operator.getChildOperators().get(exit.number);
    VectorizedRowBatchCtx layout = layouts.get(exit.number);
    Sink sink =
        layout == null
            ? new Sink.OfRows(exit, scope, operator, child)
            : new Sink.OfBatches(exit, scope, operator, child, layout.createVectorizedRowBatch());
    inspectors[exit.number] =
        ObjectInspectorFactory.getStandardStructObjectInspector(exit.names, sink.inspectors());
    return sink;
  }

  @Override
  public long memoryForGroups() {
    return memoryForGroups;
  }

  @Override
  public boolean isDone() {
    for (Operator<?> child : operator.getChildOperators()) {
      if (!child.getDone()) {
        return false;
      }
    }
    return true;
  }
}
