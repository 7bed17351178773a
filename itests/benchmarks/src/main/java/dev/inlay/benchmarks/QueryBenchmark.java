package dev.inlay.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.inlay.harness.DuckDb;
import dev.inlay.harness.HiveServer;
import dev.inlay.harness.Session;
import dev.inlay.harness.SetUp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;

/**
 * Whole queries in Hive on local Tez, beside DuckDB and Spark SQL. Each runs one task at a time.
 */
final class QueryBenchmark {
  private static final int RUNS = 2;

  /** The least elapsed seconds of the runs, and the last run's rows. */
  private record Timed(double seconds, List<String> rows) {}

  private final List<WholeQuery> queries;
  private final Map<String, Path> tables = new LinkedHashMap<>();

  private QueryBenchmark(List<WholeQuery> queries) {
    this.queries = queries;
  }

  /** Takes the starts of the names of the queries to run, or none for all. */
  static void run(List<String> names) throws Exception {
    Path work = Files.createTempDirectory(Runner.data(), "queries");
    try {
      new QueryBenchmark(
              WholeQuery.ALL.stream()
                  .filter(
                      query -> names.isEmpty() || names.stream().anyMatch(query.name()::startsWith))
                  .toList())
          .compare(work);
    } finally {
      FileUtils.deleteQuietly(work.toFile());
    }
  }

  private void compare(Path work) throws Exception {
    tables.put("events", SmallFiles.copies(Workloads.EVENTS, 20));
    tables.put(
        "deep",
        SmallFiles.copies(
            Workloads.ALL.stream().filter(each -> each.name.equals("deep")).findAny().orElseThrow(),
            20));
    tables.put("flat", SmallFiles.copies(Workloads.FLAT, 10));
    tables.put("countries", Files.createDirectory(work.resolve("countries")));
    List<Timed> duckDb = inDuckDb();
    List<Timed> inlay = inHive(work);
    List<Double> spark = inSpark(work);
    Report.header(
        "Whole queries, seconds", "Query", "Inlay", "DuckDB", "Spark SQL", "vs DuckDB", "vs Spark");
    double[] means = {1, 1, 1};
    for (int i = 0; i < queries.size(); i++) {
      double[] seconds = {inlay.get(i).seconds, duckDb.get(i).seconds, spark.get(i)};
      row(
          queries.get(i).name()
              + (agree(inlay.get(i).rows, duckDb.get(i).rows) ? "" : " (answers differ)"),
          seconds);
      Arrays.setAll(
          means, engine -> means[engine] * Math.pow(seconds[engine], 1.0 / queries.size()));
    }
    row("Geometric mean", means);
  }

  private static void row(String name, double[] seconds) {
    Report.row(
        name,
        "%.2f".formatted(seconds[0]),
        "%.2f".formatted(seconds[1]),
        "%.2f".formatted(seconds[2]),
        Report.ratio(seconds[1], seconds[0]),
        Report.ratio(seconds[2], seconds[0]));
  }

  private List<Timed> inDuckDb() throws Exception {
    try (DuckDb duckDb = new DuckDb()) {
      duckDb.copy(
          "(SELECT 'C' || range code, 'R' || range % 7 region FROM range(200))",
          requireNonNull(tables.get("countries")).resolve("0.parquet"), "FORMAT parquet");
      duckDb.rows("SET threads = 1");
      for (Map.Entry<String, Path> table : tables.entrySet()) {
        duckDb.rows(
            "CREATE VIEW %s AS FROM '%s/*.parquet'".formatted(table.getKey(), table.getValue()));
      }
      List<Timed> times = new ArrayList<>();
      for (WholeQuery query : queries) {
        times.add(time(() -> duckDb.rows(query.duckDb())));
      }
      return times;
    }
  }

  private List<Timed> inHive(Path work) throws Exception {
    // Unlike a test's, this server lives long enough to need the optimizing compiler.
    List<String> optimizing = List.of("-XX:TieredStopAtLevel=4");
    try (HiveServer server =
            HiveServer.start(work.resolve("server"), launcher -> launcher.jvmOptions(optimizing));
        Session hive = server.connect(SetUp.ADD_JAR_AND_HOOK, "tez")) {
      for (Map.Entry<String, Path> table : tables.entrySet()) {
        hive.create(table.getKey(), table.getValue());
      }
      List<Timed> times = new ArrayList<>();
      for (WholeQuery query : queries) {
        times.add(time(() -> hive.rows(query.hive())));
      }
      return times;
    }
  }

  private List<Double> inSpark(Path work) throws IOException, InterruptedException {
    List<String> lines = new ArrayList<>();
    tables.forEach(
        (name, path) ->
            lines.add(
                "CREATE TEMPORARY VIEW %s USING parquet OPTIONS (path '%s')"
                    .formatted(name, path)));
    queries.forEach(query -> lines.addAll(Collections.nCopies(RUNS, query.spark())));
    List<Double> all =
        Runner.sparkSql(Files.write(work.resolve("spark.sql"), lines)).stream()
            .skip(tables.size())
            .map(Double::valueOf)
            .toList();
    return IntStream.range(0, queries.size())
        .mapToObj(i -> Collections.min(all.subList(i * RUNS, (i + 1) * RUNS)))
        .toList();
  }

  private static Timed time(Callable<List<String>> query) throws Exception {
    Timed best = new Timed(Double.MAX_VALUE, List.of());
    for (int run = 0; run < RUNS; run++) {
      long start = System.nanoTime();
      List<String> rows = query.call();
      best = new Timed(Math.min(best.seconds, (double) (System.nanoTime() - start) / 1e9), rows);
    }
    return best;
  }

  /** Numbers may be spelt differently, and sums of doubles differ in their last digits. */
  private static boolean agree(List<String> ours, List<String> theirs) {
    String[] cells = String.join("\t", ours).split("\t", -1);
    String[] others = String.join("\t", theirs).split("\t", -1);
    return cells.length == others.length
        && IntStream.range(0, cells.length)
            .allMatch(
                i ->
                    cells[i].equals(others[i])
                        || ((cells[i] + others[i]).matches("[-\\d.E]+")
                            && Math.abs(
                                    Double.parseDouble(cells[i]) / Double.parseDouble(others[i])
                                        - 1)
                                < 1e-9));
  }
}
