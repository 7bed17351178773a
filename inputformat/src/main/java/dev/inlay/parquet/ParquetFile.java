package dev.inlay.parquet;

import dev.inlay.ColonPaths;
import dev.inlay.InlayException;
import dev.inlay.filter.Condition;
import dev.inlay.parquet.assemble.ColumnException;
import dev.inlay.parquet.assemble.NodeBuilder;
import dev.inlay.parquet.assemble.RowQueue;
import dev.inlay.parquet.decode.DecodeException;
import dev.inlay.parquet.decode.Limits;
import dev.inlay.parquet.decode.Memory;
import dev.inlay.parquet.page.FileBytes;
import dev.inlay.parquet.page.PageReader;
import dev.inlay.parquet.page.Thrift;
import dev.inlay.parquet.skip.BoundsTrust;
import dev.inlay.parquet.skip.Candidates;
import dev.inlay.schema.Binding;
import dev.inlay.schema.FileSchema;
import dev.inlay.schema.LeafColumn;
import dev.inlay.schema.SchemaException;
import dev.inlay.time.TimeRules;
import java.io.Closeable;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** An open Parquet file and its footer. */
public final class ParquetFile implements Closeable {
  private static final int MAGIC = 0x31524150; // PAR1
  private static final int ENCRYPTED_MAGIC = 0x45524150; // PARE

  /** The footer's length and the magic number. */
  private static final int TRAILER = 8;

  /** One read of this size gets most footers, and the whole of a small file. */
  private static final int TAIL = 64 << 10;

  /** A parsed footer is several times the size of its bytes. */
  private static final int MAX_FOOTER = Limits.MAX_BYTES / 4;

  private final Path path;
  private final FileBytes bytes;
  private final FileMetaData footer;
  private final FileSchema schema;

  private ParquetFile(Path path, FileBytes bytes) throws IOException, SchemaException {
    this.path = path;
    this.bytes = bytes;
    this.footer = readFooter(bytes);
    this.schema = new FileSchema(footer.schema);
    for (RowGroup group : footer.row_groups) {
      if (group.num_rows < 0
          || (group.num_rows > 0 && group.columns.size() != schema.columnCount())) {
        throw DecodeException.corrupt("a row group does not match the schema");
      }
    }
  }

  /** Opens a file whose length is known from its listing. */
  public static ParquetFile open(Path path, long length, Configuration conf) throws InlayException {
    return open(path, length, () -> ColonPaths.open(path, conf));
  }

  interface Opener {
    FSDataInputStream open() throws IOException;
  }

  static ParquetFile open(Path path, long length, Opener opener) throws InlayException {
    FileBytes bytes = null;
    try {
      bytes = new FileBytes(opener.open(), length, !"file".equals(path.toUri().getScheme()));
      return new ParquetFile(path, bytes);
    } catch (IOException | SchemaException | DecodeException e) {
      org.apache.hadoop.io.IOUtils.closeStream(bytes);
      throw failure(path.toString(), e);
    }
  }

  private static FileMetaData readFooter(FileBytes file) throws IOException {
    long length = file.length();
    file.holdTail(TAIL);
    byte[] trailer = new byte[TRAILER];
    if (length >= Integer.BYTES + TRAILER) {
      file.read(length - TRAILER, trailer, 0, TRAILER);
    }
    int magic = Memory.getInt(trailer, Integer.BYTES);
    if (magic != MAGIC) {
      throw magic == ENCRYPTED_MAGIC ? encrypted() : notParquet(file);
    }
    int size = Memory.getInt(trailer, 0);
    if (size < 0 || size > length - Integer.BYTES - TRAILER) {
      throw DecodeException.corrupt("the footer is longer than the file");
    }
    if (size > MAX_FOOTER) {
      throw new DecodeException(
          "the footer has "
              + size
              + " bytes. The limit is a sixteenth of the heap, up to 256 MiB: "
              + MAX_FOOTER
              + " bytes here. Raise the heap, or rewrite the file with fewer row groups.");
    }
    byte[] encoded = new byte[size];
    file.read(length - TRAILER - size, encoded, 0, size);
    FileMetaData footer = new FileMetaData();
    if (Thrift.read(footer, encoded, 0, size, "the footer") == Thrift.INCOMPLETE) {
      throw DecodeException.corrupt("the footer is malformed");
    }
    if (footer.isSetEncryption_algorithm()) {
      throw encrypted();
    }
    return footer;
  }

  private static DecodeException encrypted() {
    return new DecodeException(
        "it is encrypted, and Inlay does not read Parquet modular encryption. Read it with a reader that has its keys.");
  }

  private static DecodeException notParquet(FileBytes file) throws IOException {
    byte[] head = new byte[Integer.BYTES];
    file.read(0, head, 0, (int) Math.min(head.length, file.length()));
    return new DecodeException(
        Memory.getInt(head, 0) == MAGIC
            ? "it has no Parquet footer, so it is truncated or still being written. Restore it, or move it out of the table."
            : "it is not a Parquet file. Move it out of the table, or start its name with _ or a dot.");
  }

  /** The error for a failure at some place in this file, such as ", row group 2". */
  public InlayException failureAt(String place, Exception cause) {
    return failure(path + place, cause);
  }

  InlayException failureIn(int rowGroup, ColumnException e) {
    return failureAt(", row group " + rowGroup + ", column " + e.column(), e.reason());
  }

  private static InlayException failure(String where, Exception cause) {
    String why;
    if (cause instanceof DecodeException || cause instanceof SchemaException) {
      why = cause.getMessage();
    } else if (cause instanceof FileNotFoundException || cause instanceof EOFException) {
      why =
          "it was removed, replaced or made unreadable after it was listed ("
              + cause
              + "). Check it, and run the query again.";
    } else {
      why = cause.toString();
    }
    return new InlayException("Cannot read " + where + ": " + why, cause);
  }

  public FileSchema schema() {
    return schema;
  }

  /**
   * The row groups whose middle byte is in {@code [start, end)}. Ranges that tile the file
   * therefore get each row group exactly once.
   */
  public List<Integer> rowGroupsIn(long start, long end) {
    List<Integer> groups = new ArrayList<>();
    for (int index = 0; index < footer.row_groups.size(); index++) {
      RowGroup group = rowGroup(index);
      long first = Long.MAX_VALUE;

      for (ColumnChunk chunk : group.columns) {
        if (chunk.meta_data != null) {
          first = Math.min(first, PageReader.startOf(chunk.meta_data));
        }
      }
      // Even corrupt offsets must leave the group to some range, whose reader then reports them.
      long middle = Math.max(0, Math.min(bytes.length() - 1, first + byteCount(index) / 2));
      if (group.num_rows > 0 && middle >= start && middle < end) {
        groups.add(index);
      }
    }
    return groups;
  }

  public long rowCount(int rowGroup) {
    return rowGroup(rowGroup).num_rows;
  }

  /** The stored bytes of a row group's chunks. */
  public long byteCount(int rowGroup) {
    return rowGroup(rowGroup).columns.stream()
        .mapToLong(chunk -> chunk.meta_data == null ? 0 : chunk.meta_data.total_compressed_size)
        .sum();
  }

  public long bytesFetched() {
    return bytes.fetched();
  }

  RowGroup rowGroup(int index) {
    return footer.row_groups.get(index);
  }

  /**
   * Before 1.8, parquet-mr could start a DELTA_BYTE_ARRAY page with a prefix of the page before.
   */
  public boolean canSkipRows() {
    return footer.created_by == null
        || !footer.created_by.matches("parquet-mr( version 1\\.[0-7]\\..*| \\(.*)?")
        || footer.row_groups.stream()
            .flatMap(group -> group.columns.stream())
            .noneMatch(
                chunk ->
                    chunk.meta_data != null
                        && chunk.meta_data.encodings.contains(
                            org.apache.parquet.format.Encoding.DELTA_BYTE_ARRAY));
  }

  /** Prepares to apply a filter to this file's metadata. */
  public Candidates candidates(
      Condition filter,
      Map<String, @Nullable Object> constants,
      List<Binding> bindings,
      Workspace workspace) {
    return new Candidates(
        filter,
        constants,
        bindings,
        bytes,
        new BoundsTrust(footer),
        timeRules(),
        workspace.decompressor);
  }

  public void findCandidates(Candidates candidates, int rowGroup, RowQueue rows)
      throws InlayException {
    try {
      candidates.find(rowGroup(rowGroup), canSkipRows(), rows);
    } catch (ColumnException e) {
      throw failureIn(rowGroup, e);
    }
  }

  NodeBuilder.Source source() {
    return new NodeBuilder.Source() {
      @Override
      public FileBytes bytes() {
        return bytes;
      }

      @Override
      public TimeRules timeRules() {
        return ParquetFile.this.timeRules();
      }

      @Override
      public double entriesPerRow(LeafColumn column) {
        RowGroup first = footer.row_groups.isEmpty() ? new RowGroup() : rowGroup(0);
        ColumnMetaData chunk =
            first.num_rows == 0 ? null : first.columns.get(column.index()).meta_data;
        return chunk == null || !canSkipRows()
            ? 0
            : (double) chunk.num_values / (double) first.num_rows;
      }
    };
  }

  FileBytes bytes() {
    return bytes;
  }

  TimeRules timeRules() {
    Map<String, String> pairs = new HashMap<>();
    if (footer.key_value_metadata != null) {
      footer.key_value_metadata.forEach(
          pair -> pairs.put(pair.key, pair.value == null ? "" : pair.value));
    }
    String createdBy = footer.created_by == null ? "" : footer.created_by;
    return new TimeRules(pairs, createdBy, schema.root().name(), ZoneId.systemDefault());
  }

  @Override
  public void close() throws IOException {
    bytes.close();
  }
}
