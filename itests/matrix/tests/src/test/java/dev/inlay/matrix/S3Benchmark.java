package dev.inlay.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.harness.DuckDb;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;

/**
 * Times scans through S3A, with 20 ms added to each request. It runs under JUnit, but only when
 * named: {@code bin/matrix S3Benchmark}.
 */
class S3Benchmark {
  private static final int SMALL_FILES = 1000;
  private static final int WIDE_COLUMNS = 120;
  private static final int WIDE_ROWS = 400_000;

  @Test
  void smallFilesAndAWideOne() throws Exception {
    java.nio.file.Path small = Build.newDirectory("files").resolve("small.parquet");
    java.nio.file.Path wide = small.resolveSibling("wide.parquet");
    try (DuckDb duckDb = new DuckDb()) {
      duckDb.copy(
          "(SELECT range id, md5(range::VARCHAR) s FROM range(500))", small, "FORMAT parquet");
      duckDb.copy(
          "(SELECT range id, %s FROM range(%d))"
              .formatted(columns(1, "hash(range, %d)::DOUBLE c%<d"), WIDE_ROWS),
          wide,
          "FORMAT parquet, ROW_GROUP_SIZE 20480");
    }
    try (ObjectStore store = new ObjectStore();
        SlowLink link = new SlowLink(store.port(), Duration.ofMillis(20))) {
      Configuration conf = new Configuration();
      store.settings().forEach(conf::set);
      try (FileSystem bucket = FileSystem.newInstance(URI.create(ObjectStore.BUCKET), conf)) {
        bucket.copyFromLocalFile(new Path(wide.toUri()), new Path("/wide/0.parquet"));
        byte[] bytes = Files.readAllBytes(small);
        for (int i = 0; i < SMALL_FILES; i++) {
          try (OutputStream out = bucket.createFile(new Path("/small/" + i)).build()) {
            out.write(bytes);
          }
        }
      }
      conf.set("fs.s3a.endpoint", "http://127.0.0.1:" + link.port());

      time("1,000 small files", conf, "small", 500 * SMALL_FILES);
      conf.set("inlay.columns", "id," + columns(10, "c%d"));
      time("13 of 121 columns", conf, "wide", WIDE_ROWS);
    }
  }

  private static String columns(int step, String format) {
    return IntStream.rangeClosed(1, WIDE_COLUMNS / step)
        .mapToObj(i -> format.formatted(i * step))
        .collect(Collectors.joining(","));
  }

  private static void time(String name, Configuration conf, String table, int rows)
      throws IOException {
    for (int run = 1; run <= 2; run++) {
      long start = System.nanoTime();
      List<Long> ids = new Scan(conf, new Path(ObjectStore.BUCKET + "/" + table)).ids();
      System.out.printf(
          "On S3A, %s, run %d: %.1f s%n", name, run, (double) (System.nanoTime() - start) / 1e9);
      assertThat(ids.size()).isEqualTo(rows);
    }
  }
}
