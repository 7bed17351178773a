package dev.inlay.internal.scan;

import dev.inlay.InlayException;
import dev.inlay.internal.parquet.ParquetFile;
import dev.inlay.internal.parquet.RowGroupReader;
import dev.inlay.internal.parquet.Workspace;
import dev.inlay.internal.schema.Binding;
import dev.inlay.internal.schema.FileField;
import dev.inlay.internal.schema.SchemaException;
import dev.inlay.internal.table.Partition;
import dev.inlay.internal.vector.Constant;
import dev.inlay.internal.vector.Vectors;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Reads some of a table's columns from one file's row groups, with the path fields filled in. */
final class ColumnsReader {
  private final ParquetFile file;
  private final Column[] columns;
  private final List<ClimbedKey> climbedKeys = new ArrayList<>();
  private final List<Binding> bindings = new ArrayList<>();
  private final RowGroupReader reader;

  /** The vectors of the columns that are in the file, then those of the climbed keys. */
  private final ColumnVector[] stored;

  ColumnsReader(
      ParquetFile file,
      FileColumns fields,
      List<Column> columns,
      Partition partition,
      Workspace workspace)
      throws InlayException {
    this.file = file;
    this.columns = columns.toArray(new Column[0]);

    try {
      for (Column column : columns) {
        if (column.pathField == null) {
          bindings.add(Binding.of(column.name, column.type, fields.find(column.name), column.used));
          continue;
        }
        int key = partition.keys().indexOf(column.name);
        FileField copy = key < partition.climbedKeys() ? fields.findByName(column.name) : null;
        if (copy != null) {
          climbedKeys.add(new ClimbedKey(partition, key, copy));
        }
      }
    } catch (SchemaException e) {
      throw file.failureAt("", e);
    }
    List<Binding> all = new ArrayList<>(bindings);
    climbedKeys.forEach(key -> all.add(key.binding()));
    stored = new ColumnVector[all.size()];
    reader = new RowGroupReader(file, all, workspace);
  }

  /** The bindings of the columns that are not path fields. */
  List<Binding> bindings() {
    return bindings;
  }

  RowGroupReader rowGroup() {
    return reader;
  }

  /**
   * Reads at least one row of the row group, into a freshly reset vector for each column. Vectors
   * grow as needed.
   */
  int read(ColumnVector[] vectors, int maxRows) throws InlayException {
    int next = 0;
    for (int i = 0; i < columns.length; i++) {
      if (columns[i].pathField == null) {
        stored[next++] = vectors[i];
      }
    }
    for (int i = 0; i < climbedKeys.size(); i++) {
      stored[next++] = climbedKeys.get(i).emptyVector();
    }
    int rows = reader.read(stored, maxRows);
    try {
      for (int i = 0; i < climbedKeys.size(); i++) {
        climbedKeys.get(i).check(rows);
      }
    } catch (SchemaException e) {
      throw file.failureAt("", e);
    }
    for (int i = 0; i < columns.length; i++) {
      Constant value = columns[i].pathField;
      if (value != null) {
        Vectors.reserve(vectors[i], rows);
        value.fill(vectors[i], rows);
      }
    }
    return rows;
  }
}
