package dev.inlay.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.harness.HiveServer;
import dev.inlay.harness.HiveVersion;
import dev.inlay.harness.queries.Comparison;
import dev.inlay.harness.queries.Report;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.TestReporter;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Generated queries have the same answers with the hook as in plain row mode, on the other Hives
 * than that of {@code mvn verify}.
 */
class GeneratedQueriesTest {
  /** Each version gets seeds of its own, so that together they cover more. */
  private static final long SEEDS_APART = 100_000;

  @ParameterizedTest
  @EnumSource(names = "HIVE_4_0", mode = EnumSource.Mode.EXCLUDE)
  @Timeout(value = 6, unit = TimeUnit.HOURS)
  void hookChangesNoAnswer(HiveVersion version, TestReporter reporter) throws Exception {
    Path work = Build.newDirectory("queries-" + version);
    long firstSeed = SEEDS_APART * (1 + List.of(HiveVersion.values()).indexOf(version));
    try (HiveServer server = Build.hive(version, launcher -> launcher)) {
      Report report =
          Comparison.run(server, work.resolve("lake"), work.resolve("report.txt"), firstSeed);

      reporter.publishEntry(report.toString());
      assertThat(report.complaints()).as(report.toString()).isEmpty();
    }
  }
}
