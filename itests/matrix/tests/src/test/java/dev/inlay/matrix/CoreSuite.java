package dev.inlay.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.ScanCounter;
import dev.inlay.harness.HiveServer;
import dev.inlay.harness.Session;
import dev.inlay.harness.SetUp;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The queries that run on every version and every file system. */
abstract class CoreSuite {
  Session hive;
  SetUp setUp;

  /** Where the {@link Lake} is. */
  String lake;

  final void open(HiveServer server, SetUp setUp, String engine, String lake) throws Exception {
    this.setUp = setUp;
    this.lake = lake;
    hive = server.connect(setUp, engine);
    String database = setUp + "_" + engine;
    hive.run("CREATE DATABASE " + database);
    hive.run("USE " + database);
    hive.create("events (" + Lake.EVENT_COLUMNS + ", dt string)", lake + "/events");
    hive.create("days", lake + "/days");
  }

  final void assertSameAsDuckDb(String query) throws Exception {
    assertThat(hive.rows(query)).isNotEmpty().isEqualTo(Lake.answer(query));
  }

  @Test
  void fetchTask() throws Exception {
    String query = "SELECT * FROM events WHERE id = 13";

    assertThat(hive.explain(query)).doesNotContain("Stage-1");
    assertThat(hive.rows(query))
        .containsExactly(
            String.join(
                "\t",
                "13",
                "[0,null,1]",
                "{\"k0\":\"v1\"}",
                "{\"k\":3,\"geo\":{\"city\":\"c3\"}}",
                "[{\"sku\":\"s5\",\"qty\":6}]",
                "13.25",
                "100000000000000000013.75",
                "2020-01-14",
                "2020-01-01 07:00:13.25",
                "d1"));
  }

  @Test
  void onlyTheHookGivesBatches() throws Exception {
    String query =
        "SELECT dt, sum(items[%d].qty), count(attrs['k1']), max(s.geo.city), sum(price), max(big),"
            + " max(day), max(seen) FROM events GROUP BY dt";

    List<String> rows = hive.rows(query.formatted(0));

    assertThat(rows).isEqualTo(Lake.answer(query.formatted(1)));
    assertThat(hive.counters().get(ScanCounter.ROWS_READ)).isEqualTo(Lake.EVENTS);
    assertThat(hive.counters().get(ScanCounter.VECTOR_BATCHES) > 0).isEqualTo(setUp.hasHook());
  }

  @Test
  void count() throws Exception {
    assertSameAsDuckDb("SELECT count(*) FROM events");
  }

  @Test
  void filter() throws Exception {
    assertSameAsDuckDb(
        "SELECT count(*), sum(id) FROM events WHERE dt >= 'd1' AND id BETWEEN 100 AND 4000"
            + " AND s.k IN (1, 2) AND price > 500.5 AND day < DATE '2020-02-01'");
  }

  @Test
  void limit() throws Exception {
    assertThat(hive.rows("SELECT id, dt FROM events LIMIT 5"))
        .hasSize(5)
        .isSubsetOf(Lake.answer("SELECT id, dt FROM events"));
    assertSameAsDuckDb("SELECT id, dt FROM events ORDER BY id DESC LIMIT 4");
  }

  @Test
  void mapJoin() throws Exception {
    String query =
        "SELECT kind, region, sum(s.k) FROM events e JOIN days d ON e.dt = d.dt GROUP BY kind, region";

    assertThat(hive.explain(query)).contains("Map Join Operator");
    assertSameAsDuckDb(query);
  }

  @Test
  void leafAsTable() throws Exception {
    hive.create("leaf", lake + "/events/dt=d2");

    assertThat(hive.rows("SELECT id, dt FROM leaf WHERE id < 9"))
        .isEqualTo(List.of("2\td2", "5\td2", "8\td2"));
  }
}
