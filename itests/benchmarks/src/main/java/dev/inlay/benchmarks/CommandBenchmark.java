package dev.inlay.benchmarks;

import dev.inlay.sandbox.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;

/** The command line from start to exit, beside DuckDB writing the same rows as JSON. */
final class CommandBenchmark {
  private static final int RUNS = 3;

  private CommandBenchmark() {}

  static void run() throws Exception {
    Report.header("The command line, elapsed ms", "Table", "describe", "cat", "DuckDB to JSON");
    for (Workload workload :
        List.of(Workloads.SMALL_FILE, Workloads.SEED, Workloads.EVENTS, Workloads.FLAT)) {
      compare(workload.name, workload.file(Runner.data()));
    }
    compare("5,000 files", SmallFiles.table());
  }

  private static void compare(String name, Path table) throws Exception {
    Report.row(
        name,
        median(() -> inlay("describe", table)),
        median(() -> inlay("cat", table)),
        median(() -> duckDb(table)));
  }

  private static String median(Callable<?> work) throws Exception {
    double[] millis = new double[RUNS];
    for (int run = 0; run < RUNS; run++) {
      long start = System.nanoTime();
      work.call();
      millis[run] = (double) (System.nanoTime() - start) / 1e6;
    }
    Arrays.sort(millis);
    return Report.number(millis[RUNS / 2]);
  }

  private static boolean inlay(String command, Path table)
      throws IOException, InterruptedException {
    ProcessBuilder launcher =
        new ProcessBuilder(
            Checkout.home().resolve("bin/inlay").toString(), command, table.toString());
    if (launcher.inheritIO().redirectOutput(ProcessBuilder.Redirect.DISCARD).start().waitFor()
        != 0) {
      throw new IOException(command + " failed on " + table);
    }
    return true;
  }

  /** In this process and on one thread, so it pays nothing to start. */
  private static boolean duckDb(Path table) throws SQLException {
    String files =
        (Files.isDirectory(table) ? table.resolve("*") : table).toString().replace("'", "''");
    return Readers.inDuckDb(
        "COPY (FROM read_parquet('"
            + files
            + "')) TO '/dev/null' (FORMAT json, USE_TMP_FILE false)");
  }
}
