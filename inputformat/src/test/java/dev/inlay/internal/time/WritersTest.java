package dev.inlay.internal.time;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.testing.ParquetJava;
import dev.inlay.testing.RawFile;
import dev.inlay.testing.Scan;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.apache.parquet.example.data.simple.NanoTime;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Dates and times read as their writers meant them. See the README beside the files. */
class WritersTest {
  private static final ZoneId WRITTEN_IN = ZoneId.of("America/Los_Angeles");
  private static final ZoneId ELSEWHERE = ZoneId.of("Asia/Kolkata");
  private static final List<LocalDate> DAYS =
      Stream.of(
              "0001-01-05",
              "1001-01-01",
              "1500-03-01",
              "1582-10-04",
              "1582-10-15",
              "1850-01-01",
              "1899-12-31",
              "1969-12-31",
              "2020-07-01",
              "2050-07-01")
          .map(LocalDate::parse)
          .toList();
  private static final int FIRST_MODERN_ROW = 7;

  private final TimeZone original = TimeZone.getDefault();

  @AfterEach
  void restoreZone() {
    TimeZone.setDefault(original);
  }

  private static List<Object> read(Object file, ZoneId zone) throws IOException {
    TimeZone.setDefault(TimeZone.getTimeZone(zone));
    return Scan.of(file).rows();
  }

  private static List<Object> written(ZoneId shownIn) {
    List<Object> rows = new ArrayList<>();
    for (LocalDate day : DAYS) {
      LocalDateTime time =
          day.atTime(12, 34, 56, 123_456_000)
              .atZone(WRITTEN_IN)
              .withZoneSameInstant(shownIn)
              .toLocalDateTime();
      rows.add(List.of((long) rows.size(), day, time, List.of(List.of(day, time))));
    }
    return rows;
  }

  /** What a file stores decides what a reader in another zone sees. */
  enum Stores {
    WALL_CLOCK,
    INSTANT,
    /** Its times before 1900 depend on a zone that the footer does not give. */
    LEGACY_INSTANT
  }

  @ParameterizedTest
  @CsvSource({
    "hive-2.3.9, LEGACY_INSTANT",
    "hive-3.1.3, WALL_CLOCK",
    "hive-4.0.1, WALL_CLOCK",
    "hive-4.0.1-int64, WALL_CLOCK",
    "hive-4.0.1-legacy-zone-proleptic-date, WALL_CLOCK",
    "spark-2.4.8-int64, LEGACY_INSTANT",
    "spark-2.4.8-int96, LEGACY_INSTANT",
    "spark-4.3.0-corrected-int64, INSTANT",
    "spark-4.3.0-corrected-int96, INSTANT",
    "spark-4.3.0-legacy-int64, INSTANT",
    "spark-4.3.0-legacy-int96, INSTANT"
  })
  void realWriters(String writer, Stores stores) throws Exception {
    Path file = Path.of(getClass().getResource("/writers/" + writer + ".parquet").toURI());
    int first = stores == Stores.LEGACY_INSTANT ? FIRST_MODERN_ROW : 0;

    assertThat(read(file, WRITTEN_IN)).isEqualTo(written(WRITTEN_IN));
    assertThat(read(file, ELSEWHERE).subList(first, DAYS.size()))
        .isEqualTo(
            written(stores == Stores.WALL_CLOCK ? WRITTEN_IN : ELSEWHERE)
                .subList(first, DAYS.size()));
  }

  @Test
  void int96FromOtherWritersIsNotShifted(@TempDir Path directory) throws IOException {
    Path file =
        ParquetJava.write(
            directory.resolve("f"),
            "required int96 t;",
            row -> row.add("t", new NanoTime(2_440_588, 1)));
    assertThat(read(file, ELSEWHERE)).hasToString("[[1970-01-01T05:30:00.000000001]]");

    RawFile.editFooter(file, footer -> footer.setCreated_by("impala version 4.0"));
    assertThat(read(file, ELSEWHERE)).hasToString("[[1970-01-01T00:00:00.000000001]]");
  }

  /** The stored day is 0001-01-01 in the hybrid calendar, and two days earlier in the proleptic. */
  @ParameterizedTest
  @CsvSource({
    "parquet-mr version 1.10.1, org.apache.spark.sql.parquet.row.metadata={}, 0001-01-01",
    "parquet-mr, org.apache.spark.sql.parquet.row.metadata={}, 0001-01-01",
    "parquet-mr version 1.10.1, other=1, 0000-12-30",
    "parquet-mr version 1.10.1, org.apache.spark.sql.parquet.row.metadata={} org.apache.spark.version=3.1.0, 0000-12-30",
    "parquet-cpp-arrow version 14.0.1, org.apache.spark.sql.parquet.row.metadata={}, 0000-12-30",
    "parquet-rs version 53.0.0, org.apache.spark.sql.parquet.row.metadata={}, 0000-12-30",
    "parquet-cpp-arrow version 14.0.1, org.apache.spark.legacyDateTime= org.apache.spark.legacyINT96=, 0001-01-01"
  })
  void sparksSchemaAloneMeansHybridUnlessArrowCopiedIt(
      String createdBy, String keys, LocalDate day, @TempDir Path directory) throws IOException {
    int stored = -719_164;
    Map<String, String> footer =
        Stream.of(keys.split(" ", -1))
            .map(pair -> pair.split("=", -1))
            .collect(java.util.stream.Collectors.toMap(pair -> pair[0], pair -> pair[1]));
    Path file =
        ParquetJava.write(
            directory.resolve("f"),
            "required int32 d (DATE); required int64 t (TIMESTAMP(MILLIS,true)); required int96 u;",
            builder -> builder.withExtraMetaData(footer),
            List.of(
                row ->
                    row.append("d", stored)
                        .append("t", stored * 86_400_000L)
                        .add("u", new NanoTime(2_440_588 + stored, 0))));
    RawFile.editFooter(file, written -> written.setCreated_by(createdBy));

    assertThat(read(file, ZoneOffset.UTC))
        .containsExactly(List.of(day, day.atStartOfDay(), day.atStartOfDay()));
  }

  @Test
  void int96ThatOverflowedInSpark(@TempDir Path directory) throws IOException {
    long micros = 9_089_380_393_200_000_000L;
    long microsPerDay = 86_400_000_000L;
    long sinceJulianEpoch =
        BigInteger.valueOf(micros).add(BigInteger.valueOf(2_440_588 * microsPerDay)).longValue();
    NanoTime stored =
        new NanoTime(
            (int) (sinceJulianEpoch / microsPerDay), sinceJulianEpoch % microsPerDay * 1000);
    Path file =
        ParquetJava.write(
            directory.resolve("f"),
            "required int96 t;",
            builder -> builder.withExtraMetaData(Map.of("org.apache.spark.version", "3.5.0")),
            List.of(row -> row.add("t", stored)));

    assertThat(read(file, ZoneOffset.UTC))
        .containsExactly(
            List.of(LocalDateTime.ofEpochSecond(micros / 1_000_000, 0, ZoneOffset.UTC)));
  }

  @Test
  void offsetsChangeAtTheRightSecond() {
    WallClock clock = new WallClock(WallClock.History.PROLEPTIC, WRITTEN_IN, WRITTEN_IN);
    for (long second = 1_577_836_799L;
        second < 1_709_251_200L;
        second += second % 2 == 0 ? 3599 : 1) {
      long expected =
          Instant.ofEpochSecond(second)
              .atZone(WRITTEN_IN)
              .toLocalDateTime()
              .toEpochSecond(ZoneOffset.UTC);
      assertThat(clock.toWallClock(second)).isEqualTo(expected);
    }
  }

  @Test
  void hybridDaysAgreeWithGregorianCalendar() {
    GregorianCalendar hybrid = new GregorianCalendar(TimeZone.getTimeZone("UTC"));
    for (long day = -800_000; day < -140_000; day += 3) {
      hybrid.setTimeInMillis(day * 86_400_000);
      int year =
          hybrid.get(Calendar.ERA) == GregorianCalendar.AD
              ? hybrid.get(Calendar.YEAR)
              : 1 - hybrid.get(Calendar.YEAR);
      long expected =
          LocalDate.of(year, hybrid.get(Calendar.MONTH) + 1, 1).toEpochDay()
              + hybrid.get(Calendar.DAY_OF_MONTH)
              - 1;
      assertThat(HybridCalendar.toProleptic(day)).isEqualTo(expected);
    }
  }
}
