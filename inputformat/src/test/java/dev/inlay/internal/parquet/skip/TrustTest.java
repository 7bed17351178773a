package dev.inlay.internal.parquet.skip;

import static dev.inlay.internal.parquet.skip.PagedTable.LIST;
import static dev.inlay.internal.parquet.skip.PagedTable.PARQUET_JAVA;
import static dev.inlay.testing.RawFile.ints;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.ScanCounter;
import dev.inlay.testing.Metadata;
import dev.inlay.testing.RawFile;
import dev.inlay.testing.Scan;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.hadoop.rewrite.ParquetRewriter;
import org.apache.parquet.hadoop.rewrite.RewriteOptions;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whose metadata is believed, and that the known faults of the others lose no row. */
class TrustTest {
  @TempDir Path directory;

  private static String rows(Path file, String filter) throws IOException {
    return Scan.of(file).with("inlay.filter", filter).text();
  }

  private static boolean skips(Path file, String filter) throws IOException {
    return Scan.of(file).with("inlay.filter", filter).count(ScanCounter.ROW_GROUPS_SKIPPED) > 0;
  }

  /** The letters are the columns whose bounds skip, N for the null count of s, and B for bloom. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      parquet-mr version 1.16.0 (build 402c38)           | i u f s d v N B
      parquet-mr version 1.12.3-amzn-0 (build 402c38)    | i u f s d v N B
      parquet-mr version 1.10.1 (build 402c38)           | i u f s d v N
      parquet-mr version 1.8.1 (build 402c38)            | i N
      parquet-mr version 2.6.0 (build 402c38)            | ''
      parquet-mr compatible Photon version 0.2 (build 1) | ''
      parquet-mr                                         | ''
      parquet-cpp version 1.5.1-SNAPSHOT                 | i
      parquet-cpp-arrow version 10.0.1                   | i u f d
      parquet-cpp-arrow version 11.0.0-SNAPSHOT          | i u f d
      parquet-cpp-arrow version 11.0.0                   | i u f s d N
      parquet-cpp-arrow version 25.0.0                   | i u f s d N B
      parquet-cpp-velox version 0.0.0 (build 0)          | ''
      parquet-rs version 6.0.0 (build 402c38)            | ''
      parquet-rs version 49.0.0                          | i u s N B
      parquet-rs version 56.0.0                          | i u f s d N B
      DuckDB                                             | ''
      DuckDB version v1.5.1 (build 402c38)               | i u f s d N B
      impala version 2.12.0-cdh5.16.2 (build 402c38)     | ''
      impala version 4.4.0-RELEASE (build 402c38)        | i s d N
      parquet-mr-trino version 450 (build n/a)           | i f s d v N
      parquet-mr-trino version 480-e.5 (build n/a)       | i f s d v N B
      Polars                                             | ''
      Parquet.Net version 4.25.0 (build 0)               | ''
      parquet-go version latest                          | ''
      ''                                                 | ''
      """)
  void whatEachWriterIsBelievedOn(String createdBy, String believed) throws IOException {
    Binary one = Binary.fromConstantByteArray(new byte[] {0, 1});
    Path file =
        PagedTable.write(
            directory,
            "required int32 i; required int32 u (UINT_32); required double f; optional binary s (STRING);"
                + " required fixed_len_byte_array(2) d (DECIMAL(4,0)); required binary v (DECIMAL(4,0));",
            builder -> builder.withBloomFilterEnabled("i", true),
            (row, id) ->
                row.append("i", 2 * id)
                    .append("u", id)
                    .append("f", 1.0)
                    .append("s", "b")
                    .append("d", one)
                    .append("v", one));
    RawFile.editFooter(file, footer -> footer.setCreated_by(createdBy));

    StringBuilder skipping = new StringBuilder();
    for (String column : List.of("i", "u", "f", "s", "d", "v")) {
      String outside = column.equals("s") ? " = 'a'" : " = 5000";
      skipping.append(skips(file, column + outside) ? column + " " : "");
    }
    skipping.append(skips(file, "s IS NULL") ? "N " : "").append(skips(file, "i = 501") ? "B" : "");
    assertThat(skipping.toString().strip()).isEqualTo(believed);
  }

  private Metadata textWithOneNull() throws IOException {
    return new Metadata(
        PagedTable.write(
            directory,
            "optional binary s (STRING);",
            builder -> builder.withDictionaryEncoding(true),
            (row, id) -> {
              if (id != 500) {
                row.add("s", id < 999 ? "a" : "z");
              }
            }),
        0);
  }

  @Test
  void arrow10TakesBoundsFromTheFirstChunk() throws IOException {
    Metadata metadata = textWithOneNull();
    metadata.statistics.setMax_value("a".getBytes(UTF_8));

    assertThat(rows(metadata.saveAs("parquet-cpp-arrow version 10.0.1"), "s = 'z'"))
        .isEqualTo("[z]");
  }

  @Test
  void arrow5CountsNoNull() throws IOException {
    Metadata metadata = textWithOneNull();
    metadata.statistics.setNull_count(0);

    assertThat(rows(metadata.saveAs("parquet-cpp-arrow version 5.0.0"), "s IS NULL"))
        .isEqualTo("[null]");
  }

  @Test
  void aRewrittenFileIsBelievedNoMoreThanItsFirstWriter() throws IOException {
    Metadata metadata = textWithOneNull();
    metadata.statistics.setMax_value("a".getBytes(UTF_8));
    Path rewritten = directory.resolve("rewritten");
    try (ParquetRewriter rewriter =
        new ParquetRewriter(
            new RewriteOptions.Builder(
                    new PlainParquetConfiguration(),
                    new LocalInputFile(metadata.saveAs("parquet-cpp-arrow version 10.0.1")),
                    new LocalOutputFile(rewritten))
                .build())) {
      rewriter.processBlocks();
    }
    RawFile.editFooter(
        rewritten,
        footer -> {
          assertThat(footer.created_by).startsWith("parquet-mr");
          footer.row_groups.get(0).columns.get(0).meta_data.setStatistics(metadata.statistics);
        });

    assertThat(rows(rewritten, "s = 'z'")).isEqualTo("[z]");
  }

  @Test
  void parquetNetShiftsTimestampBounds() throws IOException {
    Metadata metadata =
        new Metadata(
            PagedTable.write(
                directory,
                "required int64 t (TIMESTAMP(MILLIS,false));",
                (row, id) -> row.add("t", (long) id)),
            0);
    int shift = 8 * 3_600_000;
    metadata.statistics.setMin_value(ints(shift, 0)).setMax_value(ints(shift + 999, 0));

    assertThat(
            rows(
                metadata.saveAs("Parquet.Net version 4.25.0 (build 0)"),
                "t = TIMESTAMP '1970-01-01 00:00:00'"))
        .isEqualTo("[1970-01-01T00:00]");
  }

  /** Under a name that is believed, the counts give the fault away. */
  @ParameterizedTest
  @ValueSource(strings = {"Polars", PARQUET_JAVA})
  void polarsCallsAPageWithNanAllNull(String writer) throws IOException {
    Metadata metadata =
        new Metadata(
            PagedTable.write(
                directory,
                "optional double f;",
                (row, id) -> {
                  if (id != 2) {
                    row.add("f", (double) id);
                  }
                }),
            0);
    metadata.pages.null_pages.set(0, true);

    assertThat(rows(metadata.saveAs(writer), "f = 1.0")).isEqualTo("[1.0]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Polars", PARQUET_JAVA})
  void polarsOrdersUnsignedNumbersAndWideDecimalsWrongly(String writer) throws IOException {
    Path file =
        PagedTable.write(
            directory,
            "required int32 u (UINT_32); required fixed_len_byte_array(12) d (DECIMAL(28,0));",
            (row, id) -> {
              int sign = id == 0 ? -1 : 0;
              row.append("u", id - 1)
                  .add(
                      "d",
                      Binary.fromConstantByteArray(ints(sign, sign, Integer.reverseBytes(id - 1))));
            });
    RawFile.editFooter(
        file,
        footer -> {
          footer.setCreated_by(writer);
          var chunks = footer.row_groups.get(0).columns;
          chunks.get(0).meta_data.statistics.setMin_value(ints(-1)).setMax_value(ints(998));
          chunks
              .get(1)
              .meta_data
              .statistics
              .setMin_value(ints(0, 0, 0))
              .setMax_value(ints(-1, -1, -1));
        });

    assertThat(rows(file, "u = 1")).isEqualTo("[1, 1]");
    assertThat(rows(file, "d = 5")).isEqualTo("[5, 5]");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void arrowRsCallsAListsPageAllNull(boolean countsLevels) throws IOException {
    Metadata metadata =
        new Metadata(
            PagedTable.write(
                directory,
                LIST,
                builder -> builder.withSizeStatisticsEnabled(countsLevels),
                (row, id) -> {
                  var list = row.addGroup("l");
                  list.addGroup("list").add("element", id);
                  list.addGroup("list");
                }),
            0);
    Collections.fill(metadata.pages.null_pages, true);
    Collections.fill(metadata.pages.min_values, ByteBuffer.allocate(0));
    Collections.fill(metadata.pages.max_values, ByteBuffer.allocate(0));

    assertThat(rows(metadata.saveAs("parquet-rs version 56.0.0"), "array_contains(l, 1)"))
        .isEqualTo("[[1, null]]");
  }

  @Test
  void aListsPagesWithNoValueAreSkippedByTheirCountsOfLevels() throws IOException {
    Path file =
        PagedTable.write(
            directory,
            LIST,
            (row, id) -> {
              if (id == 550) {
                row.addGroup("l").addGroup("list").add("element", 1);
              }
            });
    Scan scan = Scan.of(file).with("inlay.filter", "array_contains(l, 1)");

    assertThat(scan.text()).isEqualTo("[[1]]");
    assertThat(scan.count(ScanCounter.PAGES_READ)).isEqualTo(1);
  }

  /** The one long list leaves every wrong entry below the number of rows. */
  @ParameterizedTest
  @ValueSource(strings = {"parquet-go version latest", PARQUET_JAVA})
  void parquetGoCountsValuesInItsOffsetIndex(String writer) throws IOException {
    Metadata metadata =
        new Metadata(
            PagedTable.write(
                directory,
                "required int32 id; " + LIST,
                (row, id) -> {
                  var list = row.append("id", id).addGroup("l");
                  IntStream.range(0, id == 0 ? 31 : 1)
                      .forEach(i -> list.addGroup("list").add("element", id));
                }),
            1);
    metadata.offsets.page_locations.stream().skip(1).forEach(page -> page.first_row_index += 30);
    Path file = metadata.saveAs(writer);

    assertThat(rows(file, "id = 250")).isEqualTo("[250, [250]]");
    assertThat(rows(file, "array_contains(l, 210)")).isEqualTo("[210, [210]]");
  }

  @Test
  void anUnknownWriterIsFilteredByDictionaryAndByRow() throws IOException {
    Path file =
        PagedTable.write(
            directory,
            "required int32 id; required binary s (STRING); required int64 n;",
            builder -> builder.withDictionaryEncoding("s", true),
            (row, id) -> row.append("id", id).append("s", id % 2 == 0 ? "a" : "z").add("n", 7L));
    RawFile.editFooter(file, footer -> footer.setCreated_by("some writer"));
    Scan scan = Scan.of(file).with("inlay.filter", "id = 551");

    assertThat(skips(file, "s = 'm'")).isTrue();
    assertThat(scan.text()).isEqualTo("[551, z, 7]");
    assertThat(scan.count(ScanCounter.ROWS_READ)).isEqualTo(1);
    assertThat(scan.count(ScanCounter.PAGES_READ)).isEqualTo(10 + 3);
  }

  /** A believed writer's counts must explain its list of encodings. Another's may lie in both. */
  @ParameterizedTest
  @ValueSource(strings = {"some writer", PARQUET_JAVA})
  void countsOfEncodingsThatHideAFallBackToPlain(String writer) throws IOException {
    Metadata metadata =
        new Metadata(
            PagedTable.write(
                directory,
                "required int32 n;",
                builder -> builder.withDictionaryEncoding(true).withDictionaryPageSize(200),
                (row, id) -> row.add("n", id < 500 ? 0 : id)),
            0);
    assertThat(metadata.chunk.encodings).contains(Encoding.PLAIN, Encoding.PLAIN_DICTIONARY);
    metadata.chunk.setEncoding_stats(
        List.of(new PageEncodingStats(PageType.DATA_PAGE, Encoding.PLAIN_DICTIONARY, 10)));
    if (!writer.equals(PARQUET_JAVA)) {
      metadata.chunk.encodings.remove(Encoding.PLAIN);
    }

    assertThat(rows(metadata.saveAs(writer), "n = 700")).isEqualTo("[700]");
  }

  /** Two fields that Inlay does not read stand in for the counts, under the counts' ids. */
  private static Path saveInTotalOrder(Metadata metadata, long... nansByPage) throws IOException {
    metadata.statistics.setDistinct_count(Arrays.stream(nansByPage).sum());
    metadata.pages.setRepetition_level_histograms(Arrays.stream(nansByPage).boxed().toList());
    metadata.statistics.unsetMin();
    metadata.statistics.unsetMax();
    return metadata.saveAs(
        "parquet-mr version 1.18.0 (build 0)",
        Map.of("TYPE_ORDER", 2, "distinct_count", 9, "repetition_level_histograms", 8));
  }

  @Test
  void theTotalOrderSkipsEvenWhereNanWouldPass() throws IOException {
    Path file =
        PagedTable.write(directory, "required double f;", (row, id) -> row.add("f", (double) id));
    saveInTotalOrder(new Metadata(file, 0), new long[10]);

    assertThat(skips(file, "f < -1")).isTrue();
    assertThat(skips(file, "f > 1000")).isTrue();
    assertThat(Scan.of(file).with("inlay.filter", "f > 950").count(ScanCounter.PAGES_READ))
        .isEqualTo(1);
  }

  /** Page 2 has one NaN, and page 5 nothing else. */
  @Test
  void countedNansAreFoundAndSkipped() throws IOException {
    Path numbers =
        PagedTable.write(
            directory.resolve("numbers"),
            "required double f;",
            (row, id) -> row.add("f", (double) id));
    Path file =
        PagedTable.write(
            directory,
            "required double f;",
            (row, id) -> row.add("f", id == 250 || id / 100 == 5 ? Double.NaN : id));
    // This parquet-java writes no index of a chunk with NaN, so it is that of the same pages
    // without.
    Metadata withoutNan = new Metadata(numbers, 0);
    Metadata metadata = new Metadata(file, 0);
    metadata.pages = withoutNan.pages;
    metadata.statistics.setMax_value(withoutNan.statistics.max_value);
    metadata.statistics.setMin_value(withoutNan.statistics.min_value);
    metadata.pages.min_values.set(5, ByteBuffer.wrap(ints(0, 0x7ff80000)));
    metadata.pages.max_values.set(5, ByteBuffer.wrap(ints(0, 0x7ff80000)));
    saveInTotalOrder(metadata, 0, 0, 1, 0, 0, 100, 0, 0, 0, 0);

    Scan greatest = Scan.of(file).with("inlay.filter", "f > 1000");
    assertThat(greatest.rows()).isEqualTo(Collections.nCopies(101, List.of(Double.NaN)));
    assertThat(greatest.count(ScanCounter.PAGES_READ)).isEqualTo(2);
    assertThat(Scan.of(file).with("inlay.filter", "f = 7").count(ScanCounter.PAGES_READ))
        .isEqualTo(1);
  }

  @Test
  void anOrderThatIsStillUnknownIsNotBelieved() throws IOException {
    Path file =
        PagedTable.write(directory, "required double f;", (row, id) -> row.add("f", (double) id));
    Metadata metadata = new Metadata(file, 0);
    metadata.chunk.setStatistics(
        new Statistics().setMin_value(new byte[8]).setMax_value(new byte[8]));

    assertThat(rows(metadata.saveAs(PARQUET_JAVA, Map.of("TYPE_ORDER", 9)), "f = 7"))
        .isEqualTo("[7.0]");
  }
}
