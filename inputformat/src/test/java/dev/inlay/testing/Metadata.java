package dev.inlay.testing;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.protocol.TField;
import shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;

/** A file's footer and the page index of one chunk of its first row group, to be made to lie. */
public final class Metadata {
  public final FileMetaData footer;
  public final ColumnMetaData chunk;
  public final Statistics statistics;
  public ColumnIndex pages;
  public final OffsetIndex offsets;

  private final Path file;
  private final byte[] bytes;
  private final ColumnChunk column;

  public Metadata(Path file, int columnNumber) throws IOException {
    this.file = file;
    bytes = Files.readAllBytes(file);
    footer = RawFile.footerOf(bytes);
    column = footer.row_groups.get(0).columns.get(columnNumber);
    chunk = column.meta_data;
    statistics = chunk.statistics;
    pages =
        column.isSetColumn_index_offset()
            ? Util.readColumnIndex(at(column.column_index_offset))
            : null;
    offsets = Util.readOffsetIndex(at(column.offset_index_offset));
  }

  private ByteArrayInputStream at(long offset) {
    return new ByteArrayInputStream(bytes, (int) offset, bytes.length);
  }

  /** Writes the changes back, under a writer's name. */
  public Path saveAs(String createdBy) throws IOException {
    return saveAs(createdBy, Map.of());
  }

  /** Writes some fields under other ids, and so as fields that are newer than these classes. */
  public Path saveAs(String createdBy, Map<String, Integer> newIds) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(bytes, 0, RawFile.footerStart(bytes));
    if (pages != null) {
      column.setColumn_index_offset(out.size()).setColumn_index_length(write(pages, newIds, out));
    }
    column.setOffset_index_offset(out.size()).setOffset_index_length(write(offsets, newIds, out));
    out.writeBytes(RawFile.ints(write(footer.setCreated_by(createdBy), newIds, out)));
    out.writeBytes("PAR1".getBytes(US_ASCII));
    return Files.write(file, out.toByteArray());
  }

  private static int write(
      TBase<?, ?> structure, Map<String, Integer> newIds, ByteArrayOutputStream out)
      throws IOException {
    int start = out.size();
    try {
      structure.write(
          new TCompactProtocol(new TIOStreamTransport(out)) {
            @Override
            public void writeFieldBegin(TField field) throws TException {
              int id = newIds.getOrDefault(field.name, (int) field.id);
              super.writeFieldBegin(new TField(field.name, field.type, (short) id));
            }
          });
    } catch (TException e) {
      throw new IOException(e);
    }
    return out.size() - start;
  }
}
