package dev.inlay.internal.compute.step;

import dev.inlay.internal.compute.expr.Column;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.compute.row.ObjectWriter;
import dev.inlay.internal.compute.store.Store;
import dev.inlay.internal.vector.View;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.jspecify.annotations.Nullable;

/** Gathers Hive's rows into the columns of a batch. */
public final class RowBuffer {
  public static final int CAPACITY = VectorizedRowBatch.DEFAULT_SIZE;
  private static final long MAX_BYTES = 16 << 20;

  private final StructObjectInspector inspector;
  private final StructField[] fields;
  private final Store[] stores;
  private final ObjectWriter[] writers;
  private int size;

  /** Defines a column of the scope for each of the fields. */
  public RowBuffer(
      StructObjectInspector inspector,
      List<? extends StructField> fields,
      List<Column> columns,
      Scope scope) {
    this.inspector = inspector;
    this.fields = fields.toArray(new StructField[0]);
    stores = new Store[columns.size()];
    writers = new ObjectWriter[stores.length];
    for (int i = 0; i < stores.length; i++) {
      Store store = Store.lasting(columns.get(i).type);
      stores[i] = store;
      writers[i] = new ObjectWriter(this.fields[i].getFieldObjectInspector(), store);
      View view = new View();
      scope.define(columns.get(i), () -> view.of(store.vector(), size));
    }
    clear();
  }

  public int size() {
    return size;
  }

  /** Copies a row; null stands for a row of NULLs. Returns whether the batch is now full. */
  public boolean add(@Nullable Object row) {
    long bytes = 0;
    for (int i = 0; i < writers.length; i++) {
      writers[i].write(size, row == null ? null : inspector.getStructFieldData(row, fields[i]));
      bytes += size % 16 == 0 ? stores[i].bytes() : 0;
    }
    return ++size == CAPACITY || bytes > MAX_BYTES + 96L * CAPACITY * stores.length;
  }

  public void clear() {
    size = 0;
    for (Store store : stores) {
      store.reset(CAPACITY);
    }
  }
}
