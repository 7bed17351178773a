package dev.inlay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DdlTest {
  @TempDir Path lake;

  @ParameterizedTest
  @CsvSource({
    "7, 10, int",
    "7, 04, string",
    "7, -0, string",
    "7, 1e3, string",
    "7, 3000000000, bigint",
    "2020-01-01, 2020-02-29, date",
    "2020-01-01, 2020-2-1, string",
    "true, false, boolean",
    "true, TRUE, string",
    "7, __HIVE_DEFAULT_PARTITION__, int"
  })
  void pathFieldIsTypedOnlyIfEveryValuePrintsBack(String one, String other, String type)
      throws Exception {
    Run.write("SELECT 1 AS id", lake.resolve("t/k=" + one + "/f"));
    Run.write("SELECT 1 AS id", lake.resolve("t/k=" + other + "/f"));

    assertThat(Run.of("ddl", lake.resolve("t")).out())
        .startsWith("CREATE EXTERNAL TABLE `t` (\n  `id` int,\n  `k` " + type + ")\n")
        .endsWith("/t';\n");
  }

  @Test
  void aVariantIsTextOrTheTypeOfItsShreddedParts() throws Exception {
    Path file =
        Run.write("SELECT {n: i, tags: ['a']}::VARIANT v FROM range(100) t(i)", lake.resolve("f"));
    Run plain = Run.of("ddl", file);

    assertThat(plain.out()).contains("`v` string)");
    assertThat(plain.err()).contains("--shredded");
    assertThat(Run.of("ddl", file, "--shredded").out())
        .contains("`v` struct<", "`n`:bigint", "`tags`:array<string>");
    assertThat(Run.of("describe", file).out()).containsPattern("Shredded +v struct<.*n:bigint");
    assertThat(Run.of("describe", file, "--json").out())
        .contains("\"type\":\"string\",\"shredded\":\"struct<");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1 AS \"a;b\"", "1 AS \"${x}\"", "{\"a-b\": 1} AS s"})
  void nameThatHiveCannotHoldIsLeftOutWithANote(String column) throws Exception {
    Path file = Run.write("SELECT {ok: 1, \"+1\": 2} AS votes, " + column, lake.resolve("f"));
    Run run = Run.of("ddl", file);

    assertThat(run.out()).contains("(\n  `votes` struct<`ok`:int>)\n");
    assertThat(run.err().lines()).hasSize(2).allMatch(note -> note.startsWith("Left out `"));
    assertThat(run.err()).contains("`votes`.`+1`");
    assertThat(Run.of("ddl", file, "-Dparquet.column.index.access=true").err())
        .contains("Hive cannot declare", "by position");
  }
}
