package dev.inlay.internal.hive.exec;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Kernel;
import dev.inlay.internal.compute.expr.RowArguments;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.compute.row.Inspectors;
import dev.inlay.internal.compute.step.Exit;
import dev.inlay.internal.compute.step.Stage;
import dev.inlay.internal.compute.store.Store;
import dev.inlay.internal.vector.Positions;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;

/** Hands the rows at an exit of the pipeline to one of Hive's operators. */
abstract class Sink implements Stage {
  final Scope scope;
  final Operator<?> child;
  final int tag;

  private Sink(Scope scope, Operator<?> parent, Operator<?> child) {
    this.scope = scope;
    this.child = child;
    tag = child.getParentOperators().indexOf(parent);
  }

  /** The inspector of each column. */
  abstract List<ObjectInspector> inspectors();

  @Override
  public void finish() {}

  /** Rows are cursors into the pipeline's vectors. */
  static final class OfRows extends Sink {
    private final RowArguments.Rows rows;

    OfRows(Exit exit, Scope scope, Operator<?> parent, Operator<?> child) throws HiveException {
      super(scope, parent, child);
      rows = exit.values.start(scope);
    }

    @Override
    List<ObjectInspector> inspectors() {
      return Arrays.asList(rows.inspectors());
    }

    @Override
    public void push() throws HiveException {
      if (!child.getDone()) {
        rows.load();
      }
      for (int row = 0; row < scope.size() && !child.getDone(); row++) {
        child.process(rows.at(row), tag);
      }
    }
  }

  /** Batches have flat columns only, and are Hive's own to change. */
  static final class OfBatches extends Sink {
    private final List<DataType> types;
    private final Kernel[] kernels;
    private final VectorizedRowBatch batch;
    private final Store[] columns;
    private final View part = new View();
    private final int[] positions = new int[VectorizedRowBatch.DEFAULT_SIZE];

    OfBatches(
        Exit exit, Scope scope, Operator<?> parent, Operator<?> child, VectorizedRowBatch batch)
        throws HiveException {
      super(scope, parent, child);
      this.batch = batch;
      types = Expr.typesOf(exit.values.inputs);
      kernels = scope.kernels(exit.values.inputs);
      columns = new Store[kernels.length];
      Arrays.setAll(columns, i -> Store.borrowing(types.get(i), batch.cols[i]));
    }

    @Override
    List<ObjectInspector> inspectors() {
      return types.stream().map(Inspectors::of).collect(Collectors.toList());
    }

    @Override
    public void push() throws HiveException {
      for (int first = 0; first < scope.size() && !child.getDone(); first += positions.length) {
        int count = Math.min(positions.length, scope.size() - first);
        for (int i = 0; first > 0 && i < count; i++) {
          positions[i] = first + i;
        }
        batch.reset();
        for (int i = 0; i < kernels.length; i++) {
          columns[i].scatter(
              part.pick(kernels[i].evaluate(), first == 0 ? null : positions, null, count),
              Positions.inOrder(count));
        }
        batch.size = count;
        child.process(batch, tag);
      }
    }
  }
}
