package dev.inlay.internal.scan;

import static java.util.Objects.requireNonNull;

import dev.inlay.InlayException;
import dev.inlay.internal.filter.Condition;
import dev.inlay.internal.filter.RowFilter;
import dev.inlay.internal.schema.Projection;
import dev.inlay.internal.table.Partition;
import dev.inlay.internal.vector.Vectors;
import dev.inlay.type.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a split's reader fills: the batch's used ones, then any more that an exact
 * filter needs.
 */
final class BatchLayout {
  private final List<Column> columns = new ArrayList<>();
  private final int[] batchColumns;
  private final ColumnVector[] vectors;

  private final @Nullable RowFilter exactFilter;

  /** Where each column of the filter is in {@link #vectors}. */
  private final int[] filterColumns;

  private final ColumnVector[] filterVectors;
  private final boolean[] matches = new boolean[VectorizedRowBatch.DEFAULT_SIZE];

  BatchLayout(ReadRequest request, Partition partition) throws InlayException {
    List<String> names = request.batch.names();
    batchColumns =
        IntStream.range(0, names.size())
            .filter(column -> request.used.field(names.get(column)) != null)
            .toArray();
    for (int column : batchColumns) {
      String name = names.get(column);
      columns.add(
          new Column(
              name,
              request.batch.child(column),
              requireNonNull(request.used.field(name)),
              partition));
    }

    DataType needed =
        request.exact ? request.filterColumns : DataType.struct(Collections.emptyMap());
    Map<String, DataType> tested = new LinkedHashMap<>();
    filterColumns = new int[needed.names().size()];
    for (int i = 0; i < filterColumns.length; i++) {
      String name = needed.names().get(i);
      int inBatch = Arrays.binarySearch(batchColumns, request.batch.indexOf(name));
      if (inBatch < 0 || request.testedInBatch(batchColumns[inBatch]) == null) {
        inBatch = columns.size();
        columns.add(new Column(name, needed.child(i), Projection.ALL, partition));
      }
      filterColumns[i] = inBatch;
      tested.put(name, columns.get(inBatch).type);
    }
    exactFilter =
        request.exact && request.filter != Condition.TRUE
            ? new RowFilter(request.filter, DataType.struct(tested))
            : null;
    filterVectors = new ColumnVector[filterColumns.length];
    vectors = new ColumnVector[columns.size()];
    for (int i = batchColumns.length; i < vectors.length; i++) {
      vectors[i] = Vectors.createWithIds(columns.get(i).type, 1);
    }
  }

  List<Column> columns() {
    return columns;
  }

  /** Resets the whole batch, scratch columns too, and returns a vector for each column. */
  ColumnVector[] reset(VectorizedRowBatch batch) {
    batch.reset();
    for (int i = 0; i < vectors.length; i++) {
      if (i < batchColumns.length) {
        vectors[i] = batch.cols[batchColumns[i]];
      } else {
        vectors[i].reset();
      }
    }
    return vectors;
  }

  /** Sets the batch to the rows just read or, with an exact filter, to those that match. */
  void select(VectorizedRowBatch batch, int rows) {
    batch.size = rows;
    if (exactFilter == null) {
      return;
    }
    for (int i = 0; i < filterColumns.length; i++) {
      filterVectors[i] = vectors[filterColumns[i]];
    }
    exactFilter.test(filterVectors, rows, matches);
    int[] selected = batch.selected;
    int kept = 0;
    for (int row = 0; row < rows; row++) {
      selected[kept] = row;
      kept += matches[row] ? 1 : 0;
    }
    batch.size = kept;
    batch.selectedInUse = kept < rows;
    for (int column : filterColumns) {
      if (kept > 0 && column < batchColumns.length) {
        TestedStrings.dropIds(vectors[column], selected, kept);
      }
    }
  }
}
