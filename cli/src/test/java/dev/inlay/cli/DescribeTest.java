package dev.inlay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.internal.scan.JobScan;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DescribeTest {
  @TempDir Path table;
  private long size;

  @BeforeEach
  void writeTable() throws Exception {
    for (String leaf : List.of("m=9/k=a", "m=10/k=a", "m=10/k=__HIVE_DEFAULT_PARTITION__")) {
      size = Files.size(Run.write("SELECT 1 AS id, [{x: 1}] AS a", table.resolve(leaf + "/f")));
    }
    Files.createFile(table.resolve("_SUCCESS"));
  }

  @Test
  void textShowsWhatAFilterKeeps() {
    assertThat(Run.of("describe", table, "--where", "m > 9 AND id = 1"))
        .isEqualTo(
            new Run(
                0,
                """
        Root         file:%1$s
        Path fields  m: 2 values, from 9 to 10
                     k: 1 value, a, and NULL
        Kept         2 partitions, 2 files, %2$,d bytes
        Pruned       1 partition, 1 file, %3$,d bytes
        Skipped      file:%1$s/_SUCCESS (hidden)
        Conflicts    none
        Columns      id int
                     a array<struct<x:int>>
                     m string
                     k string
        """
                    .formatted(table, 2 * size, size),
                ""));
  }

  @Test
  void jsonOfALeaf() {
    assertThat(Run.of("describe", table.resolve("m=9/k=a"), "--json", "--schema", "id int").out())
        .isEqualToIgnoringWhitespace(
            """
        {"roots":["file:%s"],"partitioned":true,"fields":[{"name":"m","values":1,"min":"9","max":"9","hasNull":false},
        {"name":"k","values":1,"min":"a","max":"a","hasNull":false}],"kept":{"partitions":1,"files":1,"bytes":%d},
        "pruned":{"partitions":0,"files":0,"bytes":0},"skipped":[],"conflicts":[],
        "columns":[{"name":"id","type":"int"},{"name":"m","type":"string"},{"name":"k","type":"string"}]}
        """
                .formatted(table, size));
  }

  /** DuckDB writes row groups of 122,880 rows, and no page index. */
  @Test
  void filesShowWhatIsStoredAndWhatAFilterSkips() throws Exception {
    Run.write(
        "SELECT range::int AS id, [{x: 1}] AS a FROM range(300000)", table.resolve("m=11/k=b/f"));
    String where = "m = 11 AND id < 10";

    assertThat(Run.of("describe", table, "--files", "--where", where).out())
        .containsPattern("Writers +DuckDB version .*: 1 file\\R")
        .contains("m=11/k=b/f: 300,000 rows, 3 row groups, snappy")
        .containsPattern("(99\\.\\d|100\\.0)% id: bounds, null counts\\R")
        .containsSubsequence(
            "2 of 3 row groups", "0 of 0 indexed pages", "177,120 of 300,000 rows");
    assertThat(Run.of("describe", table, "--files", "--json", "--where", where).out())
        .contains(
            "\"rows\":300000,\"rowsSkipped\":177120,\"rowGroups\":3,\"rowGroupsSkipped\":2,",
            "{\"kind\":\"bounds\",\"present\":3,\"believed\":3}");
    assertThat(Run.of("describe", table, "--files").out())
        .contains("4 files")
        .doesNotContain("Would skip");
  }

  @Test
  void conflictsAreShownAndFailTheCommand() throws Exception {
    Run.write("SELECT 'one' AS id", table.resolve("other=1/f"));
    Run run = Run.of("describe", table);

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out())
        .contains("4 partitions", "conflicting path fields", "other=1/f", "column id is");
    assertThat(run.err().lines()).hasSize(1);
  }

  @Test
  void progressIsOneLineThatIsCleared() throws IOException {
    ByteArrayOutputStream terminal = new ByteArrayOutputStream();
    try (Progress progress = new Progress(new PrintStream(terminal, true, UTF_8))) {
      TableArguments arguments = new TableArguments();
      arguments.paths.add(table.toString());
      new JobScan(arguments.toJob()).table().list(progress);
      progress.show();
    }
    assertThat(terminal.toString(UTF_8))
        .endsWith("6 directories so far\r\033[K")
        .doesNotContain("\n");
  }
}
