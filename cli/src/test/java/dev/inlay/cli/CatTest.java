package dev.inlay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CatTest {
  @TempDir Path table;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      0.1::FLOAT                                | 0.1
      ['nan'::DOUBLE, 'inf'::DOUBLE, '-inf'::DOUBLE] | ["NaN","Infinity","-Infinity"]
      0.00000001::DECIMAL(38,10)                | 0.0000000100
      18446744073709551615::UBIGINT             | 18446744073709551615
      'a"' ^ chr(10) ^ '😀'                     | "a\\"\\n😀"
      'abc'::BLOB                               | "YWJj"
      DATE '0001-01-01'                         | "0001-01-01"
      TIMESTAMP '2020-01-01 07:00:00.250'       | "2020-01-01 07:00:00.25"
      TIMESTAMP '52951-07-27 10:00:00'          | "52951-07-27 10:00:00"
      {A: [NULL, {b: true}]}                    | {"a":[null,{"b":true}]}
      map([DATE '2020-01-01'], [map([1], [NULL::INT])]) | {"2020-01-01":{"1":null}}
      """)
  void printsEachTypeAsJson(String value, String json) throws Exception {
    Path file = Run.write("SELECT " + value.replace("^", "||") + " AS V", table.resolve("f"));

    assertThat(Run.of("cat", file)).isEqualTo(new Run(0, "{\"v\":" + json + "}\n", ""));
  }

  @Test
  void optionsShapeTheOutput() throws Exception {
    Path odd = table.resolve("a, b");
    Run.write("SELECT i AS id, {x: i, y: -i} AS s FROM range(5) t(i)", odd.resolve("2020/f"));

    assertThat(
            Run.of(
                    "cat",
                    odd,
                    "--schema",
                    "s struct<x:int,y:double>, year int",
                    "--columns",
                    "year,s.y",
                    "--limit",
                    2,
                    "-D",
                    "inlay.layout={year}")
                .out())
        .isEqualTo("{\"year\":2020,\"s\":{\"y\":0.0}}\n{\"year\":2020,\"s\":{\"y\":-1.0}}\n");
  }

  @Test
  void errorsAreOneLine() throws Exception {
    Path file = Run.write("SELECT 1 AS id", table.resolve("f"));

    for (Run run :
        List.of(
            Run.of("cat"),
            Run.of("cat", file, "--limit", "x"),
            Run.of("cat", file, "--schema", "id nope"),
            Run.of("cat", file, "--columns", "nope"),
            Run.of("cat", file, "-D", "inlay.colums=id"),
            Run.of("describe", file, "-D", "inlay.rot=/"),
            Run.of("ddl", file, "-D", "inlay.rot=/"),
            Run.of("cat", file, "--limit", "x".repeat(80_000)),
            Run.of("cat", file, "--where", "id = 1 OR ".repeat(8000)),
            Run.of("cat", "nope://x/y"))) {
      assertThat(run.status()).isNotZero();
      assertThat(run.out()).isEmpty();
      assertThat(run.err().lines()).singleElement().asString().startsWith("inlay: ");
      assertThat(run.err()).hasSizeLessThan(900);
    }
  }

  @Test
  void relativePathMayHoldAColon() throws Exception {
    Run.write("SELECT 1 AS id", table.resolve("h=09:00/T09:23:11.parquet"));

    assertThat(Run.inOwnJvm(table, "64m", "cat", "h=09:00/T09:23:11.parquet"))
        .isEqualTo(new Run(0, "{\"id\":1,\"h\":\"09:00\"}\n", ""));
  }

  @Test
  void runningOutOfMemoryIsOneLine() throws Exception {
    String columns =
        IntStream.range(0, 64)
            .mapToObj(i -> "repeat('x', 1000000) AS c" + i)
            .collect(Collectors.joining(", "));
    Run.write("SELECT " + columns, table.resolve("f"));

    Run run = Run.inOwnJvm(table, "32m", "cat", "f");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err().lines())
        .singleElement()
        .asString()
        .startsWith("inlay: out of memory")
        .contains("INLAY_JAVA_OPTS");
  }
}
