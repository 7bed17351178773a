package dev.inlay.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** bin/inlay, as a user runs it. */
class CommandLineIT {
  @TempDir Path directory;

  @Test
  void sqlKeepsTablesAndReportsFailure() throws Exception {
    Path table = Tables.write("SELECT 7 AS id", directory.resolve("t/dt=1/f.parquet")).getParent();
    Path home = directory.resolve("my hive");
    Path script =
        Files.writeString(
            directory.resolve("q.sql"),
            "-- a comment\nSELECT dt, sum(id)\nFROM t GROUP BY dt;\nSELECT * FROM nowhere;\n");

    Output created =
        Output.inlay(
            "",
            "sql",
            "--dir",
            home,
            "-e",
            "CREATE EXTERNAL TABLE t" + Hive.INLAY + "LOCATION '" + table + "'; SELECT * FROM t",
            "--outputformat=csv2");
    assertThat(created.status()).as(created.err()).isZero();
    assertThat(created.lines()).containsExactly("t.id,t.dt", "7,1");

    Output failed =
        Output.inlay(
            "", "sql", "--dir", home, "--outputformat=csv2", "--silent=true", "-f", script);
    assertThat(failed.status()).isNotZero();
    assertThat(failed.lines()).contains("1,7");
    assertThat(failed.err()).contains("nowhere");
  }

  @Test
  void demoRuns() throws Exception {
    Output demo = Output.inlay("", "demo");

    assertThat(demo.status()).as(demo.err()).isZero();
    assertThat(demo.lines())
        .filteredOn(line -> line.matches("  Inlay: [0-9.]+ s, and the answer is right"))
        .hasSize(2);
    assertThat(demo.lines()).filteredOn(line -> line.startsWith("  Stock reader")).hasSize(2);
  }

  @Test
  void catPrintsRowsOrOneMessage() throws Exception {
    Path file = Tables.write("SELECT 7 AS id", directory.resolve("dt=1/f.parquet"));

    assertThat(Output.inlay("", "cat", file))
        .isEqualTo(new Output(0, "{\"id\":7,\"dt\":\"1\"}\n", ""));
    Output missing = Output.inlay("", "cat", directory.resolve("none"));
    assertThat(missing.status()).isEqualTo(1);
    assertThat(missing.err().lines()).singleElement().asString().contains("none does not exist");
  }

  @Test
  void mrTaskThatStopsEarlyCostsLaterTasksNoRows() throws Exception {
    try (Hive hive = new Hive()) {
      hive.create("t", "", Tables.write("FROM range(9) t(id)", directory.resolve("f")).getParent());

      assertThat(hive.in(Mode.MR_ROWS).rows("SELECT id FROM t LIMIT 1")).hasSize(1);
      assertThat(hive.in(Mode.TEZ_ROWS).rows("SELECT sum(id) FROM t")).containsExactly("36");
    }
  }

  @Test
  void serverListensOnOneLoopbackPort() throws Exception {
    try (Hive hive = new Hive()) {
      assertThat(
              hive.in(Mode.TEZ_VECTORS)
                  .rows("SELECT count(*) FROM (SELECT explode(array(1, 2))) x"))
          .containsExactly("2");
      assertThat(Sockets.listeningAddresses(Hive.server().pid()))
          .singleElement()
          .asString()
          .startsWith("127.0.0.1:");
    }
  }
}
