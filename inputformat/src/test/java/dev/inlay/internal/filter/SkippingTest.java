package dev.inlay.internal.filter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.ScanCounter;
import dev.inlay.testing.ParquetJava;
import dev.inlay.testing.RawFile;
import dev.inlay.testing.Scan;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TimeZone;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What each kind of metadata lets a scan skip, and which metadata it must not believe. */
class SkippingTest {
  @TempDir Path directory;

  /** Ten row groups of 1,000 rows, in pages of 100. */
  private Path table(UnaryOperator<ExampleParquetWriter.Builder> settings) throws IOException {
    return ParquetJava.write(
        directory.resolve("t"),
        "required int64 id; optional group s { optional group t { optional int64 at; } optional int64 scattered; }"
            + " optional group tags (LIST) { repeated group list { optional binary element (STRING); } }"
            + " optional group attrs (MAP) { repeated group key_value { required binary key (STRING); optional binary value (STRING); } }",
        builder ->
            settings.apply(
                builder
                    .withRowGroupRowCountLimit(1000)
                    .withPageRowCountLimit(100)
                    .withMinRowCountForPageSizeCheck(1)
                    .withMaxRowCountForPageSizeCheck(1)),
        IntStream.range(0, 10_000)
            .<Consumer<Group>>mapToObj(
                id ->
                    row -> {
                      row.append("id", (long) id)
                          .addGroup("s")
                          .append("scattered", id * 7919L % 10_000)
                          .addGroup("t")
                          .add("at", (long) id);
                      Group tags = row.addGroup("tags");
                      List.of("a", "g" + id / 1000, "z")
                          .forEach(tag -> tags.addGroup("list").add("element", tag));
                      row.addGroup("attrs")
                          .addGroup("key_value")
                          .append("key", "k" + id / 2000)
                          .add("value", "v" + id / 1000);
                    })
            .toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      id = 4321                  | 1    | 9
      s.t.at >= 8500             | 1500 | 8
      s.t.at < 0                 | 0    | 10
      array_contains(tags, 'g3') | 1000 | 9
      attrs['k1'] = 'v2'         | 1000 | 9
      attrs['k1'] IS NOT NULL    | 2000 | 8
      s.scattered = 7919         | 1    | 9
      """)
  void boundsAndDictionariesSkipRowGroups(String filter, int rows, long skipped)
      throws IOException {
    Scan scan =
        Scan.of(table(builder -> builder.withBloomFilterEnabled("s.scattered", true)))
            .with("inlay.filter", filter);

    assertThat(scan.rows().size()).isEqualTo(rows);
    assertThat(scan.count(ScanCounter.ROW_GROUPS_SKIPPED)).isEqualTo(skipped);
    assertThat(scan.with("inlay.skipping", false).rows().size()).isEqualTo(rows);
    assertThat(scan.count(ScanCounter.ROW_GROUPS_SKIPPED)).isZero();
  }

  @Test
  void thePageIndexLeavesOnePageOfEachColumn() throws IOException {
    Scan scan =
        Scan.of(table(builder -> builder.withDictionaryEncoding(false)))
            .with("inlay.filter", "s.t.at = 4321");

    assertThat(scan.text()).isEqualTo("[4321, [[4321], 7999], [a, g4, z], {k2=v4}]");
    assertThat(scan.count(ScanCounter.PAGES_SKIPPED)).isGreaterThanOrEqualTo(6 * 9);
    assertThat(scan.count(ScanCounter.PAGES_READ)).isBetween(6L, 7L);
  }

  @Test
  void pagesWithNoSurvivorAreNotDecompressed() throws IOException {
    Scan scan =
        Scan.of(
                table(
                    builder -> builder.withDictionaryEncoding(false).withStatisticsEnabled(false)))
            .with("inlay.filter", "id = 4321");

    assertThat(scan.text()).isEqualTo("[4321, [[4321], 7999], [a, g4, z], {k2=v4}]");
    assertThat(scan.count(ScanCounter.PAGES_READ)).isEqualTo(100 + 6);
  }

  @Test
  void subscriptsNarrowListsAndMaps() throws IOException {
    Scan scan = Scan.of(table(builder -> builder)).with("inlay.filter", "id IN (0, 9999)");

    assertThat(scan.with("inlay.columns", "tags[1],attrs['k4']").text())
        .isEqualTo("[[a, g0], {}] [[a, g9], {k4=v9}]");
  }

  @ParameterizedTest
  @ValueSource(ints = {37, 5})
  void aNarrowedMapKeepsItsValuesWherePagesAreCutDifferently(int stride) throws IOException {
    List<String> keys =
        IntStream.iterate(40, key -> key < 80, key -> key + stride)
            .mapToObj(key -> "k" + key)
            .toList();
    Random random = new Random(1);
    List<Object> expected = new ArrayList<>();
    Consumer<Group> fill =
        row -> {
          Group map = row.addGroup("m");
          Map<String, String> used = new HashMap<>();
          for (int key = random.nextInt(100); key < 80; key += 1 + random.nextInt(2)) {
            Group entry = map.addGroup("key_value").append("key", "k" + key);
            String value =
                random.nextInt(5) == 0 ? null : "value " + random.nextInt(1 + expected.size());
            if (value != null) {
              entry.add("value", value);
            }
            if (keys.contains("k" + key)) {
              used.put("k" + key, value);
            }
          }
          expected.add(List.of(used));
        };
    // The values outgrow their dictionary part of the way through.
    Path file =
        ParquetJava.write(
            directory.resolve("t"),
            "optional group m (MAP) { repeated group key_value { required binary key (STRING); optional binary value (STRING); } }",
            builder -> builder.withPageSize(9000).withDictionaryPageSize(20_000),
            Collections.nCopies(3000, fill));

    assertThat(
            Scan.of(file)
                .with(
                    "inlay.columns",
                    keys.stream().map("m['%s']"::formatted).collect(Collectors.joining(",")))
                .rowsFromBatches(1024))
        .isEqualTo(expected);
  }

  @Test
  void theLastOfDuplicateKeysWinsInANarrowedMap() throws IOException {
    Path file =
        ParquetJava.write(
            directory.resolve("t"),
            "optional group m (MAP) { repeated group key_value { required binary key (STRING); optional int32 value; } }",
            row -> {
              Group map = row.addGroup("m");
              IntStream.range(0, 5)
                  .forEach(
                      i -> map.addGroup("key_value").append("key", "k" + i % 2).add("value", i));
            });

    assertThat(Scan.of(file).with("inlay.columns", "m['k1']").text()).isEqualTo("[{k1=3}]");
    assertThat(Scan.of(file).with("inlay.filter", "m['k1'] = 1").rows()).isEmpty();
  }

  @Test
  void oldSignedBoundsOfTextAreIgnored() throws IOException {
    Path file =
        withBounds(
            "required binary t (STRING);",
            new Statistics().setMin("é".getBytes(UTF_8)).setMax("m".getBytes(UTF_8)),
            List.of(row -> row.add("t", "a"), row -> row.add("t", "é"), row -> row.add("t", "m")));
    RawFile.editFooter(file, FileMetaData::unsetColumn_orders);

    assertThat(Scan.of(file).with("inlay.filter", "t = 'a' OR t > 'z'").text())
        .isEqualTo("[a] [é]");
  }

  @Test
  void boundsThatLeaveOutNanOrTheSignOfZeroLoseNoRow() throws IOException {
    Path file =
        withBounds(
            "required double x;",
            new Statistics().setMin_value(new byte[8]).setMax_value(new byte[8]),
            List.of(row -> row.add("x", -0.0), row -> row.add("x", Double.NaN)));

    assertThat(Scan.of(file).with("inlay.filter", "x > 5").text()).isEqualTo("[NaN]");
    assertThat(Scan.of(file).with("inlay.filter", "x = 0").text()).isEqualTo("[-0.0]");
  }

  @Test
  void truncatedBoundsAndPaddingLoseNoRow() throws IOException {
    Path file =
        ParquetJava.write(
            directory.resolve("t"),
            "required binary t (STRING);",
            builder ->
                builder
                    .withDictionaryEncoding(false)
                    .withStatisticsTruncateLength(3)
                    .withColumnIndexTruncateLength(3),
            List.of(row -> row.add("t", "ab  "), row -> row.add("t", "abcdefg")));

    assertThat(Scan.of(file).with("inlay.filter", "t = 'abcdefg'").rows()).hasSize(1);
    assertThat(
            Scan.of(file).schema("t char(5)").with("inlay.filter", "t IN ('ab', 'abcde')").rows())
        .hasSize(2);
  }

  @Test
  void int96BoundsAreIgnored() throws IOException {
    Function<Integer, Consumer<Group>> day =
        julian -> row -> row.add("t", Binary.fromConstantByteArray(RawFile.ints(0, 0, julian)));
    byte[] first = RawFile.ints(0, 0, 2_458_850);
    Path file =
        withBounds(
            "required int96 t;",
            new Statistics().setMin_value(first).setMax_value(first),
            List.of(day.apply(2_458_850), day.apply(2_459_216)));

    assertThat(Scan.of(file).with("inlay.filter", "t > '2020-06-01 00:00:00'").rows()).hasSize(1);
  }

  @Test
  void comparisonsHoldAtTheEndsOfBigint() throws IOException {
    Scan scan =
        Scan.of(ParquetJava.writeIds(directory.resolve("t"), Long.MIN_VALUE, -1, Long.MAX_VALUE));

    assertThat(scan.with("inlay.filter", "id > 1").text()).isEqualTo("[" + Long.MAX_VALUE + "]");
    assertThat(scan.with("inlay.filter", "id < -1").text()).isEqualTo("[" + Long.MIN_VALUE + "]");
    assertThat(
            scan.with("inlay.filter", "id BETWEEN -9223372036854775807 AND 9223372036854775806")
                .text())
        .isEqualTo("[-1]");
  }

  /** The middle instant shows a later time than either bound does. */
  @Test
  void boundsAroundAChangeOfClocksLoseNoRow() throws IOException {
    Path file =
        ParquetJava.write(
            directory.resolve("t"),
            "required int64 t (TIMESTAMP(MILLIS,true));",
            builder -> builder.withDictionaryEncoding(false),
            Stream.of("08:30", "08:59", "09:10")
                .map(time -> Instant.parse("2020-11-01T" + time + ":00Z"))
                .<Consumer<Group>>map(instant -> row -> row.add("t", instant.toEpochMilli()))
                .toList());
    TimeZone before = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone("America/Los_Angeles"));
    try {
      assertThat(Scan.of(file).with("inlay.filter", "t > '2020-11-01 01:45:00'").text())
          .isEqualTo("[2020-11-01T01:59]");
    } finally {
      TimeZone.setDefault(before);
    }
  }

  /** The Julian 1000-01-01 is stored as the number of the Gregorian 1000-01-06. */
  @Test
  void rebasedDatesAreSoughtAsTheyAreRead() throws IOException {
    Path file =
        ParquetJava.write(
            directory.resolve("t"),
            "required int32 d (DATE);",
            builder ->
                builder
                    .withDictionaryEncoding(false)
                    .withBloomFilterEnabled(true)
                    .withExtraMetaData(Map.of("org.apache.spark.version", "2.4.8")),
            IntStream.of(-1, 0, 1)
                .<Consumer<Group>>mapToObj(
                    days -> row -> row.add("d", (int) LocalDate.of(1000, 1, 6).toEpochDay() + days))
                .toList());
    assertThat(Scan.of(file).with("inlay.filter", "d = '1000-01-01'").text())
        .isEqualTo("[1000-01-01]");
    assertThat(
            Scan.of(file)
                .with("inlay.filter", "d = '1000-01-06'")
                .count(ScanCounter.ROW_GROUPS_SKIPPED))
        .isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 63, 64, 90})
  void longListsWithinAListAreCut(int index) throws IOException {
    Random random = new Random(index);
    List<Object> expected = new ArrayList<>();
    Consumer<Group> fill =
        row -> {
          Group outer = row.addGroup("a");
          List<Object> lists = new ArrayList<>();
          for (int i = 0; i < 6; i++) {
            Group inner = outer.addGroup("list").addGroup("element");
            int[] numbers = random.ints(random.nextInt(random.nextBoolean() ? 4 : 2000)).toArray();
            Arrays.stream(numbers).forEach(n -> inner.addGroup("list").add("element", n));
            lists.add(Arrays.stream(numbers).limit(index + 1).asLongStream().boxed().toList());
          }
          expected.add(List.of(lists.subList(0, 5)));
        };
    Path file =
        ParquetJava.write(
            directory.resolve("t"),
            "optional group a (LIST) { repeated group list { optional group element (LIST) { repeated group list { optional int32 element; } } } }",
            builder -> builder.withPageSize(30_000),
            Collections.nCopies(50, fill));
    Scan scan = Scan.of(file).with("inlay.columns", "a[4][%d]".formatted(index));
    assertThat(scan.rows().equals(expected)).isTrue();
    scan.forEachBatch(
        batch -> {
          ListColumnVector lists = (ListColumnVector) batch.cols[0];
          assertThat(((ListColumnVector) lists.child).childCount)
              .isLessThanOrEqualTo(lists.childCount * Math.max(64, index + 1));
        });
  }

  /** A file of one column, whose footer gives these statistics for it. */
  private Path withBounds(String field, Statistics bounds, List<Consumer<Group>> rows)
      throws IOException {
    Path file =
        ParquetJava.write(
            directory.resolve("t"), field, builder -> builder.withDictionaryEncoding(false), rows);
    return RawFile.editFooter(
        file, footer -> footer.row_groups.get(0).columns.get(0).meta_data.setStatistics(bounds));
  }
}
