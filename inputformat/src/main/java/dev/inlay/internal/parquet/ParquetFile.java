package dev.inlay.internal.parquet;

import dev.inlay.InlayException;
import dev.inlay.internal.ColonPaths;
import dev.inlay.internal.filter.Condition;
import dev.inlay.internal.parquet.assemble.ColumnException;
import dev.inlay.internal.parquet.assemble.NodeBuilder;
import dev.inlay.internal.parquet.assemble.RowQueue;
import dev.inlay.internal.parquet.decode.DecodeException;
import dev.inlay.internal.parquet.page.FileBytes;
import dev.inlay.internal.parquet.page.FloatFields;
import dev.inlay.internal.parquet.page.ObjectStores;
import dev.inlay.internal.parquet.page.PageReader;
import dev.inlay.internal.parquet.skip.Candidates;
import dev.inlay.internal.parquet.skip.Chunks;
import dev.inlay.internal.parquet.trust.Claim;
import dev.inlay.internal.parquet.trust.Trust;
import dev.inlay.internal.schema.Binding;
import dev.inlay.internal.schema.FileSchema;
import dev.inlay.internal.schema.LeafColumn;
import dev.inlay.internal.schema.SchemaException;
import dev.inlay.internal.time.TimeRules;
import java.io.Closeable;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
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
  private static final String CHANGED =
      "it was removed, replaced or made unreadable after it was listed";

  private final Path path;
  private final Opener opener;
  private final FileBytes bytes;
  private final FloatFields floats = new FloatFields();
  private final Trust trust;
  private final Decryption decryption;
  private final FileMetaData footer;
  private final FileSchema schema;
  private boolean everyInt96IsInstant;

  private ParquetFile(Path path, Opener opener, FileBytes bytes, Configuration conf)
      throws IOException, SchemaException {
    this.path = path;
    this.bytes = bytes;
    this.opener = opener;
    decryption = new Decryption(path, conf);
    this.footer = Footer.read(bytes, floats, decryption);
    this.trust = new Trust(footer);
    this.schema = new FileSchema(footer);
    for (RowGroup group : footer.row_groups) {
      if (group.num_rows < 0
          || (group.num_rows > 0 && group.columns.size() != schema.columnCount())) {
        throw DecodeException.corrupt("a row group does not match the schema");
      }
    }
  }

  /** Opens a file whose length is known from its listing. */
  public static ParquetFile open(Path path, long length, Configuration conf) throws InlayException {
    return Opening.start(path, length, conf, stream -> stream).finish();
  }

  interface Opener {
    FSDataInputStream open() throws IOException;
  }

  static ParquetFile open(Path path, long length, Opener opener) throws InlayException {
    return new Opening(path, length, opener, opener, new Configuration(false)).finish();
  }

  /** A file whose footer has not been read. On an object store, that is on its way. */
  public static final class Opening implements Closeable {
    private final Path path;
    private final Opener again;
    private final Configuration conf;
    private final FileBytes bytes;

    /** The stream is read through what {@code wrap} makes of it. */
    public static Opening start(
        Path path, long length, Configuration conf, UnaryOperator<FSDataInputStream> wrap)
        throws InlayException {
      // Only a plain open tells whether the file still has the listed length.
      Opener plain = () -> ColonPaths.open(path, conf);
      Opener first =
          () ->
              wrap.apply(
                  ObjectStores.has(path, conf)
                      ? ObjectStores.open(path, length, conf)
                      : plain.open());
      return new Opening(path, length, first, plain, conf);
    }

    private Opening(Path path, long length, Opener first, Opener again, Configuration conf)
        throws InlayException {
      this.path = path;
      this.again = again;
      this.conf = conf;
      FileBytes opened = null;
      try {
        opened = new FileBytes(first.open(), length, !"file".equals(path.toUri().getScheme()));
        opened.requestTail();
      } catch (IOException e) {
        org.apache.hadoop.io.IOUtils.closeStream(opened);
        throw failure(path.toString(), e, false);
      }
      bytes = opened;
    }

    /** The result takes over the stream. */
    public ParquetFile finish() throws InlayException {
      try {
        return new ParquetFile(path, again, bytes, conf);
      } catch (IOException | SchemaException | DecodeException e) {
        close();
        throw failure(path.toString(), e, hasChanged(bytes, again));
      }
    }

    @Override
    public void close() {
      org.apache.hadoop.io.IOUtils.closeStream(bytes);
    }
  }

  /** The error for a failure at some place in this file, such as ", row group 2". */
  public InlayException failureAt(String place, Exception cause) {
    return failure(path + place, cause, hasChanged(bytes, opener));
  }

  InlayException failureIn(int rowGroup, ColumnException e) {
    return failureAt(", row group " + rowGroup + ", column " + e.column(), e.reason());
  }

  /** A file that is replaced while it is read looks corrupt, so each failure looks at it again. */
  private static boolean hasChanged(FileBytes bytes, Opener opener) {
    try (FSDataInputStream now = opener.open()) {
      return !bytes.endsLike(now);
    } catch (FileNotFoundException | EOFException goneOrShorter) {
      return true;
    } catch (IOException cannotTell) {
      return false;
    }
  }

  private static InlayException failure(String where, Exception cause, boolean changed) {
    String why;
    if (changed) {
      why = CHANGED + ". Run the query again when its writer has finished.";
    } else if (cause instanceof DecodeException || cause instanceof SchemaException) {
      why = cause.getMessage();
    } else if (cause instanceof FileNotFoundException || cause instanceof EOFException) {
      why = CHANGED + " (" + cause + "). Check it, and run the query again.";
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
      long first = isEncrypted(group) ? group.file_offset : startOf(group);
      // Even corrupt offsets must leave the group to some range, whose reader then reports them.
      long middle = Math.max(0, Math.min(bytes.length() - 1, first + byteCount(index) / 2));
      if (group.num_rows > 0 && middle >= start && middle < end) {
        groups.add(index);
      }
    }
    return groups;
  }

  /** What its chunks say would then depend on the keys that have been used. */
  private static boolean isEncrypted(RowGroup group) {
    return group.columns.stream().anyMatch(ColumnChunk::isSetCrypto_metadata);
  }

  private static long startOf(RowGroup group) {
    long first = Long.MAX_VALUE;
    for (ColumnChunk chunk : group.columns) {
      if (chunk.meta_data != null) {
        first = Math.min(first, PageReader.startOf(chunk.meta_data));
      }
    }
    return first;
  }

  public long rowCount(int rowGroup) {
    return rowGroup(rowGroup).num_rows;
  }

  /** The stored bytes of a row group's chunks. */
  public long byteCount(int rowGroup) {
    RowGroup group = rowGroup(rowGroup);
    if (isEncrypted(group)) {
      return group.total_compressed_size;
    }
    return group.columns.stream()
        .mapToLong(chunk -> chunk.meta_data == null ? 0 : chunk.meta_data.total_compressed_size)
        .sum();
  }

  public long bytesFetched() {
    return bytes.fetched();
  }

  RowGroup rowGroup(int index) {
    return footer.row_groups.get(index);
  }

  /** The program that wrote the file, as that names itself; "" if it does not. */
  String writer() {
    return footer.created_by == null ? "" : footer.created_by;
  }

  boolean believes(Claim claim, LeafColumn column) {
    return trust.believes(claim, column);
  }

  /** Whether a page can be decoded without those before it. */
  public boolean canSkipRows() {
    return trust.pagesStandAlone();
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
        timeRules(),
        new Chunks(footer, floats, trust, bytes, workspace.decompressor));
  }

  public void findCandidates(Candidates candidates, int rowGroup, RowQueue rows)
      throws InlayException {
    try {
      candidates.find(rowGroup, canSkipRows(), rows);
    } catch (ColumnException e) {
      throw failureIn(rowGroup, e);
    }
  }

  NodeBuilder.Source source() {
    return new NodeBuilder.Source() {
      @Override
      public void unlock(LeafColumn column) throws SchemaException {
        try {
          decryption.unlock(column.index(), footer, bytes);
        } catch (DecodeException e) {
          throw new SchemaException("column " + column.path() + ": " + e.getMessage());
        }
      }

      @Override
      public FileBytes bytes() {
        return bytes;
      }

      @Override
      public TimeRules timeRules() {
        return ParquetFile.this.timeRules();
      }

      @Override
      public boolean believesOffsetIndex(LeafColumn column) {
        return believes(Claim.PAGE_INDEX, column);
      }

      @Override
      public long bytesPerRow(LeafColumn column) {
        long most = 0;
        for (RowGroup group : footer.row_groups) {
          ColumnMetaData chunk =
              group.num_rows == 0 ? null : group.columns.get(column.index()).meta_data;
          most =
              chunk == null ? most : Math.max(most, chunk.total_uncompressed_size / group.num_rows);
        }
        return most;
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

  /** Call this before anything is read. See {@link TimeRules}. */
  public void takeEveryInt96AsInstant(boolean isInstant) {
    everyInt96IsInstant = isInstant;
  }

  TimeRules timeRules() {
    Map<String, String> pairs = new HashMap<>();
    if (footer.key_value_metadata != null) {
      footer.key_value_metadata.forEach(
          pair -> pairs.put(pair.key, pair.value == null ? "" : pair.value));
    }
    return new TimeRules(
        pairs, writer(), schema.root().name(), ZoneId.systemDefault(), everyInt96IsInstant);
  }

  @Override
  public void close() throws IOException {
    bytes.close();
  }
}
