package dev.inlay.benchmarks;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A table of 5,000 small files, read through the input formats alone, with planning. */
final class SmallFiles {
  static final int COUNT = 5000;

  private SmallFiles() {}

  static void run() throws IOException, InterruptedException {
    Path table = table();
    double inlay =
        requireNonNull(Runner.run("inlay-mapreduce-rows", List.of(table)).get(table)).millis();
    double stock = requireNonNull(Runner.run("stock-rows", List.of(table)).get(table)).millis();
    Report.header(
        "5,000 files of 100 rows in MapReduce, every value visited, CPU ms",
        "InlayRow",
        "Stock rows",
        "Ratio");
    Report.row(Report.number(inlay), Report.number(stock), Report.ratio(stock, inlay));
  }

  static Path table() throws IOException, InterruptedException {
    return copies(Workloads.SMALL_FILE, COUNT);
  }

  /** A directory of links to a workload's file. */
  static Path copies(Workload workload, int count) throws IOException, InterruptedException {
    Path file = workload.file(Runner.data());
    Path directory = Files.createDirectories(Path.of(file + "-x" + count));
    for (int i = 0; i < count; i++) {
      Files.deleteIfExists(directory.resolve(i + ".parquet"));
      Files.createLink(directory.resolve(i + ".parquet"), file);
    }
    return directory;
  }
}
