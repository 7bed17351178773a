package dev.inlay.benchmarks;

import dev.inlay.harness.HiveServer;
import dev.inlay.harness.Session;
import dev.inlay.harness.SetUp;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Two fields of 30, in files that Spark wrote: as plain columns, shredded, and not shredded. */
final class VariantBenchmark {
  private static final int ROWS = 500_000;
  private static final int COPIES = 20;
  private static final int RUNS = 3;
  private static final String TYPE = "v struct<f3:bigint,f4:string>";
  private static final List<String> FORMS = List.of("plain", "shredded", "unshredded");

  private VariantBenchmark() {}

  static void run() throws Exception {
    Path data = Runner.data().resolve("variants");
    if (!Files.exists(data.resolve("unshredded-copies"))) {
      write(Files.createDirectories(data));
    }
    List<Double> scans = scanMillis(data);
    List<Double> spark = inSpark(data);
    Report.header(
        "Two fields of a VARIANT",
        "Form",
        "Scan, ms",
        "vs plain",
        "Hive, s",
        "Spark SQL, s",
        "vs Spark");
    try (HiveServer server =
            HiveServer.start(
                Files.createTempDirectory(data, "server"),
                launcher -> launcher.jvmOptions(List.of("-XX:TieredStopAtLevel=4")));
        Session hive = server.connect(SetUp.ADD_JAR_AND_HOOK, "tez")) {
      Set<List<String>> answers = new HashSet<>();
      for (int i = 0; i < FORMS.size(); i++) {
        String form = FORMS.get(i);
        hive.create(form + " (" + TYPE + ")", data.resolve(form + "-copies"));
        double best = Double.MAX_VALUE;
        for (int run = 0; run < RUNS; run++) {
          long start = System.nanoTime();
          answers.add(
              hive.rows("SELECT v.f3, v.f4, count(*) FROM " + form + " GROUP BY v.f3, v.f4"));
          best = Math.min(best, (double) (System.nanoTime() - start) / 1e9);
        }
        Report.row(
            form + (answers.size() > 1 ? " (answers differ)" : ""),
            Report.number(scans.get(i)),
            Report.ratio(scans.get(i), scans.get(0)),
            "%.2f".formatted(best),
            "%.2f".formatted(spark.get(i)),
            Report.ratio(spark.get(i), best));
      }
    }
  }

  private static void write(Path data) throws IOException, InterruptedException {
    String fields =
        IntStream.range(0, 30)
            .mapToObj(
                i ->
                    (i % 2 == 0
                            ? "'s' || pmod(xxhash64(id, %d), 40) f%<d"
                            : "pmod(xxhash64(id, %d), 25) f%<d")
                        .formatted(i))
            .collect(Collectors.joining(", ", "struct(", ")"));
    String insert =
        "INSERT OVERWRITE DIRECTORY '"
            + data
            + "/%s' USING parquet SELECT %s v FROM range(0, "
            + ROWS
            + ", 1, 1)";
    String variant = "to_variant_object(" + fields + ")";
    Runner.sparkSql(
        Files.write(
            data.resolve("write.sql"),
            List.of(
                insert.formatted("plain", fields),
                insert.formatted("shredded", variant),
                "SET spark.sql.variant.writeShredding.enabled=false",
                insert.formatted("unshredded", variant))));
    for (String form : FORMS) {
      Path copies = Files.createDirectories(data.resolve(form + "-copies"));
      try (DirectoryStream<Path> parts = Files.newDirectoryStream(data.resolve(form), "part-*")) {
        Path file = parts.iterator().next();
        for (int i = 0; i < COPIES; i++) {
          Files.createLink(copies.resolve(i + ".parquet"), file);
        }
      }
    }
  }

  /** The medians for all copies. The forms take turns in one JVM. */
  private static List<Double> scanMillis(Path data) throws IOException, InterruptedException {
    int rounds = 7;
    double[][] millis = new double[FORMS.size()][rounds];
    MapReduceReaders reader = new MapReduceReaders().with("inlay.schema", TYPE);
    for (int round = -3; round < rounds; round++) {
      for (int i = 0; i < FORMS.size(); i++) {
        long start = System.nanoTime();
        reader.batches(data.resolve(FORMS.get(i) + "-copies").toString(), false);
        millis[i][Math.max(0, round)] = (double) (System.nanoTime() - start) / 1e6;
      }
    }
    return Arrays.stream(millis)
        .map(each -> Arrays.stream(each).sorted().toArray()[rounds / 2])
        .toList();
  }

  private static List<Double> inSpark(Path data) throws IOException, InterruptedException {
    List<String> lines = new ArrayList<>();
    for (String form : FORMS) {
      String keys =
          form.equals("plain")
              ? "v.f3, v.f4"
              : "variant_get(v, '$.f3', 'bigint'), variant_get(v, '$.f4', 'string')";
      lines.addAll(
          Collections.nCopies(
              RUNS,
              "SELECT %s, count(*) FROM parquet.`%s/%s-copies` GROUP BY ALL"
                  .formatted(keys, data, form)));
    }
    List<Double> all =
        Runner.sparkSql(Files.write(data.resolve("read.sql"), lines)).stream()
            .map(Double::valueOf)
            .toList();
    return IntStream.range(0, FORMS.size())
        .mapToObj(i -> Collections.min(all.subList(i * RUNS, (i + 1) * RUNS)))
        .toList();
  }
}
