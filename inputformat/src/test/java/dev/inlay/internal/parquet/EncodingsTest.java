package dev.inlay.internal.parquet;

import static dev.inlay.testing.RawFile.bytes;
import static dev.inlay.testing.RawFile.concat;
import static dev.inlay.testing.RawFile.ints;
import static dev.inlay.testing.RawFile.levels;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.testing.ParquetJava;
import dev.inlay.testing.RawFile;
import dev.inlay.testing.RawFile.Page;
import dev.inlay.testing.Scan;
import io.airlift.compress.Compressor;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.lzo.LzoCompressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Encodings, framings and page cuts that today's libraries do not write. */
class EncodingsTest {
  private static final String LIST =
      "optional group a (LIST) { repeated group list { optional int32 element; } }";

  private Path file;

  @BeforeEach
  void nameFile(@TempDir Path directory) {
    file = directory.resolve("t.parquet");
  }

  @Test
  void rowCrossesThreePages() throws IOException {
    RawFile.write(
        file,
        LIST,
        3,
        Page.data(2, Encoding.PLAIN, levels(0, 0), levels(0, 3), ints(1)),
        Page.data(0, Encoding.PLAIN, levels(), levels()),
        Page.data(2, Encoding.PLAIN, levels(1, 1), levels(2, 3), ints(2)),
        Page.data(2, Encoding.PLAIN, levels(1, 0), levels(3, 1), ints(3)));

    for (int batchSize = 1; batchSize <= 3; batchSize++) {
      assertThat(Scan.of(file).rowsFromBatches(batchSize))
          .hasToString("[[null], [[1, null, 2, 3]], [[]]]");
    }
  }

  @Test
  void bitPackedLevelsStartAtTheHighBit() throws IOException {
    Page page =
        Page.data(
            5, Encoding.PLAIN, bytes(0b0110_0000), bytes(0b11_10_11_00, 0b01_000000), ints(7, 8));
    page.header()
        .data_page_header
        .setRepetition_level_encoding(Encoding.BIT_PACKED)
        .setDefinition_level_encoding(Encoding.BIT_PACKED);

    assertThat(Scan.of(RawFile.write(file, LIST, 3, page)).text())
        .isEqualTo("[[7, null, 8]] [null] [[]]");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 40})
  void pagesReturnToTheDictionary(int columns) throws IOException {
    List<Page> pages =
        List.of(
            Page.dictionary(2, concat(ints(1), bytes('a'), ints(1), bytes('b'))),
            Page.data(1, Encoding.PLAIN_DICTIONARY, bytes(1, 2, 1)),
            Page.data(1, Encoding.PLAIN, ints(1), bytes('c')),
            Page.data(1, Encoding.RLE_DICTIONARY, bytes(0, 2)));
    String fields =
        IntStream.range(0, columns)
            .mapToObj(i -> "required binary c" + i + " (STRING);")
            .collect(Collectors.joining());
    RawFile.write(
        file, fields, 3, CompressionCodec.UNCOMPRESSED, Collections.nCopies(columns, pages));

    assertThat(Scan.of(file).rows())
        .isEqualTo(
            Stream.of("b", "c", "a").map(text -> Collections.nCopies(columns, text)).toList());
  }

  @ParameterizedTest
  @ValueSource(ints = {15, 16, 28, 29, 32})
  void idsOfAnyWidth(int width) throws IOException {
    BigInteger packed = BigInteger.ZERO;
    for (int i = 0; i < 8; i++) {
      packed = packed.or(BigInteger.valueOf(i % 3).shiftLeft(i * width));
    }
    BigInteger bits = packed;
    byte[] group =
        bytes(IntStream.range(0, width).map(i -> bits.shiftRight(8 * i).intValue()).toArray());
    RawFile.write(
        file,
        "required int32 n;",
        8,
        Page.dictionary(3, ints(10, 11, 12)),
        Page.data(8, Encoding.RLE_DICTIONARY, bytes(width, 3), group));

    assertThat(Scan.of(file).text()).isEqualTo("[10] [11] [12] [10] [11] [12] [10] [11]");
  }

  @Test
  void pageOfNullsNeedsNoValues() throws IOException {
    RawFile.write(
        file,
        "optional int32 n;",
        2,
        Page.data(1, Encoding.DELTA_BINARY_PACKED, levels(0)),
        Page.data(1, Encoding.RLE_DICTIONARY, levels(0)));

    assertThat(Scan.of(file).text()).isEqualTo("[null] [null]");
  }

  @Test
  void prefixCarriesOverFromThePageBefore() throws IOException {
    IntFunction<byte[]> oneNumber = value -> bytes(0x80, 1, 4, 1, 2 * value);
    RawFile.write(
        file,
        "required binary s (STRING);",
        2,
        Page.data(
            1,
            Encoding.DELTA_BYTE_ARRAY,
            oneNumber.apply(0),
            oneNumber.apply(3),
            bytes('a', 'b', 'c')),
        Page.data(
            1, Encoding.DELTA_BYTE_ARRAY, oneNumber.apply(2), oneNumber.apply(1), bytes('x')));

    assertThat(Scan.of(file).text()).isEqualTo("[abc] [abx]");
  }

  static Stream<Arguments> framings() throws IOException {
    byte[] first = ints(1, 2);
    byte[] second = ints(3);
    Compressor lz4 = new Lz4Compressor();
    return Stream.of(
        Arguments.of(CompressionCodec.LZ4, block(lz4, concat(first, second))),
        Arguments.of(
            CompressionCodec.LZ4,
            concat(bigEndian(8), sized(lz4, first), bigEndian(4), sized(lz4, second))),
        Arguments.of(
            CompressionCodec.LZ4, concat(bigEndian(12), sized(lz4, first), sized(lz4, second))),
        Arguments.of(
            CompressionCodec.LZO,
            concat(bigEndian(12), sized(new LzoCompressor(), concat(first, second)))),
        Arguments.of(CompressionCodec.GZIP, concat(gzip(first), gzip(second))));
  }

  @ParameterizedTest
  @MethodSource("framings")
  void oldFramings(CompressionCodec codec, byte[] compressed) throws IOException {
    RawFile.write(
        file,
        "required int32 n;",
        3,
        codec,
        List.of(List.of(Page.data(3, Encoding.PLAIN, ints(1, 2, 3)).compressedTo(compressed))));

    assertThat(Scan.of(file).text()).isEqualTo("[1] [2] [3]");
  }

  @Test
  void headerWithLargeStatistics() throws IOException {
    Page page = Page.data(1, Encoding.PLAIN, ints(5));
    page.header()
        .data_page_header
        .setStatistics(new org.apache.parquet.format.Statistics().setMax(new byte[2 << 20]));

    assertThat(Scan.of(RawFile.write(file, "required int32 n;", 1, page)).text()).isEqualTo("[5]");
  }

  @Test
  void listsNestAHundredDeep() throws IOException {
    int depth = 100;
    String schema =
        "optional group a (LIST) { repeated group list { ".repeat(depth)
            + "optional int32 a;"
            + " } }".repeat(depth);
    Function<Integer, Consumer<Group>> nested =
        levels ->
            row -> {
              Group group = row;
              for (int i = 0; i < levels; i++) {
                group = group.addGroup("a").addGroup("list");
              }
              if (levels == depth) {
                group.add("a", 7);
              }
            };
    ParquetJava.write(file, schema, nested.apply(depth), nested.apply(70), nested.apply(0));

    assertThat(Scan.of(file).text())
        .isEqualTo(
            "[".repeat(101)
                + 7
                + "]".repeat(101)
                + " "
                + "[".repeat(71)
                + "null"
                + "]".repeat(71)
                + " [null]");
  }

  private static byte[] block(Compressor compressor, byte[] data) {
    byte[] out = new byte[compressor.maxCompressedLength(data.length)];
    return Arrays.copyOf(out, compressor.compress(data, 0, data.length, out, 0, out.length));
  }

  private static byte[] sized(Compressor compressor, byte[] data) {
    byte[] block = block(compressor, data);
    return concat(bigEndian(block.length), block);
  }

  private static byte[] bigEndian(int value) {
    return ints(Integer.reverseBytes(value));
  }

  private static byte[] gzip(byte[] data) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (GZIPOutputStream member = new GZIPOutputStream(out)) {
      member.write(data);
    }
    return out.toByteArray();
  }
}
