package dev.inlay.internal.parquet;

import dev.inlay.InlayException;
import dev.inlay.internal.parquet.assemble.BatchWeight;
import dev.inlay.internal.parquet.assemble.ColumnException;
import dev.inlay.internal.parquet.assemble.Leaf;
import dev.inlay.internal.parquet.assemble.Node;
import dev.inlay.internal.parquet.assemble.NodeBuilder;
import dev.inlay.internal.parquet.assemble.RowQueue;
import dev.inlay.internal.parquet.decode.DecodeException;
import dev.inlay.internal.parquet.decode.Limits;
import dev.inlay.internal.parquet.page.Prefetch;
import dev.inlay.internal.schema.Binding;
import dev.inlay.internal.schema.SchemaException;
import dev.inlay.type.DataType.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;

/**
 * Reads some columns of a file's row groups into batches.
 *
 * <p>A batch ends at the row limit, at the end of its row group, or when it is heavy enough. Rows
 * can be of any size, so the leaves agree on that point as they go: each offers the rows that begin
 * in its current window of levels, and only the one that offers fewest reads on, to offer more.
 */
public final class RowGroupReader {
  /** A batch of this weight is still in a core's cache when its consumer gets to it. */
  private static final long BATCH_BYTES_PER_LEAF = 128 << 10;

  private static final long MIN_BATCH_BYTES = 512 << 10;
  private static final long MAX_BATCH_BYTES = Math.min(16 << 20, Limits.MAX_BYTES / 4);

  /** The most that a slot takes in a vector: of decimals, which may be objects, and of the rest. */
  private static final int DECIMAL_SLOT_BYTES = 80;

  private static final int SLOT_BYTES = 17;

  private final ParquetFile file;
  private final Node[] columns;
  private final Leaf[] leaves;
  private final Leaf[] deferredLeaves;
  private final Leaf[] unboundedLeaves;
  private final BatchWeight weight = new BatchWeight();
  private final long batchBytes;

  /** With thousands of columns, even rows of one small value each must come a few at a time. */
  private final long batchRows;

  private int group;
  private long groupRows;
  private boolean started;
  private final RowQueue wanted = new RowQueue();

  public RowGroupReader(ParquetFile file, List<Binding> bindings, Workspace workspace)
      throws InlayException {
    this.file = file;
    NodeBuilder builder =
        new NodeBuilder(
            file.source(),
            workspace.decompressor,
            workspace.scratch,
            weight,
            workspace.counts,
            wanted);
    try {
      columns = builder.build(bindings);
    } catch (SchemaException e) {
      throw file.failureAt("", e);
    }
    leaves =
        Arrays.stream(builder.leaves()).filter(leaf -> !leaf.isDeferred()).toArray(Leaf[]::new);
    deferredLeaves = Arrays.stream(builder.leaves()).filter(Leaf::isDeferred).toArray(Leaf[]::new);
    unboundedLeaves = Arrays.stream(leaves).filter(Leaf::hasUnboundedRows).toArray(Leaf[]::new);
    batchBytes =
        Math.min(
            MAX_BATCH_BYTES,
            Math.max(MIN_BATCH_BYTES, unboundedLeaves.length * BATCH_BYTES_PER_LEAF));
    batchRows = Math.max(1, 2 * MAX_BATCH_BYTES / Math.max(1, leastRowBytes(bindings)));
  }

  private static long leastRowBytes(List<Binding> bindings) {
    long bytes = 0;
    for (Binding binding : bindings) {
      if (binding.source() != null) {
        bytes += binding.type().kind() == Kind.DECIMAL ? DECIMAL_SLOT_BYTES : SLOT_BYTES;
        bytes += leastRowBytes(binding.children());
      }
    }
    return bytes;
  }

  /** The stored bytes of this reader's columns in a row group. */
  public long storedBytes(int rowGroup) {
    List<ColumnChunk> chunks = file.rowGroup(rowGroup).columns;
    return Arrays.stream(leaves)
        .map(leaf -> chunks.get(leaf.column().index()).meta_data)
        .mapToLong(chunk -> chunk == null ? 0 : chunk.total_compressed_size)
        .sum();
  }

  /** Moves to a row group, none of whose rows is {@link #wanted} yet. */
  public void start(int rowGroup, Prefetch.Mode prefetch) throws InlayException {
    group = rowGroup;
    RowGroup metadata = file.rowGroup(rowGroup);
    groupRows = metadata.num_rows;
    started = true;
    wanted.clear();
    try {
      List<ColumnMetaData> chunks = new ArrayList<>();
      for (Leaf leaf : leaves) {
        chunks.add(leaf.start(metadata));
      }
      for (Leaf leaf : deferredLeaves) {
        leaf.start(metadata);
        leaf.pages().configure(Prefetch.sparseReadAhead(file.bytes()), false);
      }
      if (leaves.length == 0) {
        checkRowCount(metadata);
      }
      int[] readAhead = Prefetch.start(file.bytes(), chunks, prefetch);
      for (int i = 0; i < leaves.length; i++) {
        leaves[i].pages().configure(readAhead[i], prefetch == Prefetch.Mode.NONE);
      }
    } catch (ColumnException e) {
      throw file.failureIn(group, e);
    } catch (IOException | DecodeException e) {
      throw file.failureAt(", row group " + group, e);
    }
  }

  /** With no column to read, the chunks' own counts are the only check on the row count. */
  private static void checkRowCount(RowGroup metadata) {
    for (ColumnChunk chunk : metadata.columns) {
      if (chunk.meta_data != null && chunk.meta_data.num_values < metadata.num_rows) {
        throw DecodeException.corrupt("it has more rows than values");
      }
    }
  }

  /** The rows that are still to be read. The caller adds to them. */
  public RowQueue wanted() {
    return wanted;
  }

  /** Counts the pages that the row group, if there was one, left unread. */
  public void end() {
    for (int i = 0; started && i < leaves.length; i++) {
      leaves[i].endChunk();
    }
    started = false;
  }

  /**
   * Reads at least one row, into one freshly reset vector for each binding. What the vectors point
   * to stays unchanged until the next call.
   */
  public int read(ColumnVector[] vectors, int maxRows) throws InlayException {
    weight.reset();
    for (int i = 0; i < columns.length; i++) {
      columns[i].begin(vectors[i]);
    }
    for (Leaf leaf : leaves) {
      leaf.begin();
    }
    try {
      int rows = agreeOnRows((int) Math.min(Math.min(maxRows, batchRows), wanted.rows()));
      for (Leaf leaf : leaves) {
        leaf.readUpTo(rows);
      }
      for (Leaf leaf : deferredLeaves) {
        leaf.begin();
        leaf.mayCatchUpTo(rows);
      }
      for (Node column : columns) {
        column.finish(rows);
      }
      wanted.remove(rows);
      for (int i = 0; wanted.nextRow() == groupRows && i < leaves.length; i++) {
        leaves[i].checkEnd();
      }
      return rows;
    } catch (ColumnException e) {
      throw file.failureIn(group, e);
    }
  }

  private int agreeOnRows(int most) throws ColumnException {
    while (true) {
      int offered = most;
      for (Leaf leaf : unboundedLeaves) {
        offered = Math.min(offered, leaf.rowsOffered());
      }
      if (offered == most) {
        return most;
      }
      for (Leaf leaf : unboundedLeaves) {
        if (leaf.rowsOffered() == offered) {
          leaf.readUpTo(offered);
        }
      }
      if (weight.bytes() >= batchBytes) {
        return offered;
      }
    }
  }
}
