package dev.inlay.internal.parquet;

import dev.inlay.InlayException;
import dev.inlay.internal.parquet.assemble.RowQueue;
import dev.inlay.internal.parquet.page.PageLocations;
import dev.inlay.internal.parquet.trust.Claim;
import dev.inlay.internal.schema.FileField;
import dev.inlay.internal.schema.LeafColumn;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;

/** What a file's metadata says of it, and how much of it a filter would skip. */
public final class FileSummary {
  /** The chunks of one leaf column, in one file or in several. */
  public static final class Leaf {
    public long bytes;
    public long chunks;

    /** How many of the chunks have each kind of metadata, and in how many it is believed. */
    public final Map<Claim, Long> present = new EnumMap<>(Claim.class);

    public final Map<Claim, Long> believed = new EnumMap<>(Claim.class);

    public void add(Leaf other) {
      bytes += other.bytes;
      chunks += other.chunks;
      other.present.forEach((claim, count) -> present.merge(claim, count, Long::sum));
      other.believed.forEach((claim, count) -> believed.merge(claim, count, Long::sum));
    }
  }

  public final String writer;
  public final Set<String> codecs = new TreeSet<>();
  public final Map<String, Leaf> leaves = new LinkedHashMap<>();

  public long rows;
  public long rowsSkipped;
  public long rowGroups;
  public long rowGroupsSkipped;

  /** The pages that believed page indexes list, in the row groups that are not skipped. */
  public long pages;

  public long pagesSkipped;

  /** Gives the rows of a row group that its metadata does not rule out. */
  public interface Filter {
    RowQueue candidates(int rowGroup) throws InlayException;
  }

  public FileSummary(ParquetFile file, Filter filter) throws IOException {
    writer = file.writer();
    List<LeafColumn> columns = new ArrayList<>();
    addLeaves(file.schema().root(), columns);
    for (int index : file.rowGroupsIn(0, Long.MAX_VALUE)) {
      RowGroup group = file.rowGroup(index);
      List<long[]> wanted = rangesOf(filter.candidates(index));
      rows += group.num_rows;
      rowsSkipped += group.num_rows - wanted.stream().mapToLong(range -> range[1] - range[0]).sum();
      rowGroups++;
      rowGroupsSkipped += wanted.isEmpty() ? 1 : 0;
      for (LeafColumn column : columns) {
        ColumnChunk chunk = group.columns.get(column.index());
        if (chunk.meta_data == null) {
          continue;
        }
        addChunk(file, column, chunk);
        boolean isLocked =
            chunk.isSetCrypto_metadata() && file.bytes().encryptionOf(chunk.meta_data) == null;
        if (!wanted.isEmpty() && !isLocked && file.believes(Claim.PAGE_INDEX, column)) {
          PageLocations locations =
              PageLocations.read(file.bytes(), chunk, group.num_rows, column.maxRepetition() > 0);
          if (locations != null) {
            addPages(locations, wanted);
          }
        }
      }
    }
  }

  private static void addLeaves(FileField field, List<LeafColumn> columns) {
    if (field.shape() == FileField.Shape.LEAF) {
      columns.add(field.column());
    } else {
      field.children().forEach(child -> addLeaves(child, columns));
    }
  }

  /** Pairs of a first row and the row after the last. */
  private static List<long[]> rangesOf(RowQueue queue) {
    List<long[]> ranges = new ArrayList<>();
    for (; queue.rows() > 0; queue.remove(queue.nextRun())) {
      ranges.add(new long[] {queue.nextRow(), queue.nextRow() + queue.nextRun()});
    }
    return ranges;
  }

  private void addChunk(ParquetFile file, LeafColumn column, ColumnChunk chunk) {
    codecs.add(String.valueOf(chunk.meta_data.codec).toLowerCase(Locale.ROOT));
    Leaf leaf = leaves.computeIfAbsent(column.path(), path -> new Leaf());
    leaf.bytes += chunk.meta_data.total_compressed_size;
    leaf.chunks++;
    for (Claim claim : Claim.values()) {
      if (has(chunk, claim)) {
        leaf.present.merge(claim, 1L, Long::sum);
        leaf.believed.merge(claim, file.believes(claim, column) ? 1L : 0L, Long::sum);
      }
    }
  }

  private static boolean has(ColumnChunk chunk, Claim claim) {
    ColumnMetaData meta = chunk.meta_data;
    Statistics statistics = meta.statistics == null ? new Statistics() : meta.statistics;
    switch (claim) {
      case BOUNDS:
        return statistics.isSetMin_value() || statistics.isSetMin();
      case NULL_COUNTS:
        return statistics.isSetNull_count();
      case PAGE_INDEX:
        return chunk.isSetOffset_index_offset();
      case BLOOM_FILTER:
        return meta.isSetBloom_filter_offset();
      case ENCODING_COUNTS:
        return meta.isSetEncoding_stats();
      default:
        return false; // NaN counts only qualify the bounds.
    }
  }

  private void addPages(PageLocations locations, List<long[]> wanted) {
    BitSet read = new BitSet();
    wanted.forEach(
        range -> read.set(locations.pageOf(range[0]), locations.pageOf(range[1] - 1) + 1));
    pages += locations.count();
    pagesSkipped += locations.count() - read.cardinality();
  }
}
