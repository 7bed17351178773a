package dev.inlay.testing;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** Writes one row group page by page, for files that no library would write. */
public final class RawFile {
  private static final byte[] MAGIC = "PAR1".getBytes(US_ASCII);

  /** A header and the bytes that follow it. */
  @SuppressWarnings("ArrayRecordComponent") // Pages are never compared.
  public record Page(PageHeader header, byte[] body) {
    public static Page data(int count, Encoding encoding, byte[]... parts) {
      byte[] body = concat(parts);
      return new Page(
          new PageHeader(PageType.DATA_PAGE, body.length, body.length)
              .setData_page_header(new DataPageHeader(count, encoding, Encoding.RLE, Encoding.RLE)),
          body);
    }

    public static Page dictionary(int count, byte[] body) {
      return new Page(
          new PageHeader(PageType.DICTIONARY_PAGE, body.length, body.length)
              .setDictionary_page_header(new DictionaryPageHeader(count, Encoding.PLAIN)),
          body);
    }

    public Page compressedTo(byte[] compressed) {
      return new Page(header.deepCopy().setCompressed_page_size(compressed.length), compressed);
    }
  }

  private RawFile() {}

  /** Writes one chunk for each leaf of the schema. */
  public static Path write(
      Path file, String fields, long rows, CompressionCodec codec, List<List<Page>> chunks)
      throws IOException {
    MessageType schema = MessageTypeParser.parseMessageType("message test {" + fields + "}");
    var description = new org.apache.parquet.hadoop.metadata.FileMetaData(schema, Map.of(), "test");
    FileMetaData footer =
        new ParquetMetadataConverter()
            .toParquetMetadata(
                1, new org.apache.parquet.hadoop.metadata.ParquetMetadata(description, List.of()));
    Iterator<SchemaElement> leaves =
        footer.schema.stream().filter(SchemaElement::isSetType).iterator();
    List<ColumnChunk> columns = new ArrayList<>();
    Files.createDirectories(file.getParent());
    try (FileOutputStream out = new FileOutputStream(file.toFile())) {
      out.write(MAGIC);
      for (List<Page> pages : chunks) {
        long start = out.getChannel().position();
        long values = 0;
        for (Page page : pages) {
          ByteArrayOutputStream header = new ByteArrayOutputStream();
          Util.writePageHeader(page.header, header);
          header.writeTo(out);
          out.write(page.body);
          values +=
              page.header.isSetData_page_header() ? page.header.data_page_header.num_values : 0;
        }
        long size = out.getChannel().position() - start;
        SchemaElement leaf = leaves.next();
        columns.add(
            new ColumnChunk(start)
                .setMeta_data(
                    new ColumnMetaData(
                        leaf.type,
                        List.of(),
                        List.of(leaf.name),
                        codec,
                        values,
                        size,
                        size,
                        start)));
      }
      footer.setNum_rows(rows).setRow_groups(List.of(new RowGroup(columns, 0, rows)));
      out.write(trailer(footer));
    }
    return file;
  }

  /** Writes a file of one uncompressed column. */
  public static Path write(Path file, String field, long rows, Page... pages) throws IOException {
    return write(file, field, rows, CompressionCodec.UNCOMPRESSED, List.of(List.of(pages)));
  }

  /** Rewrites the footer of any file. */
  public static Path editFooter(Path file, Consumer<FileMetaData> edit) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    FileMetaData footer = footerOf(bytes);
    edit.accept(footer);
    return Files.write(file, concat(Arrays.copyOf(bytes, footerStart(bytes)), trailer(footer)));
  }

  static FileMetaData footerOf(byte[] file) throws IOException {
    int start = footerStart(file);
    return Util.readFileMetaData(new ByteArrayInputStream(file, start, file.length - start));
  }

  public static int footerStart(byte[] file) {
    return file.length
        - 8
        - ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).getInt(file.length - 8);
  }

  private static byte[] trailer(FileMetaData footer) throws IOException {
    ByteArrayOutputStream encoded = new ByteArrayOutputStream();
    Util.writeFileMetaData(footer, encoded);
    return concat(encoded.toByteArray(), ints(encoded.size()), MAGIC);
  }

  /** A version 1 page's levels, from pairs of a count and a level. */
  public static byte[] runs(int... countsAndLevels) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    for (int i = 0; i < countsAndLevels.length; i += 2) {
      long header = 2L * countsAndLevels[i];
      for (; header >= 0x80; header >>>= 7) {
        out.write((int) header | 0x80);
      }
      out.write((int) header);
      out.write(countsAndLevels[i + 1]);
    }
    return concat(ints(out.size()), out.toByteArray());
  }

  public static byte[] levels(int... levels) {
    return runs(Arrays.stream(levels).flatMap(level -> IntStream.of(1, level)).toArray());
  }

  public static byte[] ints(int... values) {
    ByteBuffer out = ByteBuffer.allocate(4 * values.length).order(ByteOrder.LITTLE_ENDIAN);
    out.asIntBuffer().put(values);
    return out.array();
  }

  public static byte[] bytes(int... values) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Arrays.stream(values).forEach(out::write);
    return out.toByteArray();
  }

  public static byte[] concat(byte[]... parts) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Arrays.stream(parts).forEach(out::writeBytes);
    return out.toByteArray();
  }
}
