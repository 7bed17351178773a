package dev.inlay.internal.hive.exec;

import dev.inlay.internal.compute.expr.Column;
import dev.inlay.internal.compute.expr.Kernel;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.compute.row.ObjectWriter;
import dev.inlay.internal.compute.step.RowBuffer;
import dev.inlay.internal.compute.step.Stage;
import dev.inlay.internal.compute.store.Results;
import dev.inlay.internal.compute.store.Store;
import dev.inlay.internal.hive.scan.ScanBatch;
import dev.inlay.internal.vector.Positions;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.jspecify.annotations.Nullable;

/** Shows what Hive gives the pipeline's operator as the columns of its first scope. */
abstract class Source {
  final Scope scope;

  private Source(Scope scope) {
    this.scope = scope;
  }

  static Source of(Pipeline pipeline, StructObjectInspector inspector, Scope scope) {
    switch (pipeline.input) {
      case SCAN:
        return new OfScan(pipeline, inspector, scope);
      case JOINED_BATCHES:
        return new OfBatches(pipeline, scope);
      default:
        return new OfRows(pipeline, inspector, scope);
    }
  }

  abstract void take(Object input, Stage first) throws HiveException;

  /** Passes on any rows that it has held back. */
  void flush(Stage first) throws HiveException {}

  final void push(int rows, Stage first) throws HiveException {
    if (rows > 0) {
      scope.start(rows);
      first.push();
    }
  }

  private static final class OfScan extends Source {
    private ColumnVector[] vectors = {};
    private @Nullable Object row;

    OfScan(Pipeline pipeline, StructObjectInspector inspector, Scope scope) {
      super(scope);
      for (int i = 0; i < pipeline.columns.size(); i++) {
        int position = pipeline.positions.get(i);
        View view = new View();
        RepeatedValue pathField = new RepeatedValue(pipeline.columns.get(i).type);
        scope.define(
            pipeline.columns.get(i),
            () ->
                vectors[position].isRepeating
                    ? pathField.of(vectors[position], scope.size())
                    : view.of(vectors[position], scope.size()));
      }
      for (Column column : pipeline.addedColumns) {
        StructField field = inspector.getStructFieldRef(column.name());
        Store value = Store.lasting(column.type);
        ObjectWriter writer = new ObjectWriter(field.getFieldObjectInspector(), value);
        RepeatedValue repeated = new RepeatedValue(column.type);
        scope.define(
            column,
            () -> {
              value.reset(1);
              writer.write(0, inspector.getStructFieldData(row, field));
              return repeated.of(value.vector(), scope.size());
            });
      }
    }

    @Override
    void take(Object input, Stage first) throws HiveException {
      row = input;
      // Hive puts partition values and virtual columns in an array after the table's own row.
      VectorizedRowBatch batch =
          ((ScanBatch) (input instanceof Object[] ? ((Object[]) input)[0] : input)).batch;
      vectors = batch.cols;
      push(batch.size, first);
    }
  }

  private static final class OfBatches extends Source {
    private VectorizedRowBatch batch = new VectorizedRowBatch(0);

    OfBatches(Pipeline pipeline, Scope scope) {
      super(scope);
      for (int i = 0; i < pipeline.columns.size(); i++) {
        int position = pipeline.positions.get(i);
        DataType type = pipeline.columns.get(i).type;
        View view = new View();
        Kernel chosen =
            () ->
                view.ofColumn(
                    batch.cols[position], batch.selectedInUse ? batch.selected : null, batch.size);
        scope.define(
            pipeline.columns.get(i),
            type.kind() == Kind.DECIMAL && Results.holdsLongs(type)
                ? asLongs(type, chosen)
                : chosen);
      }
    }

    /** Hive is never given DECIMAL_64, and kernels expect it. */
    private static Kernel asLongs(DataType type, Kernel decimals) {
      Store longs = Store.lasting(type);
      View out = new View();
      return () -> {
        View values = decimals.evaluate();
        longs.reset(values.size);
        longs.scatter(values, Positions.inOrder(values.size));
        return out.of(longs.vector(), values.size);
      };
    }

    @Override
    void take(Object input, Stage first) throws HiveException {
      batch = (VectorizedRowBatch) input;
      push(batch.size, first);
    }
  }

  private static final class OfRows extends Source {
    private final RowBuffer rows;

    OfRows(Pipeline pipeline, StructObjectInspector inspector, Scope scope) {
      super(scope);
      List<? extends StructField> fields = inspector.getAllStructFieldRefs();
      rows =
          new RowBuffer(
              inspector,
              pipeline.positions.stream().map(fields::get).collect(Collectors.toList()),
              pipeline.columns,
              scope);
    }

    @Override
    void take(Object input, Stage first) throws HiveException {
      if (rows.add(input)) {
        flush(first);
      }
    }

    @Override
    void flush(Stage first) throws HiveException {
      push(rows.size(), first);
      rows.clear();
    }
  }
}
