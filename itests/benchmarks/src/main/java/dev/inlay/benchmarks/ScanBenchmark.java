package dev.inlay.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.inlay.benchmarks.Runner.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Full scans of each workload: batches beside every peer, rows, and the first scan of a JVM. */
final class ScanBenchmark {
  private static final List<String> STOCK_WORKLOADS =
      List.of("seed", "events", "deep", "embeddings", "flat");

  /** These readers report no checksum. */
  private static final List<String> UNCHECKED =
      List.of("floor", "duckdb", "pyarrow", "polars", "visit-only", "inlay-jdk8");

  private final Map<Path, Workload> workloads = new LinkedHashMap<>();
  private final Map<String, Map<Path, Result>> results = new HashMap<>();

  /** Takes the names of the workloads to run, or none for all. */
  ScanBenchmark(List<String> names) throws IOException, InterruptedException {
    for (Workload workload : Workloads.ALL) {
      if (names.isEmpty() || names.contains(workload.name)) {
        workloads.put(workload.file(Runner.data()), workload);
      }
    }
  }

  void batches(List<String> readers) throws IOException, InterruptedException {
    for (Map.Entry<Path, Workload> each : List.copyOf(workloads.entrySet())) {
      Path copy = Runner.data().resolve(each.getValue().name + " (Arrow).parquet");
      Optional<List<String>> rewrite =
          Runner.python(
              "rewrite", each.getKey().toString(), copy.toString(), each.getValue().layout.name());
      if (rewrite.isPresent()
          && (Files.exists(copy)
              || new ProcessBuilder(rewrite.get()).inheritIO().start().waitFor() == 0)) {
        workloads.put(copy, each.getValue());
      }
    }
    run(readers);
    Report.header(
        "Full scan, CPU ms",
        Stream.of(
                List.of("Workload"),
                readers,
                List.of("vs Trino, Spark", "vs DuckDB, pyarrow, Polars"))
            .flatMap(List::stream)
            .toArray(String[]::new));
    for (Path file : workloads.keySet()) {
      List<String> cells = new ArrayList<>(List.of(label(file)));
      for (String reader : readers) {
        cells.add(cell(reader, file));
      }
      cells.add(Report.ratio(fastest(file, "trino", "spark"), fastest(file, "inlay")));
      cells.add(Report.ratio(fastest(file, "duckdb", "pyarrow", "polars"), fastest(file, "inlay")));
      Report.row(cells.toArray());
    }
  }

  void rows() throws IOException, InterruptedException {
    workloads.values().removeIf(workload -> !STOCK_WORKLOADS.contains(workload.name));
    run(List.of("inlay-rows", "stock-rows", "visit-only", "inlay-mapreduce-rows"));
    Report.header(
        "Rows with every value visited, CPU ms",
        "Workload",
        "Inlay's inspectors",
        "Stock inspectors",
        "Ratio",
        "Visiting alone",
        "InlayRow");
    for (Path file : workloads.keySet()) {
      Report.row(
          label(file),
          cell("inlay-rows", file),
          cell("stock-rows", file),
          Report.ratio(fastest(file, "stock-rows"), fastest(file, "inlay-rows")),
          cell("visit-only", file),
          cell("inlay-mapreduce-rows", file));
    }
  }

  void cold() throws IOException, InterruptedException {
    workloads.values().removeIf(workload -> !STOCK_WORKLOADS.contains(workload.name));
    Report.header(
        "The first scan of a JVM, with class loading and compilation, CPU ms",
        "Workload",
        "inlay",
        "trino",
        "spark");
    for (Path file : workloads.keySet()) {
      List<String> cells = new ArrayList<>(List.of(label(file)));
      for (String reader : List.of("inlay", "trino", "spark")) {
        cells.add(
            Report.number(
                requireNonNull(Runner.run(reader, List.of(file), "-Dcold=true").get(file))
                    .firstMillis()));
      }
      Report.row(cells.toArray());
    }
  }

  private void run(List<String> readers) throws IOException, InterruptedException {
    for (String reader : readers) {
      List<Path> files =
          workloads.keySet().stream()
              .filter(file -> !reader.startsWith("stock") || STOCK_WORKLOADS.contains(label(file)))
              .toList();
      results.put(reader, Runner.run(reader, files));
    }
  }

  private static String label(Path file) {
    return String.valueOf(file.getFileName()).replace(".parquet", "");
  }

  private double fastest(Path file, String... readers) {
    return Arrays.stream(readers)
        .map(reader -> results.getOrDefault(reader, Map.of()).get(file))
        .filter(Objects::nonNull)
        .mapToDouble(Result::millis)
        .min()
        .orElse(Double.NaN);
  }

  private String cell(String reader, Path file) throws IOException {
    Result result = results.getOrDefault(reader, Map.of()).get(file);
    Workload workload = requireNonNull(workloads.get(file));
    boolean right =
        result == null
            || UNCHECKED.contains(reader)
            || (result.rows() == workload.rows
                && result.checksum().equals(Long.toString(workload.checksum(Runner.data()))));
    return Report.number(fastest(file, reader)) + (right ? "" : " WRONG");
  }
}
