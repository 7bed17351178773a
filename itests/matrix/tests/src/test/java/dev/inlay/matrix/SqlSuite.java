package dev.inlay.matrix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.inlay.ScanCounter;
import dev.inlay.harness.DuckDb;
import dev.inlay.harness.HiveServer;
import dev.inlay.harness.HiveVersion;
import dev.inlay.harness.Session;
import dev.inlay.harness.SetUp;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;

/** The whole suite, on the local file system. Each subclass gives a version's combinations. */
abstract class SqlSuite extends CoreSuite {
  private static final String SHUFFLE_JOIN = "(?m)^ *(Merge )?Join Operator";

  @Parameter(0)
  SetUp chosenSetUp;

  @Parameter(1)
  String engine;

  private final HiveVersion version;
  private HiveServer server;
  private boolean serverHasJar;

  SqlSuite(HiveVersion version) {
    this.version = version;
  }

  @BeforeParameterizedClassInvocation(injectArguments = false)
  void connect() throws Exception {
    if (server == null || serverHasJar != chosenSetUp.isOnClassPath()) {
      stop();
      serverHasJar = chosenSetUp.isOnClassPath();
      server =
          Build.hive(
              version, launcher -> serverHasJar ? launcher.addToClassPath(Build.JAR) : launcher);
    }
    open(server, chosenSetUp, engine, "file:" + Lake.root());
    hive.run(
        "CREATE EXTERNAL TABLE registered (id bigint) PARTITIONED BY (dt string)"
            + Session.INLAY
            + "LOCATION '%s/events'".formatted(lake));
    hive.run(
        "ALTER TABLE registered ADD PARTITION (dt='d0') PARTITION (dt='d1') PARTITION (dt='d2')"
            + " PARTITION (dt='empty')");
  }

  @AfterParameterizedClassInvocation(injectArguments = false)
  void disconnect() throws Exception {
    if (hive != null) {
      hive.close();
    }
  }

  @AfterAll
  void stop() throws Exception {
    if (server != null) {
      server.close();
    }
  }

  @Test
  @Override
  void mapJoin() throws Exception {
    String join = " FROM events e JOIN days d ON e.dt = d.dt GROUP BY kind";
    String nested =
        "SELECT kind, sum(a[%d]), sum(items[%<d].qty), max(attrs['k1']), count(s.geo.city), max(seen), max(day), max(big)"
            + join;
    super.mapJoin();
    // With so little memory, Hive 3 on Tez spills these rows and reads them back.
    assertThat(hive.rows(nested.formatted(1))).isEqualTo(Lake.answer(nested.formatted(2)));
    assertSameAsDuckDb("SELECT kind, sum(price)" + join);
  }

  @Test
  void mapJoinOfPlainColumnsIsVectorized() throws Exception {
    String query = "SELECT kind, sum(id) FROM events e JOIN days d ON e.dt = d.dt GROUP BY kind";

    List<String> rows = hive.rows(query);

    assertThat(rows).isEqualTo(Lake.answer(query));
    assertThat(hive.counters().get(ScanCounter.VECTOR_BATCHES) > 0).isEqualTo(setUp.hasHook());
  }

  @Test
  void aJoinOnAPathFieldPrunesDirectories() throws Exception {
    assertSameAsDuckDb(
        "SELECT sum(id) FROM events e JOIN days d ON e.dt = d.dt WHERE kind = 'rest'");
    if (setUp.hasHook() && engine.equals("tez")) {
      assertThat(hive.counters().get(ScanCounter.ROWS_READ)).isBetween(2001L, 2003L);
    }
  }

  @Test
  void thePlannerSeesThatATableHasGrown() throws Exception {
    Path root = Build.newDirectory("grown");
    String rows = "(SELECT range id, md5(range::VARCHAR) s, range %% 4 k FROM range(%d))";
    String join = "SELECT a.s, b.s FROM larger a JOIN larger b ON a.id = b.id";
    hive.run("SET hive.explain.user=false");
    try (DuckDb duckDb = new DuckDb()) {
      duckDb.copy(rows.formatted(1), root, "FORMAT parquet, PARTITION_BY (k)");
      hive.create("larger", root);
      assertThat(hive.explain(join)).contains("Map Join").doesNotContainPattern(SHUFFLE_JOIN);
      duckDb.copy(rows.formatted(800_000), root, "FORMAT parquet, PARTITION_BY (k), OVERWRITE");
    }

    assertThat(hive.explain(join)).containsPattern(SHUFFLE_JOIN);
    if (setUp.hasHook()) {
      assertThat(hive.explain("SELECT max(s) FROM larger WHERE k = 1"))
          .contains("Num rows: 200000 ");
    }
    hive.run("SET hive.explain.user=true");
  }

  @Test
  void explode() throws Exception {
    String totals =
        "SELECT item.sku, dt, sum(item.qty), count(price) FROM %s WHERE item.qty > 1 GROUP BY item.sku, dt";
    List<String> rows = hive.rows(totals.formatted("events LATERAL VIEW explode(items) x AS item"));

    assertThat(rows)
        .isEqualTo(Lake.answer(totals.formatted("(SELECT *, unnest(items) AS item FROM events)")));
    assertThat(hive.counters().get(ScanCounter.VECTOR_BATCHES) > 0).isEqualTo(setUp.hasHook());
  }

  @Test
  void explodeOfComputedLists() throws Exception {
    String totals =
        "SELECT word, count(*), sum(item.qty) FROM (SELECT items, split(%s, ',') AS words FROM events) c %s GROUP BY word";

    assertThat(
            hive.rows(
                totals.formatted(
                    "concat(repeat('a,', cast(id % 50 AS int)), dt)",
                    "LATERAL VIEW explode(words) x AS word LATERAL VIEW explode(items) y AS item")))
        .isEqualTo(
            Lake.answer(
                totals.formatted(
                    "repeat('a,', id % 50) || dt",
                    ", unnest(words) x(word), unnest(items) y(item)")));
  }

  @Test
  void explodeOfDecimalsAndTimes() throws Exception {
    String query =
        "SELECT d, count(*), sum(p + 1), sum(twice), max(t) FROM (SELECT price * 2 AS twice, %s AS ps, %s AS ds, %s AS ts FROM events) c %s GROUP BY d";

    assertThat(
            hive.rows(
                query.formatted(
                    "array(price, price)",
                    "array(day)",
                    "array(seen)",
                    "LATERAL VIEW explode(ps) x AS p LATERAL VIEW explode(ds) y AS d LATERAL VIEW explode(ts) z AS t")))
        .isEqualTo(
            Lake.answer(
                query.formatted(
                    "[price, price]",
                    "[day]",
                    "[seen]",
                    ", unnest(ps) x(p), unnest(ds) y(d), unnest(ts) z(t)")));
  }

  @Test
  void explodeFeedsAMapJoin() throws Exception {
    String join =
        "SELECT kind, e.item.sku, count(*) FROM (SELECT dt, %s) e JOIN days d ON e.dt = d.dt GROUP BY kind, e.item.sku";

    assertThat(hive.rows(join.formatted("item FROM events LATERAL VIEW explode(items) x AS item")))
        .isEqualTo(Lake.answer(join.formatted("unnest(items) AS item FROM events")));
  }

  @Test
  void outerExplodesOfAListAndAMap() throws Exception {
    String columns = "SELECT id, p, n, k, v, price, big, seen, s.geo.city FROM ";

    assertThat(
            hive.rows(
                columns
                    + "events LATERAL VIEW OUTER posexplode(a) x AS p, n LATERAL VIEW OUTER explode(attrs) y AS k, v"))
        .isEqualTo(
            Lake.answer(
                columns
                    + "events LEFT JOIN (SELECT id, generate_subscripts(a, 1) - 1 AS p, unnest(a) AS n FROM events) USING (id)"
                    + " LEFT JOIN (SELECT id, unnest(map_keys(attrs)) AS k, unnest(map_values(attrs)) AS v FROM events) USING (id)"));
  }

  @Test
  void explodeAfterAMapJoin() throws Exception {
    assertThat(hive.rows(Lake.JOIN_THEN_EXPLODE)).isEqualTo(Lake.joinThenExplode());
  }

  @Test
  void twoSmallSidesOfOneJoinKeepTheirOwnFilters() throws Exception {
    assertSameAsDuckDb(
        "SELECT count(*), min(a.dt), min(b.dt) FROM events e JOIN days a ON length(e.dt) = length(a.dt)"
            + " JOIN days b ON length(e.dt) = length(b.dt) WHERE a.region = 'eu' AND b.region = 'us'");
  }

  @Test
  void dynamicPruning() throws Exception {
    String query = "SELECT sum(id) FROM %s e JOIN days d ON e.dt = d.dt WHERE kind = 'rest'";

    assertThat(hive.rows(query.formatted("registered")))
        .isEqualTo(Lake.answer(query.formatted("events")));
    // Local Tez can split the pruned partitions too, in any format. YarnTest counts what is read.
    if (engine.equals("tez")) {
      assertThat(hive.explain(query.formatted("registered")))
          .contains("Dynamic Partitioning Event");
    }
  }

  @Test
  void createTableAsSelect() throws Exception {
    hive.run("CREATE TABLE copied STORED AS ORC AS SELECT * FROM events");

    assertThat(hive.rows("SELECT * FROM copied"))
        .hasSize(Lake.EVENTS)
        .isEqualTo(hive.rows("SELECT * FROM events"));
    assertThat(hive.rows(Lake.TOTALS.replace("events", "copied")))
        .isEqualTo(Lake.answer(Lake.TOTALS));
  }

  @Test
  void view() throws Exception {
    String body = "SELECT id, s.geo.city AS city, dt FROM events WHERE dt <> 'd0'";
    String query = "SELECT city, sum(id) FROM %s WHERE dt <> 'd1' GROUP BY city";
    hive.run("CREATE VIEW cities AS " + body);

    assertThat(hive.rows(query.formatted("cities")))
        .isEqualTo(Lake.answer(query.formatted("(" + body + ")")));
  }

  @Test
  void analyze() throws Exception {
    hive.create("analyzed (id bigint, dt string)", lake + "/events");

    hive.run("ANALYZE TABLE analyzed COMPUTE STATISTICS");
    hive.run("ANALYZE TABLE analyzed COMPUTE STATISTICS FOR COLUMNS");

    assertThat(String.join("\n", hive.run("DESCRIBE FORMATTED analyzed")))
        .containsPattern("numRows\\s+" + Lake.EVENTS);
    assertThat(String.join("\n", hive.run("DESCRIBE FORMATTED analyzed id"))).contains("5999");
    assertThat(hive.rows("SELECT count(*) FROM analyzed WHERE dt = 'd1'")).containsExactly("2000");
  }

  @Test
  void addColumns() throws Exception {
    hive.create("grown (id bigint)", lake + "/events");

    hive.run("ALTER TABLE grown ADD COLUMNS (dt string, absent array<int>, price decimal(12,2))");

    assertThat(hive.rows("SELECT dt, count(absent[0]), sum(price) FROM grown GROUP BY dt"))
        .isEqualTo(Lake.answer("SELECT dt, 0, sum(price) FROM events GROUP BY dt"));
  }

  @Test
  void storedAsInlayAndUpdateColumns() throws Exception {
    assumeTrue(setUp.hasHook());
    hive.run(
        "CREATE EXTERNAL TABLE drifted (id bigint) STORED AS INLAY LOCATION '%s/events'"
            .formatted(lake));

    hive.run("ALTER TABLE drifted UPDATE COLUMNS");

    assertThat(hive.rows(Lake.TOTALS.replace("events", "drifted")))
        .isEqualTo(Lake.answer(Lake.TOTALS));
  }

  @Test
  void everyPartitionMovesInOneStatement() throws Exception {
    assumeTrue(setUp.hasHook());
    hive.run(
        "CREATE EXTERNAL TABLE moved (id bigint) PARTITIONED BY (dt string) STORED AS PARQUET LOCATION '%s/events'"
            .formatted(lake));
    hive.run("ALTER TABLE moved ADD PARTITION (dt='d0') PARTITION (dt='d1') PARTITION (dt='d2')");
    hive.run("ALTER TABLE moved SET FILEFORMAT INLAY");

    hive.run("ALTER TABLE moved PARTITION (dt) SET FILEFORMAT INLAY");

    assertThat(hive.rows("SELECT dt, sum(id) FROM moved GROUP BY dt"))
        .isEqualTo(Lake.answer("SELECT dt, sum(id) FROM events GROUP BY dt"));
    assertThat(hive.counters().get(ScanCounter.ROWS_READ)).isEqualTo(Lake.EVENTS);
  }

  @Test
  void bucketedTablesMove() throws Exception {
    assumeTrue(setUp.hasHook());
    hive.run(
        "CREATE EXTERNAL TABLE bucketed (id bigint) CLUSTERED BY (id) SORTED BY (id) INTO 3 BUCKETS"
            + " STORED AS PARQUET TBLPROPERTIES ('inlay.writable'='true')");
    hive.run("ALTER TABLE bucketed SET FILEFORMAT INLAY");
    hive.run("INSERT INTO bucketed SELECT id FROM events");
    String join = "SELECT count(*), sum(a.id) FROM %s a JOIN %<s b ON a.id = b.id WHERE b.id > 9";

    assertThat(hive.rows("SELECT sum(id) FROM bucketed WHERE id IN (7, 8)")).containsExactly("15");
    assertThat(hive.rows(join.formatted("bucketed")))
        .isEqualTo(Lake.answer(join.formatted("events")));
    assertThat(hive.rows("SELECT id FROM bucketed TABLESAMPLE (BUCKET 2 OUT OF 3 ON id) s"))
        .isEqualTo(hive.rows("SELECT id FROM events TABLESAMPLE (BUCKET 2 OUT OF 3 ON id) s"));
  }

  @Test
  void emptyTable() throws Exception {
    hive.create("nothing (id bigint, dt string)", lake + "/nothing");

    assertThat(hive.rows("SELECT * FROM nothing")).isEmpty();
    assertThat(hive.rows("SELECT count(*), max(dt) FROM nothing")).containsExactly("0\tNULL");
  }

  @Test
  void emptyPartitions() throws Exception {
    assertThat(hive.rows("SELECT count(id) FROM events WHERE dt = 'empty'")).containsExactly("0");
    assertThat(hive.rows("SELECT dt, count(id) FROM registered WHERE dt > 'd1' GROUP BY dt"))
        .containsExactly("d2\t2000");
  }

  @Test
  void arrayFunctions() throws Exception {
    List<String> rows = hive.rows("SELECT sum(array_sum(a)), max(array_avg(a)) FROM events");

    assertThat(rows)
        .isEqualTo(Lake.answer("SELECT sum(list_sum(a)), max(list_avg(a)) FROM events"));
    assertThat(hive.counters().get(ScanCounter.VECTOR_BATCHES) > 0).isEqualTo(setUp.hasHook());
  }

  @Test
  void pathFunctions() throws Exception {
    assertThat(
            hive.rows(
                "SELECT partition_values(INPUT__FILE__NAME), partition_value(INPUT__FILE__NAME, 'dt'),"
                    + " table_root('/t/k=1/f') FROM events WHERE id = 4"))
        .containsExactly("{\"dt\":\"d1\"}\td1\t/t");
  }

  @Test
  void insertIsRefused() throws Exception {
    assertThatThrownBy(() -> hive.run("INSERT OVERWRITE TABLE days SELECT * FROM days WHERE 1 = 0"))
        .isInstanceOf(SQLException.class)
        // Without the hook a task refuses, and a local MR job leaves its reason in the log.
        .satisfies(
            refusal ->
                assertThat(
                        engine.equals("mr") && !setUp.hasHook()
                            ? hive.serverLog()
                            : refusal.getMessage())
                    .contains("is read-only"));
    assertSameAsDuckDb("SELECT dt, kind, region FROM days");
  }
}
