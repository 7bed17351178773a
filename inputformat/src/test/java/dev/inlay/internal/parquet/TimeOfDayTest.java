package dev.inlay.internal.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.testing.ParquetJava;
import dev.inlay.testing.Scan;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A time that its writer moved to UTC can fall before midnight, or after the next. */
class TimeOfDayTest {
  @ParameterizedTest
  @CsvSource({
    "MICROS, -3600000000, 23:00:00",
    "NANOS, -1, 23:59:59.999999999",
    "MICROS, 86400000000, 24:00:00",
    "MICROS, 90000000000, 01:00:00"
  })
  void wrapsAroundTheDay(String unit, long stored, String time, @TempDir Path directory)
      throws IOException {
    Path file =
        ParquetJava.write(
            directory.resolve("t"),
            "required int64 t (TIME(" + unit + ",true));",
            row -> row.add("t", stored));

    assertThat(Scan.of(file).with("inlay.filter", "t = '" + time + "'").text())
        .isEqualTo("[" + time + "]");
  }
}
