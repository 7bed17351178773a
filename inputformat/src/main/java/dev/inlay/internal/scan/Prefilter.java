package dev.inlay.internal.scan;

import dev.inlay.InlayException;
import dev.inlay.internal.filter.RowFilter;
import dev.inlay.internal.parquet.ParquetFile;
import dev.inlay.internal.parquet.RowGroupReader;
import dev.inlay.internal.parquet.Workspace;
import dev.inlay.internal.parquet.assemble.RowQueue;
import dev.inlay.internal.parquet.page.Prefetch;
import dev.inlay.internal.parquet.skip.Candidates;
import dev.inlay.internal.schema.Projection;
import dev.inlay.internal.table.Partition;
import dev.inlay.internal.vector.Vectors;
import dev.inlay.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the rows of a file's row groups that are worth decoding.
 *
 * <p>Metadata rules out row groups and pages. For the rest, a reader of the filter's columns alone
 * runs ahead, so that the other columns are decoded only near rows that match. Where most rows
 * match it is not worth its cost, and it looks again only after ever longer stretches.
 */
final class Prefilter {
  private static final int BATCH = VectorizedRowBatch.DEFAULT_SIZE;

  /** Decoding this many unwanted rows takes less time than stepping over them. */
  private static final int MIN_GAP = 16;

  private static final int BACKOFF = 8;

  /** Rows that match are handed on at least this often, so that a LIMIT can end the scan. */
  private static final int MAX_PROBES_AT_ONCE = 256;

  private final ParquetFile file;
  private final Workspace workspace;
  private final ColumnsReader probe;
  private final ColumnVector[] vectors;
  private final RowFilter filter;
  private final boolean[] matches = new boolean[BATCH];
  private final Candidates metadata;
  private final RowQueue candidates = new RowQueue();

  private boolean probing;
  private long rowsUntilProbe;
  private long stretch = BATCH;

  Prefilter(
      ParquetFile file,
      FileColumns fields,
      ReadRequest request,
      Partition partition,
      Workspace workspace)
      throws InlayException {
    this.file = file;
    this.workspace = workspace;
    DataType types = request.filterColumns;
    List<Column> columns = new ArrayList<>();
    for (Map.Entry<String, DataType> column : types.fields().entrySet()) {
      columns.add(new Column(column.getKey(), column.getValue(), Projection.ALL, partition));
    }
    probe = new ColumnsReader(file, fields, columns, partition, workspace);
    vectors = ((StructColumnVector) Vectors.createWithIds(types, BATCH)).fields;
    filter = new RowFilter(request.filter, types);

    Map<String, @Nullable Object> constants = new HashMap<>();
    for (int key = 0; key < partition.keys().size(); key++) {
      String name = partition.keys().get(key);
      int column = request.table.indexOf(name);
      // A climbed key that the file also has may yet turn out to disagree with it.
      if (column >= 0 && (key >= partition.climbedKeys() || !fields.has(name))) {
        constants.put(name, partition.value(key, request.table.child(column)));
      }
    }
    metadata = file.candidates(request.filter, constants, probe.bindings(), workspace);
  }

  /** Starts on a row group, and returns the rows that the metadata leaves. */
  RowQueue start(int rowGroup) throws InlayException {
    candidates.clear();
    file.findCandidates(metadata, rowGroup, candidates);
    return candidates;
  }

  /** Starts the probe, if the reader has enough other columns for it to save anything. */
  void follow(int rowGroup, RowGroupReader reader) throws InlayException {
    long probed = probe.rowGroup().storedBytes(rowGroup);
    probing = probed > 0 && probed < reader.storedBytes(rowGroup) * 2 / 3 && file.canSkipRows();
    if (probing) {
      probe.rowGroup().start(rowGroup, Prefetch.Mode.NONE);
    }
  }

  /** Gives a reader that has no rows left some more, unless the row group has none. */
  void refill(RowQueue wanted) throws InlayException {
    workspace.forgetSharedPages();
    for (int probes = 0;
        candidates.rows() > 0 && wanted.rows() < (probes < MAX_PROBES_AT_ONCE ? BATCH : 1);
        probes++) {
      long first = candidates.nextRow();
      long count =
          Math.min(
              candidates.nextRun(),
              !probing ? Long.MAX_VALUE : rowsUntilProbe > 0 ? rowsUntilProbe : BATCH);
      candidates.remove(count);
      if (!probing || rowsUntilProbe > 0) {
        wanted.add(first, first + count);
        rowsUntilProbe = Math.max(0, rowsUntilProbe - count);
      } else {
        long before = wanted.rows();
        probe(first, first + count, wanted);
        boolean dense = 2 * (wanted.rows() - before) > count;
        stretch = dense ? Math.min(stretch * BACKOFF, 1 << 20) : BATCH;
        rowsUntilProbe = dense && stretch > BATCH * BACKOFF ? stretch : 0;
      }
    }
  }

  private void probe(long from, long to, RowQueue wanted) throws InlayException {
    probe.rowGroup().wanted().add(from, to);
    for (long first = from; first < to; ) {
      for (ColumnVector vector : vectors) {
        vector.reset();
      }
      int rows = probe.read(vectors, BATCH);
      filter.test(vectors, rows, matches);
      int end = -MIN_GAP;
      for (int row = 0; row < rows; row++) {
        if (matches[row]) {
          wanted.add(first + (row - end < MIN_GAP ? end : row), first + row + 1);
          end = row + 1;
        }
      }
      first += rows;
    }
  }
}
