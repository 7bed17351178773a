package dev.inlay.internal.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.InlayException;
import dev.inlay.testing.ParquetJava;
import dev.inlay.testing.Scan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules for paths, seen through a MapReduce job. */
class PathFieldsTest {
  @TempDir Path lake;

  /** Writes files whose one row has the file's number as its id. */
  private void files(String... names) throws IOException {
    for (int i = 0; i < names.length; i++) {
      ParquetJava.writeIds(lake.resolve(names[i]), i);
    }
  }

  private Scan scan(String inputs) {
    return Scan.of(Arrays.stream(inputs.split(" ", -1)).map(input -> lake + "/" + input).toArray());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      t                      | [0, 1, a] [1, 1, b] [2, 2, a]
      t/                     | [0, 1, a] [1, 1, b] [2, 2, a]
      t/y=1                  | [0, 1, a] [1, 1, b]
      t/y=1/m=b              | [1, 1, b]
      t/y=2/m=a/f            | [2, 2, a]
      t/*                    | [0, 1, a] [1, 1, b] [2, 2, a]
      t/*/m=a                | [0, 1, a] [2, 2, a]
      t/y=[2-9]/*/f          | [2, 2, a]
      t/{y=1/m=b,y=2/m=a}    | [1, 1, b] [2, 2, a]
      t/y=1/m=b t/y=2/m=a    | [1, 1, b] [2, 2, a]
      t/y=1 t/y=1/m=b/f t/y=1 | [1, 1, b] [0, 1, a]
      """)
  void anyInputSeesEveryField(String inputs, String rows) throws IOException {
    files("t/y=1/m=a/f", "t/y=1/m=b/f", "t/y=2/m=a/f");

    assertThat(scan(inputs).text()).isEqualTo(rows);
    assertThat(scan(inputs).splits())
        .allSatisfy(split -> assertThat(split.partition().root().getName()).isEqualTo("t"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      K=04                         | string | 04
      k=04                         | int | 4
      k=a=b                        | string | a=b
      k=caf%C3%A9+%2525 100%       | string | café+%25 100%
      k=caf%E9                     | string | café
      k=NULL                       | string | NULL
      k=                           | string | ''
      k=__HIVE_DEFAULT_PARTITION__ | int | null
      k=TRUE                       | boolean | true
      k=-128                       | tinyint | -128
      k=1e3                        | double | 1000.0
      k=0.1                        | float | 0.1
      k=1.50                       | decimal(3,1) | 1.5
      k=1.5                        | decimal(30,2) | 1.50
      k=ab                         | char(5) | ab
      k=ab                         | varchar(2) | ab
      k=ab                         | binary | 6162
      k=2020-02-29                 | date | 2020-02-29
      k=1969-12-31 23%3A59%3A59.25 | timestamp | 1969-12-31T23:59:59.250
      k=2020-01-01T07%3A00         | timestamp | 2020-01-01T07:00
      """)
  void valuesTakeTheDeclaredType(String directory, String type, String value) throws IOException {
    files("t/" + directory + "/f");

    assertThat(scan("t").schema("k " + type).text()).isEqualTo("[" + value + "]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      abc | int
      128 | tinyint
      1.5 | bigint
      1d | double
      1e99 | float
      1.25 | decimal(3,1)
      100 | decimal(3,1)
      abc | varchar(2)
      yes | boolean
      2021-02-29 | date
      20200101 | date
      1 | array<int>
      """)
  void valueThatDoesNotFitNamesItsDirectory(String value, String type) throws IOException {
    files("t/k=" + value + "/f");

    assertThatThrownBy(scan("t").schema("id int, k " + type)::splits)
        .isInstanceOf(InlayException.class)
        .hasMessageContainingAll("t/k=" + value, type);
  }

  @Test
  void nullMarkerFollowsHivesSetting() throws IOException {
    files("t/k=none/f", "t/k=__HIVE_DEFAULT_PARTITION__/f");

    assertThat(scan("t").with("hive.exec.default.partition.name", "none").text())
        .isEqualTo("[1, __HIVE_DEFAULT_PARTITION__] [0, null]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"t", "t/*", "t/*/*"})
  void writersLitterIsSkipped(String input) throws IOException {
    files(
        "t/_k=1/f",
        "t/_k=1/plain/f",
        "t/_k=1/.f.swp",
        "t/_k=1/late._COPYING_",
        "t/_temporary/_k=2/f",
        "t/.staging/f",
        "t/_SUCCESS",
        "t/_k=1_$folder$");
    Files.createFile(lake.resolve("t/_k=1/empty"));

    assertThat(scan(input).text()).isEqualTo("[0, 1] [1, 1]");
  }

  @Test
  void climbingStopsAtAPlainDirectoryOrTheDeclaredRoot() throws IOException {
    files("year=1/export/env=prod/dt=2/f");
    String input = "year=1/export/env=prod/dt=2";

    assertThat(scan(input).text()).isEqualTo("[0, prod, 2]");
    assertThat(scan(input).with("inlay.root", lake + "/year=1/export/env=prod/").text())
        .isEqualTo("[0, 2]");
    assertThat(scan(input).with("inlay.root", lake).text()).isEqualTo("[0, 1, prod, 2]");
    assertThatThrownBy(scan(input).with("inlay.root", lake + "/other")::splits)
        .hasMessageContainingAll("inlay.root", "other");
  }

  @Test
  void layoutNamesPlainDirectories() throws IOException {
    files("t/2020/01/kind=a/f", "t/2021/02/kind=b/extra/f");

    assertThat(scan("t").with("inlay.layout", "{Year}/{month}").text())
        .isEqualTo("[0, 2020, 01, a] [1, 2021, 02, b]");
    assertThat(scan("t/*/01").with("inlay.layout", "{year}/{month}").text())
        .isEqualTo("[0, 2020, 01, a]");
    assertThat(
            scan("t/2021")
                .with("inlay.layout", "{year}/{month}")
                .with("inlay.root", lake + "/t")
                .text())
        .isEqualTo("[1, 2021, 02, b]");
    assertThatThrownBy(scan("t/2020").with("inlay.layout", "{year}/{month}")::splits)
        .hasMessageContainingAll("month", "inlay.root");
    assertThatThrownBy(scan("t").with("inlay.layout", "year/month")::splits)
        .hasMessageContaining("{year}/{month}");
  }

  @Test
  void directoryWinsUnlessItWasOnlyClimbed() throws IOException {
    ParquetJava.writeIds(lake.resolve("t/id=05/f"), 5);
    ParquetJava.writeIds(lake.resolve("t/id=6/f"), 6, 7);

    assertThat(scan("t").text()).isEqualTo("[05] [6] [6]");
    assertThat(scan("t/*").text()).isEqualTo("[05] [6] [6]");
    assertThat(scan("t/id=05").text()).isEqualTo("[05]");
    assertThatThrownBy(scan("t/id=6")::rows)
        .hasMessageContainingAll("id=6/f", "column id disagrees", "inlay.root");
    assertThat(scan("t/id=6").with("inlay.root", lake + "/t").text()).isEqualTo("[6] [6]");
    assertThat(scan("t/id=6").with("inlay.root", lake + "/t/id=6").text()).isEqualTo("[6] [7]");
  }

  @ParameterizedTest
  @CsvSource({"t/a=1/f, t/b=1/f", "t/a=1/f, t/f", "t/a=1/b=1/f, t/b=1/a=1/f"})
  void conflictingFieldsNameAnExampleOfEach(String one, String other) throws IOException {
    files(one, other);

    assertThatThrownBy(scan("t")::splits)
        .isInstanceOf(InlayException.class)
        .hasMessageContainingAll("conflicting", one, other);
  }

  @ParameterizedTest
  @CsvSource({
    "t/_delta_log/0.json, t, Delta",
    "t/_delta_log/0.json, t/k=1, Delta",
    "t/_delta_log/0.json, t/k=*, Delta",
    "t/.hoodie/hoodie.properties, t/k=1/f, Hudi",
    "t/_spark_metadata/0, t/k=1, Spark",
    "t/k=1/delta_0000001_0000001_0000/f, t, transactional",
    "t/k=1/base_0000002/f, t/k=1/base_0000002, transactional",
    "ice/metadata/v1.metadata.json, ice, Iceberg",
    "ice/metadata/v1.metadata.json, ice/data/k=1, Iceberg"
  })
  void tableFormatsAreRefused(String evidence, String input, String format) throws IOException {
    files("t/k=1/f", "ice/data/k=1/f", evidence);

    assertThatThrownBy(scan(input)::splits)
        .isInstanceOf(InlayException.class)
        .hasMessageContaining(format);
  }

  @Test
  void namesThatOnlyLookSpecialAreRead() throws IOException {
    files("delta_2020/f", "project/data/f", "project/metadata/notes", "t/k=a[1]/f");

    assertThat(scan("delta_2020 project/data").text()).isEqualTo("[0] [1]");
    assertThat(scan("t/k=a[1]").text()).isEqualTo("[3, a[1]]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"missing", "t/k=9*"})
  void inputThatMatchesNothingIsAnError(String input) throws IOException {
    files("t/k=1/f");

    assertThatThrownBy(scan("t " + input)::splits)
        .isInstanceOf(InlayException.class)
        .hasMessageContainingAll(input, "does not exist");
  }
}
