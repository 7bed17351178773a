package dev.inlay.internal.parquet;

import static dev.inlay.testing.RawFile.bytes;
import static dev.inlay.testing.RawFile.ints;
import static dev.inlay.testing.RawFile.levels;
import static dev.inlay.testing.RawFile.runs;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.InlayException;
import dev.inlay.internal.scan.JobReader;
import dev.inlay.internal.scan.JobScan;
import dev.inlay.testing.ParquetJava;
import dev.inlay.testing.RawFile;
import dev.inlay.testing.RawFile.Page;
import dev.inlay.testing.Scan;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each kind of damage gives one error that says where it is. These tests run in a 256 MB heap. */
@Timeout(30)
class BrokenFilesTest {
  private static final String LIST =
      "optional group a (LIST) { repeated group list { optional int32 element; } }";
  private static final String IN_LIST = "row group 0, column a.list.element";

  private Path file;

  @BeforeEach
  void nameFile(@TempDir Path directory) {
    file = directory.resolve("t.parquet");
  }

  private void assertRefused(String... parts) {
    assertThatThrownBy(() -> Scan.of(file).forEachBatch(batch -> {}))
        .isInstanceOf(InlayException.class)
        .hasMessageContaining(file.toString())
        .hasMessageContainingAll(parts);
  }

  static Stream<Arguments> badLists() {
    return Stream.of(
        Arguments.of(
            "middle of a row", 1, Page.data(2, Encoding.PLAIN, levels(1, 0), levels(2, 2))),
        Arguments.of("NULL or empty", 1, Page.data(2, Encoding.PLAIN, levels(0, 1), levels(0, 2))),
        Arguments.of("NULL or empty", 1, Page.data(2, Encoding.PLAIN, levels(0, 1), levels(2, 1))),
        Arguments.of("fewer rows", 3, Page.data(2, Encoding.PLAIN, levels(0, 0), levels(0, 0))),
        Arguments.of("more rows", 1, Page.data(2, Encoding.PLAIN, levels(0, 0), levels(0, 0))),
        Arguments.of("wider than", 1, Page.data(1, Encoding.PLAIN, levels(0), levels(4))),
        Arguments.of("ends before", 2, Page.data(2, Encoding.PLAIN, levels(0, 0), levels(3))),
        Arguments.of(
            "ends before", 2, Page.data(2, Encoding.PLAIN, levels(0, 0), levels(3, 3), ints(1))),
        Arguments.of(
            "needs a dictionary",
            1,
            Page.data(1, Encoding.RLE_DICTIONARY, levels(0), levels(3), bytes(1, 2, 0))),
        Arguments.of(
            "cannot hold",
            1,
            Page.data(1, Encoding.DELTA_BYTE_ARRAY, levels(0), levels(3), ints(1))),
        Arguments.of(
            "one row needs",
            1,
            Page.data(
                2_000_000_000,
                Encoding.PLAIN,
                runs(1, 0, 1_999_999_999, 1),
                runs(2_000_000_000, 2))));
  }

  @ParameterizedTest
  @MethodSource("badLists")
  void badLevelsOrValues(String cause, int rows, Page page) throws IOException {
    RawFile.write(file, LIST, rows, page);
    assertRefused(IN_LIST, cause);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void levelAboveTheSchemas(int runs) throws IOException {
    RawFile.write(
        file,
        "optional group s { optional int32 n; }",
        2,
        Page.data(2, Encoding.PLAIN, runs == 1 ? runs(2, 3) : levels(0, 3), ints(1, 2)));
    assertRefused("column s.n", "higher than the schema");
  }

  @Test
  void siblingsThatDisagree() throws IOException {
    RawFile.write(
        file,
        "repeated group s { optional int32 a; optional int32 b; }",
        1,
        CompressionCodec.UNCOMPRESSED,
        List.of(
            List.of(Page.data(2, Encoding.PLAIN, levels(0, 1), levels(1, 1))),
            List.of(Page.data(1, Encoding.PLAIN, levels(0), levels(1)))));
    assertRefused("column s.b", "disagree");
  }

  @Test
  void idPastTheDictionary() throws IOException {
    RawFile.write(
        file,
        "required int32 n;",
        1,
        Page.dictionary(3, ints(1, 2, 3)),
        Page.data(1, Encoding.RLE_DICTIONARY, bytes(2, 2, 3)));
    assertRefused("column n", "past the end of the dictionary");
  }

  @ParameterizedTest
  @ValueSource(strings = {"m", "m[1]", "m[99]"})
  void keyIdPastTheDictionaryIsNotAnAbsentKey(String use) throws IOException {
    RawFile.write(
        file,
        "required group m (MAP) { repeated group key_value { required int32 key; required int32 value; } }",
        1,
        CompressionCodec.UNCOMPRESSED,
        List.of(
            List.of(
                Page.dictionary(3, ints(1, 2, 3)),
                Page.data(1, Encoding.RLE_DICTIONARY, levels(0), levels(1), bytes(2, 2, 3))),
            List.of(Page.data(1, Encoding.PLAIN, levels(0), levels(1), ints(7)))));

    assertThatThrownBy(Scan.of(file).with("inlay.columns", use)::rows)
        .hasMessageContainingAll("column m.key_value.key", "past the end of the dictionary");
  }

  /** Taken for a NULL, the level would give the wanted row another row's value. */
  @Test
  void levelAboveTheSchemasAmongSkippedRows() throws IOException {
    int rows = 20_000;
    byte[] numbers = ints(IntStream.range(0, rows).toArray());
    RawFile.write(
        file,
        "required int32 id; optional group s { optional int32 n; }",
        rows,
        CompressionCodec.UNCOMPRESSED,
        List.of(
            List.of(Page.data(rows, Encoding.PLAIN, numbers)),
            List.of(
                Page.data(rows, Encoding.PLAIN, runs(9000, 2, 1, 3, rows - 9001, 2), numbers))));

    assertThatThrownBy(Scan.of(file).with("inlay.filter", "id = 19000")::rows)
        .hasMessageContainingAll("column s.n", "higher than the schema");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      int32 n (DECIMAL(2,1))    | 1000       | breaks its own precision | decimal(4,1) | 100.0
      int32 n (INT_8)           | 1000       | breaks its own type      | bigint       | 1000
      int32 n (TIME_MILLIS)     | 2000000000 | breaks its own type      | bigint       | 2000000000
      """)
  void valueOutsideItsOwnType(String field, int value, String cause, String wider, String read)
      throws IOException {
    ParquetJava.write(file, "required " + field + ";", row -> row.add("n", value));

    assertRefused("column n", cause);
    assertThat(Scan.of(file).schema("n " + wider).text()).isEqualTo("[" + read + "]");
  }

  @Test
  void wideDecimalWithTooManyDigits() throws IOException {
    Binary digits = Binary.fromConstantByteArray(BigInteger.TEN.pow(36).toByteArray());
    ParquetJava.write(file, "required binary n (DECIMAL(36,17));", row -> row.add("n", digits));

    assertRefused("column n", "breaks its own precision", "decimal(36,17)");
    assertThat(Scan.of(file).schema("n decimal(38,17)").text())
        .isEqualTo("[1" + "0".repeat(19) + "." + "0".repeat(17) + "]");
  }

  @ParameterizedTest
  @CsvSource({"false,50000", "false,150000", "true,50000", "true,100000", "true,150000"})
  void fileReplacedInMidQuery(boolean opened, int newRows) throws IOException {
    Scan scan = Scan.of(writeRandomNumbers(file, 100_000, 1));
    byte[] next = Files.readAllBytes(writeRandomNumbers(file.resolveSibling("next"), newRows, 2));
    try (JobReader reader = new JobScan(scan.conf()).open(scan.splits().get(0))) {
      assertThat(!opened || reader.next()).isTrue();
      Files.write(file, next);

      assertThatThrownBy(
              () -> {
                while (reader.next()) {
                  assertThat(reader.batch().size).isPositive();
                }
              })
          .isInstanceOf(InlayException.class)
          .hasMessageContainingAll(file.toString(), "replaced")
          .hasMessageNotContaining("corrupt");
    }
  }

  /** Strings of random lengths, so that no two files have their pages in the same places. */
  private static Path writeRandomNumbers(Path path, int rows, long seed) throws IOException {
    Random random = new Random(seed);
    return ParquetJava.write(
        path,
        "required binary n (STRING);",
        builder -> builder.withDictionaryEncoding(false),
        Collections.nCopies(rows, row -> row.add("n", "" + random.nextInt())));
  }

  @Test
  void dictionaryCountIsNotAllocated() throws IOException {
    RawFile.write(
        file,
        "required int32 n;",
        1,
        Page.dictionary(Integer.MAX_VALUE, ints(1)),
        Page.data(1, Encoding.RLE_DICTIONARY, bytes(0, 2)));
    assertRefused("column n", "too small");
  }

  @ParameterizedTest
  @EnumSource(CompressionCodec.class)
  void pageSizeIsNotAllocated(CompressionCodec codec) throws IOException {
    Page page = Page.data(1, Encoding.PLAIN, ints(1));
    page.header().setUncompressed_page_size(Integer.MAX_VALUE);
    RawFile.write(file, "required int32 n;", 1, codec, List.of(List.of(page)));
    assertRefused("column n", "a page");
  }

  @Test
  void snappyStreamLongerThanItsPage() throws IOException {
    Page page =
        Page.data(1, Encoding.PLAIN, ints(1))
            .compressedTo(org.xerial.snappy.Snappy.compress(new byte[1 << 20]));
    RawFile.write(file, "required int32 n;", 1, CompressionCodec.SNAPPY, List.of(List.of(page)));
    assertRefused("column n", "stated size");
  }

  @Test
  void checksumIsVerified() throws IOException {
    byte[] bytes = Files.readAllBytes(ParquetJava.writeIds(file, 0x4142434445464748L));
    bytes[new String(bytes, java.nio.charset.StandardCharsets.ISO_8859_1).indexOf("HGFEDCBA")] ^= 1;
    Files.write(file, bytes);
    assertRefused("row group 0, column id", "checksum");
  }

  @Test
  void nullMapKeyNamesTheRemedy() throws IOException {
    ParquetJava.write(
        file,
        "optional group m (MAP) { repeated group key_value { optional int32 key; optional int32 value; } }",
        row -> row.addGroup("m").addGroup("key_value").add("value", 1));
    assertRefused("column m", "NULL key");
    assertThat(Scan.of(file).schema("m array<struct<key:int,value:int>>").text())
        .isEqualTo("[[[null, 1]]]");
  }

  @Test
  void truncatedAtAnyLength() throws IOException {
    byte[] whole = Files.readAllBytes(ParquetJava.writeIds(file, 1, 2, 3));
    for (int length = 4; length < whole.length; length += 13) {
      Files.write(file, Arrays.copyOf(whole, length));
      assertRefused("truncated");
    }
  }

  @Test
  void notParquet() throws IOException {
    Files.writeString(file, "id,name\n1,a\n2,b\n");
    assertRefused("not a Parquet file");
  }

  @Test
  void rowGroupOutsideTheFileIsNotDropped() throws IOException {
    RawFile.editFooter(
        ParquetJava.writeIds(file, 1),
        footer -> footer.row_groups.get(0).columns.get(0).meta_data.setData_page_offset(1L << 40));
    assertRefused("column id", "outside the file");
  }

  @Test
  void nestingPastTheLimit() throws IOException {
    RawFile.editFooter(
        ParquetJava.writeIds(file, 1),
        footer ->
            footer.schema.addAll(
                1,
                Collections.nCopies(
                    100_000,
                    new SchemaElement("g")
                        .setRepetition_type(FieldRepetitionType.OPTIONAL)
                        .setNum_children(1))));
    assertRefused("limit of 255 levels");
  }

  @Test
  void footerPastTheLimit() throws IOException {
    try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
      sparse.seek(300 << 20);
      sparse.write(RawFile.concat(ints(290 << 20), "PAR1".getBytes(US_ASCII)));
    }
    assertRefused("the footer has", "limit");
  }

  @Test
  void listLengthInTheFooterIsNotAllocated() throws IOException {
    byte[] footer = bytes(0x15, 2, 0x19, 0xfc, 0xff, 0xff, 0xff, 0xff, 0x07);
    Files.write(
        file,
        RawFile.concat(
            "PAR1".getBytes(US_ASCII), footer, ints(footer.length), "PAR1".getBytes(US_ASCII)));
    assertRefused("footer is malformed");
  }

  @Test
  void fileRemovedAfterListing() throws IOException {
    Scan scan = Scan.of(ParquetJava.writeIds(file, 1));
    try (JobReader reader = new JobScan(scan.conf()).open(scan.splits().get(0))) {
      Files.delete(file);
      assertThatThrownBy(reader::next)
          .isInstanceOf(InlayException.class)
          .hasMessageContainingAll(file.toString(), "after it was listed");
    }
  }
}
