package dev.inlay.internal.parquet.skip;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.internal.parquet.FileSummary;
import dev.inlay.internal.parquet.trust.Claim;
import dev.inlay.internal.scan.JobScan;
import dev.inlay.internal.table.DirectoryFilter;
import dev.inlay.internal.table.ScanPlan;
import dev.inlay.testing.Metadata;
import dev.inlay.testing.Scan;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileSummaryTest {
  /** The filter keeps rows of two pages of ten, in each of two columns. */
  @ParameterizedTest
  @CsvSource({PagedTable.PARQUET_JAVA + ", 1, 20, 16, 800", "Polars, 0, 0, 0, 0"})
  void countsWhatBelievedMetadataSkips(
      String writer, long believed, long pages, long skipped, long rows, @TempDir Path directory)
      throws IOException {
    Path file =
        PagedTable.write(
            directory,
            "required int32 id; required int32 twice;",
            (row, id) -> row.append("id", id).append("twice", 2 * id));
    JobScan scan =
        new JobScan(
            Scan.of(new Metadata(file, 0).saveAs(writer))
                .with("inlay.filter", "id BETWEEN 250 AND 350")
                .conf());
    ScanPlan plan = scan.table().list(DirectoryFilter.ALL);

    FileSummary summary =
        scan.summarize(plan.leaves().iterator().next(), scan.columns(plan)).get(0);

    assertThat(new long[] {summary.pages, summary.pagesSkipped, summary.rowsSkipped})
        .containsExactly(pages, skipped, rows);
    assertThat(summary.leaves.get("id").present).containsEntry(Claim.PAGE_INDEX, 1L);
    assertThat(summary.leaves.get("id").believed).containsEntry(Claim.PAGE_INDEX, believed);
  }
}
