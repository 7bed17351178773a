package dev.inlay.internal.table;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.InlayException;
import dev.inlay.InlayOption.Place;
import dev.inlay.mapred.InlayRowInputFormat;
import dev.inlay.testing.ParquetJava;
import dev.inlay.testing.Scan;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionCheckTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      JOB   | inlay.fitler                    | a = 1   | nearest is inlay.filter.
      JOB   | inlay.column                    | a       | nearest is inlay.columns.
      JOB   | Inlay.Root                      | /t      | nearest is inlay.root.
      JOB   | inlay.require.filter            | true    | nearest is inlay.require.partition.filter.
      TABLE | inlay.require_partition_filter  | true    | nearest is inlay.require.partition.filter.
      TABLE | inlay.writeable                 | ''      | nearest is inlay.writable.
      TABLE | inlay.shema                     | a int   | inlay.schema, which has no effect on a table
      JOB   | inlay.glob                      | *       | glob in the input path
      JOB   | inlay.writable                  | true    | property of a Hive table
      TABLE | inlay.filter                    | a = 1   | setting of a MapReduce job
      TABLE | inlay.report.scans              | true    | Use SET
      TABLE | inlay.require.partition.filter  | yes     | true or false
      JOB   | inlay.skipping                  | 0       | true or false
      TABLE | parquet.column.index.access     | on      | true or false
      TABLE | inlay.layout                    | y/m     | {year}/{month}
      TABLE | inlay.glob                      | ../*    | no .. or absolute part
      TABLE | inlay.glob                      | dt=[    | Cannot read the glob
      """)
  void refusesWithTheRemedy(Place place, String key, String value, String message) {
    assertThatThrownBy(() -> OptionCheck.check(Map.of(key, value).entrySet(), place))
        .isInstanceOf(InlayException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      TABLE | inlay.glob         | dt=2020-*/h=0[1-3]
      TABLE | inlay.writable     | ' TRUE '
      TABLE | inlay.root         | hdfs://name:8020/t
      TABLE | inlay.filter       | ''
      TABLE | inlays.anything    | x
      JOB   | inlay.layout       | {y}/{m}
      JOB   | inlay.report.scans | true
      """)
  void acceptsTheRest(Place place, String key, String value) {
    assertThatCode(() -> OptionCheck.check(Map.of(key, value).entrySet(), place))
        .doesNotThrowAnyException();
  }

  @Test
  void bothApisCheckTheirJob(@TempDir Path table) throws IOException {
    Scan scan =
        Scan.of(ParquetJava.writeIds(table.resolve("f"), 1)).with("inlay.filters", "id = 2");

    assertThatThrownBy(scan::splits).hasMessageContainingAll("inlay.filters", "is inlay.filter.");
    assertThatThrownBy(() -> new InlayRowInputFormat().getSplits(scan.conf(), 1))
        .hasMessageContainingAll("inlay.filters", "is inlay.filter.");
  }
}
