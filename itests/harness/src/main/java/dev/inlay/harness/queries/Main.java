package dev.inlay.harness.queries;

import dev.inlay.harness.HiveServer;
import dev.inlay.harness.HiveVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;

/** Runs a {@link Comparison} on its own, for bin/compare-queries. */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws IOException, SQLException {
    Path work = Files.createTempDirectory("inlay-queries");
    Path file = work.resolve("report.txt");
    System.out.println("Findings go to " + file + ", beside the tables and Hive's log.");
    Report report;
    try (HiveServer server = start(work.resolve("hive"))) {
      report = Comparison.run(server, work.resolve("lake"), file, 0);
    }
    System.out.println(report);
    report.complaints().forEach(System.out::println);
    System.exit(report.complaints().isEmpty() ? 0 : 1);
  }

  private static HiveServer start(Path home) throws IOException {
    String number = System.getProperty("hive");
    if (number == null) {
      return HiveServer.start(home, launcher -> launcher);
    }
    HiveVersion version =
        Arrays.stream(HiveVersion.values())
            .filter(each -> each.number().equals(number))
            .findAny()
            .orElseThrow(() -> new IllegalArgumentException("The matrix has no Hive " + number));
    return HiveServer.start(version, home, launcher -> launcher);
  }
}
