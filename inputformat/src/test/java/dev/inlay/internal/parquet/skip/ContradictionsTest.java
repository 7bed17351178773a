package dev.inlay.internal.parquet.skip;

import static dev.inlay.internal.parquet.skip.PagedTable.LIST;
import static dev.inlay.internal.parquet.skip.PagedTable.PARQUET_JAVA;
import static dev.inlay.testing.RawFile.ints;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.testing.Metadata;
import dev.inlay.testing.Scan;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.format.PageLocation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Metadata under a believed name that contradicts itself or the pages is not used. */
class ContradictionsTest {
  private static final int ID = 0;
  private static final int NUMBER = 1;
  private static final int ELEMENT = 2;

  @TempDir Path directory;

  /** Each row has its id as n, unless it is row 7, and three times in a list. */
  private Path table(WriterVersion version) throws IOException {
    return PagedTable.write(
        directory.resolve(version.name()),
        "required int32 id; optional int32 n; " + LIST,
        builder ->
            builder
                .withWriterVersion(version)
                .withDictionaryEncoding("l.list.element", true)
                .withBloomFilterEnabled("id", true),
        (row, id) -> {
          var list = row.append("id", id).addGroup("l");
          IntStream.range(0, 3).forEach(i -> list.addGroup("list").add("element", id));
          if (id != 7) {
            row.add("n", id);
          }
        });
  }

  private static List<Object> rowsWith(int... ids) {
    return Arrays.stream(ids)
        .asLongStream()
        .<Object>mapToObj(id -> Arrays.asList(id, id == 7 ? null : id, List.of(id, id, id)))
        .toList();
  }

  private static Arguments lie(
      String what, int column, Consumer<Metadata> edit, String filter, int... ids) {
    return Arguments.argumentSet(what, column, edit, filter, ids);
  }

  private static Consumer<Metadata> moveRows(int fromPage, int toPage, int by) {
    return metadata ->
        metadata
            .offsets
            .page_locations
            .subList(fromPage, toPage)
            .forEach(page -> page.first_row_index += by);
  }

  static Stream<Arguments> lies() {
    return Stream.of(
        lie(
            "minimum above maximum",
            NUMBER,
            m -> m.statistics.setMin_value(ints(2000)),
            "n = 5",
            5),
        lie("all NULL with bounds", NUMBER, m -> m.statistics.setNull_count(1000), "n = 5", 5),
        lie(
            "more NULLs than rows",
            NUMBER,
            m -> m.statistics.setNull_count(1001).setMax_value(ints(1)),
            "n = 5",
            5),
        lie(
            "NULLs in a required column",
            ID,
            m -> m.statistics.setNull_count(1).setMax_value(ints(1)),
            "id = 5",
            5),
        lie(
            "a page's minimum above its maximum",
            NUMBER,
            m -> m.pages.min_values.set(0, ByteBuffer.wrap(ints(500))),
            "n = 5",
            5),
        lie(
            "pages' bounds outside the chunk's",
            NUMBER,
            m -> {
              m.pages.min_values.set(0, ByteBuffer.wrap(ints(-100)));
              m.pages.max_values.set(0, ByteBuffer.wrap(ints(-1)));
            },
            "n = 5",
            5),
        lie(
            "a NULL page with no NULL",
            NUMBER,
            m -> m.pages.null_pages.set(3, true),
            "n = 305",
            305),
        lie(
            "null counts that do not add up",
            NUMBER,
            m -> m.pages.null_counts.set(0, 0L),
            "n IS NULL",
            7),
        lie("too few bounds", NUMBER, m -> m.pages.min_values.remove(0), "n = 5", 5),
        lie("a page left out", NUMBER, m -> m.offsets.page_locations.remove(4), "id = 450", 450),
        lie(
            "the first page left out",
            NUMBER,
            m -> {
              m.offsets.page_locations.remove(0);
              moveRows(0, 9, -100).accept(m);
            },
            "id = 450",
            450),
        lie("rows past the end", ELEMENT, moveRows(1, 10, 200), "id = 450", 450),
        lie("later rows all moved", NUMBER, moveRows(1, 10, 30), "id = 450", 450),
        lie("later rows of the filter all moved", NUMBER, moveRows(1, 10, 30), "n = 410", 410),
        lie("one page moved", NUMBER, moveRows(4, 5, 30), "id = 450", 450),
        lie("one page of the filter moved", NUMBER, moveRows(4, 5, 30), "n = 410", 410),
        lie("one page of a list moved", ELEMENT, moveRows(4, 5, -30), "id = 450", 450),
        lie(
            "one page moved, after a right jump",
            NUMBER,
            moveRows(6, 7, 30),
            "id IN (250, 650, 950)",
            250,
            650,
            950),
        lie(
            "a list's page moved, after a right jump",
            ELEMENT,
            moveRows(6, 7, 30),
            "id IN (250, 650, 950)",
            250,
            650,
            950),
        lie(
            "an offset within a page",
            ELEMENT,
            m -> {
              List<PageLocation> pages = m.offsets.page_locations;
              pages.get(3).compressed_page_size += 9;
              pages.get(4).offset += 9;
              pages.get(4).compressed_page_size -= 9;
            },
            "id = 450",
            450),
        lie(
            "a bloom filter elsewhere",
            ID,
            m -> m.chunk.setBloom_filter_offset(5),
            "id = 450",
            450));
  }

  @ParameterizedTest
  @MethodSource("lies")
  void theRowsAreReadAllTheSame(int column, Consumer<Metadata> edit, String filter, int[] ids)
      throws IOException {
    for (WriterVersion version : WriterVersion.values()) {
      Metadata metadata = new Metadata(table(version), column);
      edit.accept(metadata);

      assertThat(Scan.of(metadata.saveAs(PARQUET_JAVA)).with("inlay.filter", filter).rows())
          .as(version.name())
          .isEqualTo(rowsWith(ids));
    }
  }

  @Test
  void aBloomFilterThatLacksTheMinimum() throws IOException {
    Path file = table(WriterVersion.PARQUET_1_0);
    Metadata metadata = new Metadata(file, ID);
    int end = (int) metadata.chunk.bloom_filter_offset + metadata.chunk.bloom_filter_length;
    byte[] bytes = Files.readAllBytes(file);
    Arrays.fill(
        bytes, end - Integer.highestOneBit(metadata.chunk.bloom_filter_length), end, (byte) 0);

    assertThat(Scan.of(Files.write(file, bytes)).with("inlay.filter", "id = 450").rows())
        .isEqualTo(rowsWith(450));
  }

  /** Page 3 has as many rows as the index says, and only page 5 shows that they were others. */
  @ParameterizedTest
  @ValueSource(ints = {NUMBER, ELEMENT})
  void aJumpThatProvesWrongLaterFailsTheScan(int column) throws IOException {
    Metadata metadata = new Metadata(table(WriterVersion.PARQUET_1_0), column);
    moveRows(2, 6, 30).accept(metadata);
    Scan scan = Scan.of(metadata.saveAs(PARQUET_JAVA)).with("inlay.filter", "id IN (350, 550)");

    assertThatThrownBy(scan::rows).hasMessageContainingAll("offset index", "inlay.skipping=false");
    assertThat(scan.with("inlay.skipping", false).rows()).isEqualTo(rowsWith(350, 550));
  }
}
