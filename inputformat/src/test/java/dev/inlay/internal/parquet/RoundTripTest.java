package dev.inlay.internal.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.testing.DuckDb;
import dev.inlay.testing.RandomTable;
import dev.inlay.testing.Scan;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random nested tables read back as they were written. */
class RoundTripTest {
  @TempDir Path directory;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("seeds", 200));
  }

  static IntStream fewerSeeds() {
    return seeds().limit(seeds().count() / 4);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void readsWhatParquetJavaWrote(int seed) throws IOException {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    RandomTable table = RandomTable.write(directory.resolve("t.parquet"), true, random);
    Scan scan =
        Scan.of(table.file())
            .with("mapreduce.input.fileinputformat.split.maxsize", 4096 << random.nextInt(10));

    assertSameRows(
        scan.rowsFromBatches(new int[] {1, 7, 64, 1024}[random.nextInt(4)]), table.rows(), table);
    assertSameRows(scan.rows(), table.rows(), table);
  }

  @ParameterizedTest
  @MethodSource("fewerSeeds")
  void agreesWithDuckDbAsReaderAndWriter(int seed) throws IOException, SQLException {
    Random random = new Random(new SplittableRandom(~seed).nextLong());
    RandomTable table = RandomTable.write(directory.resolve("t.parquet"), false, random);
    Path copy = directory.resolve("copy.parquet");
    String codec =
        List.of("uncompressed", "snappy", "gzip", "zstd", "brotli", "lz4_raw").get(seed % 6);

    try (DuckDb duckDb = new DuckDb()) {
      assertSameRows(
          Scan.of(table.file()).rows(), duckDb.query("FROM '" + table.file() + "'"), table);
      duckDb.execute(
          "COPY (FROM '%s') TO '%s' (COMPRESSION %s, PARQUET_VERSION V%d, DICTIONARY_SIZE_LIMIT %d)"
              .formatted(
                  table.file(),
                  copy,
                  codec,
                  1 + random.nextInt(2),
                  random.nextBoolean() ? 1 : 5000));
    }
    assertSameRows(Scan.of(copy).rowsFromBatches(1024), table.rows(), table);
  }

  private static void assertSameRows(List<Object> read, List<Object> expected, RandomTable table) {
    assertThat(read.size()).as(table.schema()).isEqualTo(expected.size());
    for (int row = 0; row < read.size(); row++) {
      assertThat(read.get(row))
          .as("row %d of %s", row, table.schema())
          .isEqualTo(expected.get(row));
    }
  }
}
