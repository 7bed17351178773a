package dev.inlay.internal.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.InlayException;
import dev.inlay.testing.ParquetJava;
import dev.inlay.testing.Scan;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GuardTest {
  @TempDir static Path lake;

  @BeforeAll
  static void writeTables() throws IOException {
    for (String leaf : List.of("t/dt=1/h=1", "t/dt=1/h=2", "t/dt=2/h=1", "flat")) {
      ParquetJava.writeIds(lake.resolve(leaf).resolve("f"), 1);
    }
  }

  private static Scan guarded(String inputs, String filter) {
    return Scan.of(Arrays.stream(inputs.split(" ", -1)).map(lake::resolve).toArray())
        .with("inlay.filter", filter)
        .with("inlay.require.partition.filter", "TRUE");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      flat         | ""                          | 1
      t/dt=1/h=1   | ""                          | 1
      t/dt=1       | id = 1                      | 2
      t/dt=2/h=1/f | ""                          | 1
      t/dt=[2-9]   | ""                          | 1
      t/*/h=2      | ""                          | 1
      t            | dt = '1' AND id = 1         | 2
      t            | dt = '9'                    | 0
      t            | dt = 1                      | 2
      t/*          | h > '1'                     | 1
      t            | dt = '2' OR h = '2'         | 2
      t            | NOT (dt < '2' OR id = 5)    | 1
      t            | dt LIKE '2%'                | 1
      t            | dt IS NULL                  | 0
      """)
  void confinedScansPass(String inputs, String filter, int rows) throws IOException {
    assertThat(guarded(inputs, filter).rows()).hasSize(rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      t          | ""                      | no condition
      t/*        | ""                      | no condition
      t/dt=*/h=* | id = 1                  | no condition
      t/*/*/f    | ""                      | no condition
      t/dt=1 t   | ""                      | no condition
      t          | dt = '1' OR id = 1      | joined by OR
      t          | dt IS NOT NULL          | only NULL or single values
      t          | dt NOT IN ('1', '3')    | only NULL or single values
      t          | dt < '2' OR dt >= '2'   | only NULL or single values
      t          | dt >= ''                | only NULL or single values
      t          | dt LIKE '%'             | only NULL or single values
      t          | dt = dt                 | cannot prune
      """)
  void otherScansAreRefusedWithTheReason(String inputs, String filter, String reason) {
    assertThatThrownBy(guarded(inputs, filter)::splits)
        .isInstanceOf(InlayException.class)
        .hasMessageContainingAll(lake + "/t", "dt, h", reason);
  }

  @Test
  void misspeltSwitchIsNotOff() {
    assertThatThrownBy(guarded("t", "").with("inlay.require.partition.filter", "yes")::splits)
        .hasMessageContaining("true or false");
  }
}
