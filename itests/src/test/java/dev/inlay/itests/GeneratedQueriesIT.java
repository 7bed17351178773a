package dev.inlay.itests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.harness.queries.Comparison;
import dev.inlay.harness.queries.Report;
import dev.inlay.sandbox.Checkout;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Generated queries have the same answers with the hook as in plain row mode. */
class GeneratedQueriesIT {
  @Test
  void hookChangesNoAnswer(@TempDir Path lake) throws Exception {
    Path findings = Checkout.home().resolve("itests/target/generated-queries.txt");

    Report report = Comparison.run(Hive.server(), lake, findings, 0);

    assertThat(report.complaints()).as(report.toString()).isEmpty();
  }
}
