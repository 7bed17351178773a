package dev.inlay.benchmarks;

import java.util.Arrays;
import java.util.List;

/** Runs one part of the benchmarks, or all. Later arguments narrow a part to some workloads. */
public final class Main {
  private static final List<String> PARTS =
      List.of(
          "scans",
          "rows",
          "cold",
          "skipping",
          "allocation",
          "files",
          "commands",
          "queries",
          "variants",
          "planning",
          "kernels");

  private Main() {}

  public static void main(String[] args) throws Exception {
    List<String> names = Arrays.stream(args).skip(1).toList();
    for (String part : args.length == 0 ? PARTS : List.of(args[0])) {
      switch (part) {
        case "scans" ->
            new ScanBenchmark(names)
                .batches(
                    List.of(
                        System.getenv()
                            .getOrDefault(
                                "READERS",
                                "floor inlay inlay-jdk8 trino spark duckdb pyarrow polars stock-vectors")
                            .split(" ", -1)));
        case "rows" -> new ScanBenchmark(names).rows();
        case "cold" -> new ScanBenchmark(names).cold();
        case "skipping" -> SkipBenchmark.run();
        case "allocation" -> AllocationBenchmark.run();
        case "files" -> SmallFiles.run();
        case "commands" -> CommandBenchmark.run();
        case "queries" -> QueryBenchmark.run(names);
        case "variants" -> VariantBenchmark.run();
        case "planning" -> PlanningBenchmark.run();
        case "kernels" -> org.openjdk.jmh.Main.main(new String[] {KernelBenchmark.class.getName()});
        default -> throw new IllegalArgumentException("Choose a part from " + PARTS);
      }
    }
  }
}
