package dev.inlay.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The README's steps, typed into real Beeline. */
class BeelineIT {
  private static final String SUMS =
      "SELECT dt, count(*), sum(items[0].qty), sum(price) FROM events GROUP BY dt ORDER BY dt";
  private static final String EXPLODED =
      "SELECT dt, sum(item.qty) FROM events LATERAL VIEW explode(items) x AS item GROUP BY dt ORDER BY dt";

  @TempDir static Path directory;
  private static List<String> sums;
  private static List<String> exploded;

  @BeforeAll
  static void createTable() throws Exception {
    Path root = Tables.events(directory.resolve("events"));
    String events = "(" + Tables.EVENT_ROWS + ")";
    sums =
        Tables.duckDb(
            "SELECT dt, count(*), sum(items[1].qty), sum(price) FROM " + events + " GROUP BY dt");
    exploded =
        Tables.duckDb(
            "SELECT dt, sum(item.qty) FROM (SELECT dt, unnest(items) AS item FROM "
                + events
                + ") GROUP BY dt");
    beeline(
        "CREATE EXTERNAL TABLE events ("
            + Tables.EVENT_COLUMNS
            + ")"
            + Hive.INLAY
            + "LOCATION '"
            + root
            + "'");
  }

  private static Output beeline(String... statements) throws Exception {
    List<String> arguments =
        new ArrayList<>(List.of("--outputformat=dsv", "--delimiterForDSV= ", "--showHeader=false"));
    Stream.concat(
            Hive.server().initScript().stream(),
            Stream.concat(
                Stream.of("SET hive.tez.exec.print.summary=true"), Arrays.stream(statements)))
        .forEach(sql -> arguments.addAll(List.of("-e", sql)));
    Output output = Output.of(Hive.server().beeline(List.of(), arguments), "");
    assertThat(output.status()).as(output.err()).isZero();
    return output;
  }

  @Test
  void fetch() throws Exception {
    Output output = beeline("SELECT id, a, deep, dt FROM events WHERE id = 4");

    assertThat(output.lines()).containsExactly("4 [0,4,3,null] {1:[{\"xs\":[4,null,0]}]} 20200102");
    assertThat(output.err()).doesNotContain("ROWS_READ");
  }

  @Test
  void tezGetsBatches() throws Exception {
    Output output = beeline(SUMS);

    assertThat(output.lines()).isEqualTo(sums);
    assertThat(output.err()).contains("VECTOR_BATCHES: 3", "ROWS_READ: 3000");
  }

  @Test
  void tezExplodesBatches() throws Exception {
    Output output = beeline(EXPLODED);

    assertThat(output.lines()).isEqualTo(exploded);
    assertThat(output.err()).contains("ROWS_READ: 3000", "VECTOR_BATCHES: 3");
  }

  @Test
  void mapReduceEngine() throws Exception {
    assertThat(beeline("SET hive.execution.engine=mr", SUMS, EXPLODED).lines())
        .isEqualTo(Stream.concat(sums.stream(), exploded.stream()).toList());
  }

  @Test
  void serverLacksTheJarUntilItIsAdded() throws Exception {
    Output output =
        Output.of(
            Hive.server()
                .beeline(
                    List.of(),
                    List.of("-e", "SELECT reflect('dev.inlay.InlayOption', 'valueOf', 'ROOT')")),
            "");

    assertThat(output.status()).isNotZero();
    assertThat(output.err()).contains("ClassNotFoundException");
  }
}
