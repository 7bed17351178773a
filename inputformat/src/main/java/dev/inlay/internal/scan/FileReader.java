package dev.inlay.internal.scan;

import dev.inlay.InlayException;
import dev.inlay.ScanCounter;
import dev.inlay.internal.Counts;
import dev.inlay.internal.parquet.ParquetFile;
import dev.inlay.internal.parquet.Workspace;
import dev.inlay.internal.parquet.assemble.RowQueue;
import dev.inlay.internal.parquet.page.Prefetch;
import dev.inlay.internal.table.Partition;
import java.io.Closeable;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Reads the row groups of one range of a file. */
final class FileReader implements Closeable {
  private final ParquetFile file;
  private final Iterator<Integer> rowGroups;
  private final ColumnsReader reader;
  private final RowQueue wanted;
  private final @Nullable Prefilter prefilter;
  private final Counts counts;
  private final long bytes;
  private final long rows;

  /** The rows in earlier row groups, and in the current one. */
  private long rowsBehind;

  private long rowsInGroup;

  /** Takes over the file. */
  FileReader(
      ParquetFile file,
      FileRange range,
      Partition partition,
      ReadRequest request,
      List<Column> columns,
      Workspace workspace)
      throws InlayException {
    this.file = file;
    List<Integer> groups = file.rowGroupsIn(range.start, range.start + range.length);
    rowGroups = groups.iterator();
    rows = groups.stream().mapToLong(file::rowCount).sum();
    bytes = groups.stream().mapToLong(file::byteCount).sum();
    counts = workspace.counts();
    counts.add(ScanCounter.FILES_READ, range.start == 0 ? 1 : 0);
    FileColumns fields = new FileColumns(file.schema().root(), request, partition.keys());
    reader = new ColumnsReader(file, fields, columns, partition, workspace);
    wanted = reader.rowGroup().wanted();
    prefilter =
        request.skipsRows() ? new Prefilter(file, fields, request, partition, workspace) : null;
  }

  /** Fills a freshly reset vector for each column, and returns the number of rows: 0 at the end. */
  int read(ColumnVector[] vectors, int maxRows) throws InlayException {
    while (wanted.rows() == 0) {
      if (prefilter != null) {
        prefilter.refill(wanted);
      }
      if (wanted.rows() == 0 && !nextRowGroup()) {
        return 0;
      }
    }
    int count = reader.read(vectors, maxRows);
    counts.add(ScanCounter.ROWS_READ, count);
    return count;
  }

  private boolean nextRowGroup() throws InlayException {
    reader.rowGroup().end();
    if (!rowGroups.hasNext()) {
      return false;
    }
    int group = rowGroups.next();
    rowsBehind += rowsInGroup;
    rowsInGroup = file.rowCount(group);
    long candidates = prefilter == null ? rowsInGroup : prefilter.start(group).rows();
    counts.add(candidates == 0 ? ScanCounter.ROW_GROUPS_SKIPPED : ScanCounter.ROW_GROUPS_READ, 1);
    if (candidates > 0) {
      reader
          .rowGroup()
          .start(
              group, candidates < rowsInGroup / 4 ? Prefetch.Mode.SMALL_CHUNKS : Prefetch.Mode.ALL);
      if (prefilter == null) {
        wanted.add(0, rowsInGroup);
      } else {
        prefilter.follow(group, reader.rowGroup());
      }
    }
    return true;
  }

  /** The part of the range's rows that is behind this reader. */
  double progress() {
    return rows <= 0
        ? 1
        : (double) (rowsBehind + Math.min(rowsInGroup, wanted.nextRow())) / (double) rows;
  }

  @Override
  public void close() throws IOException {
    counts.add(ScanCounter.BYTES_READ, file.bytesFetched());
    counts.add(ScanCounter.BYTES_SKIPPED, Math.max(0, bytes - file.bytesFetched()));
    file.close();
  }
}
