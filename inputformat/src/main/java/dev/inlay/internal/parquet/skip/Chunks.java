package dev.inlay.internal.parquet.skip;

import dev.inlay.internal.parquet.page.Decompressor;
import dev.inlay.internal.parquet.page.FileBytes;
import dev.inlay.internal.parquet.page.FloatFields;
import dev.inlay.internal.parquet.trust.Trust;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.jspecify.annotations.Nullable;

/** The column chunks of one file, and what it takes to examine them. */
public final class Chunks {
  final FileMetaData footer;
  final FloatFields floats;
  final Trust trust;
  final FileBytes file;
  final Decompressor decompressor;

  public Chunks(
      FileMetaData footer,
      FloatFields floats,
      Trust trust,
      FileBytes file,
      Decompressor decompressor) {
    this.footer = footer;
    this.floats = floats;
    this.trust = trust;
    this.file = file;
    this.decompressor = decompressor;
  }

  /** Null if the chunk is one that its reader will refuse. */
  @Nullable Chunk get(int rowGroup, StoredColumn column) {
    ColumnChunk stored = footer.row_groups.get(rowGroup).columns.get(column.leaf.index());
    ColumnMetaData meta = stored.meta_data;
    return meta == null
            || meta.type != column.leaf.type().physical()
            || (stored.file_path != null && !stored.file_path.isEmpty())
        ? null
        : new Chunk(this, rowGroup, column);
  }
}
