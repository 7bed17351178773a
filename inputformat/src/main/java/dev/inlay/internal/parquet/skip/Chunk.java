package dev.inlay.internal.parquet.skip;

import dev.inlay.internal.parquet.page.Decompressor;
import dev.inlay.internal.parquet.page.FileBytes;
import dev.inlay.internal.parquet.page.FloatFields;
import dev.inlay.internal.parquet.page.PageReader;
import dev.inlay.internal.parquet.trust.Claim;
import dev.inlay.internal.schema.LeafColumn;
import dev.inlay.internal.schema.StoredType;
import dev.inlay.internal.schema.StoredType.Meaning;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** One column chunk, with as much of its metadata as is believed. */
final class Chunk {
  final StoredColumn column;
  final ColumnChunk stored;
  final ColumnMetaData meta;
  final long rows;
  final FileBytes file;

  /** The bounds as the file gives them, believed or not. */
  final byte @Nullable [] min;

  final byte @Nullable [] max;
  final Summary summary;

  /** Whether {@code min_value}, {@code max_value} and the column index have a known order. */
  final boolean ordered;

  private final Decompressor decompressor;
  private boolean contradicted;

  Chunk(Chunks chunks, int rowGroup, StoredColumn column) {
    this.column = column;
    file = chunks.file;
    decompressor = chunks.decompressor;
    FileMetaData footer = chunks.footer;
    FloatFields floats = chunks.floats;
    LeafColumn leaf = column.leaf;
    stored = footer.row_groups.get(rowGroup).columns.get(leaf.index());
    meta = stored.meta_data;
    rows = footer.row_groups.get(rowGroup).num_rows;

    // The total order differs only in NaN and the sign of zero, and no use of bounds needs either.
    ordered =
        footer.column_orders != null
            && leaf.index() < footer.column_orders.size()
            && (footer.column_orders.get(leaf.index()).isSetTYPE_ORDER()
                || (column.isFloating() && floats.hasTotalOrder(leaf.index())));
    Statistics stats = meta.statistics == null ? new Statistics() : meta.statistics;
    boolean current = ordered && stats.isSetMin_value() && stats.isSetMax_value();
    boolean signed = sortsAsSigned(leaf.type());
    min = current ? stats.getMin_value() : signed ? stats.getMin() : null;
    max = current ? stats.getMax_value() : signed ? stats.getMax() : null;

    // With statistics turned off, some writers give no bounds and count no NULL.
    boolean hasBounds = stats.isSetMin_value() || stats.isSetMin();
    boolean countsNulls = stats.isSetNull_count() && (hasBounds || stats.null_count != 0);
    Summary claimed =
        summarize(
            min,
            max,
            meta.num_values,
            countsNulls ? stats.null_count : Summary.UNKNOWN,
            floats.nanCount(rowGroup, leaf.index()));
    contradicted =
        !claimed.isPossible()
            || (hasBounds && claimed.isAllNull())
            || (isRepeated() ? meta.num_values < rows : meta.num_values != rows);
    summary = contradicted ? Summary.nothing(column) : claimed;
  }

  /** Whether the deprecated {@code min} and {@code max}, which compare as signed, are in order. */
  private static boolean sortsAsSigned(StoredType type) {
    return !type.isBinary() && type.meaning() != Meaning.UNSIGNED;
  }

  /** What is believed of the statistics of this chunk, or of one of its pages. */
  Summary summarize(
      byte @Nullable [] least, byte @Nullable [] greatest, long entries, long nulls, long nans) {
    return new Summary(
        column,
        least != null && greatest != null && believes(Claim.BOUNDS)
            ? column.bounds(least, greatest)
            : null,
        entries,
        // Writers disagree on whether a NULL or empty list counts.
        believes(Claim.NULL_COUNTS) && !isRepeated() ? nulls : Summary.UNKNOWN,
        column.isFloating() && believes(Claim.NAN_COUNTS) ? nans : Summary.UNKNOWN);
  }

  /** Nothing is believed of a chunk whose statistics cannot be right. */
  boolean believes(Claim claim) {
    return !contradicted && column.believed.contains(claim);
  }

  boolean isRepeated() {
    return column.leaf.maxRepetition() > 0;
  }

  /** A reader at the chunk's first page. */
  PageReader pages() {
    PageReader reader = new PageReader(file, decompressor);
    reader.start(meta);
    return reader;
  }
}
