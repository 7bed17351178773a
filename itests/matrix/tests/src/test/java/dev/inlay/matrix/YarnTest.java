package dev.inlay.matrix;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.ScanCounter;
import dev.inlay.harness.CounterFile;
import dev.inlay.harness.DuckDb;
import dev.inlay.harness.HiveServer;
import dev.inlay.harness.HiveVersion;
import dev.inlay.harness.Session;
import dev.inlay.harness.SetUp;
import dev.inlay.matrix.programs.OldApiSumJob;
import dev.inlay.matrix.programs.SumJob;
import dev.inlay.sandbox.Checkout;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Tasks in JVMs of their own, which get their classes and splits only as a cluster sends them. */
class YarnTest {
  private Hdfs hdfs;
  private Yarn yarn;

  @BeforeAll
  void start() throws Exception {
    hdfs = new Hdfs();
    yarn = new Yarn(hdfs);
  }

  @AfterAll
  void stop() {
    yarn.close();
    hdfs.close();
  }

  @ParameterizedTest
  @EnumSource(names = {"HIVE_3_1", "HIVE_4_0"})
  void beelineOnTezWithTheJarInHdfs(HiveVersion version) throws Exception {
    String join =
        "SELECT kind, sum(%s(a)) FROM events e JOIN days d ON e.dt = d.dt GROUP BY kind ORDER BY kind";
    String prunable = "SELECT sum(id) FROM %s e JOIN days d ON e.dt = d.dt WHERE kind = 'rest'";
    String create = "CREATE EXTERNAL TABLE %s" + Session.INLAY + "LOCATION '%s'";
    try (HiveServer server = yarn.hive(version)) {
      CounterFile hooked = server.newCounterFile();
      CounterFile pruned = server.newCounterFile();
      CounterFile unhooked = server.newCounterFile();
      List<String> script = new ArrayList<>(Checkout.initScript(hdfs.upload(Build.JAR)));
      script.addAll(
          List.of(
              create.formatted("events", hdfs.table("events")),
              create.formatted("days", hdfs.table("days")),
              create.formatted(
                  "registered (id bigint) PARTITIONED BY (dt string)", hdfs.table("events")),
              "ALTER TABLE registered ADD PARTITION (dt='d0') PARTITION (dt='d1') PARTITION (dt='d2')",
              join.formatted("array_sum"),
              hooked.start(),
              Lake.TOTALS + " ORDER BY dt",
              pruned.start(),
              prunable.formatted("registered"),
              "SET hive.semantic.analyzer.hook=",
              unhooked.start(),
              Lake.TOTALS + " ORDER BY dt"));
      List<String> expected = new ArrayList<>();
      for (String query :
          List.of(
              join.formatted("list_sum"), Lake.TOTALS, prunable.formatted("events"), Lake.TOTALS)) {
        expected.addAll(Lake.answer(query));
      }

      Jvm.Output output = Jvm.beeline(server, script);

      assertThat(output.errors()).contains("Executing on YARN cluster");
      assertThat(output.lines()).isEqualTo(expected);
      assertThat(hooked.get(ScanCounter.PARTITIONS_READ)).isEqualTo(3);
      assertThat(hooked.get(ScanCounter.VECTOR_BATCHES)).isPositive();
      assertThat(pruned.get(ScanCounter.ROWS_READ)).isBetween(2001L, 2003L);
      assertThat(unhooked.get(ScanCounter.ROWS_READ)).isEqualTo(Lake.EVENTS);
      assertThat(unhooked.get(ScanCounter.VECTOR_BATCHES)).isZero();
    }
  }

  /** A container has none of the server's classes, and must build the pipeline from the plan. */
  @ParameterizedTest
  @EnumSource(names = {"HIVE_3_1", "HIVE_4_0"})
  void pipelineRunsInContainers(HiveVersion version) throws Exception {
    try (HiveServer server = yarn.hive(version);
        Session hive = server.connect(SetUp.ADD_JAR_AND_HOOK, "tez")) {
      hive.create("events", hdfs.table("events"));
      hive.create("days", hdfs.table("days"));

      assertThat(hive.run(Lake.JOIN_THEN_EXPLODE)).isEqualTo(Lake.joinThenExplode());
      assertThat(hive.log()).contains("Executing on YARN cluster");
      assertThat(hive.counters().get(ScanCounter.VECTOR_BATCHES)).isPositive();
      assertThat(hive.explain(Lake.JOIN_THEN_EXPLODE))
          .contains(Session.PIPELINE, "Map Join Operator");
    }
  }

  /**
   * A set takes Hive's evaluator over 400 bytes, so the heap has room for a tenth of the groups.
   */
  @Test
  void groupsThatAreTenTimesTooManyForTheHeap() throws Exception {
    java.nio.file.Path file = Build.newDirectory("pairs").resolve("0.parquet");
    try (DuckDb duckDb = new DuckDb()) {
      duckDb.copy("(SELECT range // 2 k, range % 3 v FROM range(6400000))", file, "FORMAT parquet");
    }
    String query =
        "SELECT count(*), sum(k), sum(size(s)), sum(n) FROM"
            + " (SELECT k, collect_set(v) s, count(*) n FROM pairs GROUP BY k) g";
    try (HiveServer server = yarn.hive(HiveVersion.HIVE_4_0);
        Session hive = server.connect(SetUp.ADD_JAR_AND_HOOK, "tez")) {
      hive.create("pairs", hdfs.upload(file).getParent());
      hive.run("SET hive.tez.java.opts=-Xmx128m -XX:+UseSerialGC -Djava.net.preferIPv4Stack=true");
      // Tez's usual sorter runs out of so small a heap by itself.
      hive.run("SET tez.runtime.sorter.class=LEGACY");
      hive.run("SET tez.runtime.io.sort.mb=16");

      assertThat(hive.run(query)).containsExactly("3200000\t5119998400000\t6400000\t6400000");
      assertThat(hive.explain(query)).contains("group by [k]");
    }
  }

  /** On YARN, because two local Tez sessions in one JVM have been seen to mix up their results. */
  @Test
  void eightBeelinesAtOnce() throws Exception {
    try (HiveServer server = yarn.hive(HiveVersion.HIVE_4_0)) {
      try (Session hive = server.connect(SetUp.ADD_JAR, "tez")) {
        hive.create("events", hdfs.table("events"));
        // The first session uploads Hive's own jar, and sessions that race to do so fail to start.
        hive.run("SELECT count(id) FROM events");
      }
      queryAtOnce(server);
    }
  }

  private static void queryAtOnce(HiveServer server) throws Exception {
    List<Callable<Void>> users = new ArrayList<>();
    for (int user = 0; user < 8; user++) {
      String fetch = "SELECT id, dt FROM events WHERE id = " + user;
      String sum = "SELECT sum(id), max(s.k) FROM events WHERE id % 8 = " + user;
      List<String> script = new ArrayList<>(server.initScript());
      List<String> expected = new ArrayList<>();
      for (String query : List.of(fetch, sum, fetch, sum)) {
        script.add(query);
        expected.addAll(Lake.answer(query));
      }
      users.add(
          () -> {
            assertThat(Jvm.beeline(server, script).lines()).isEqualTo(expected);
            return null;
          });
    }
    ExecutorService threads = Executors.newFixedThreadPool(users.size());
    try {
      for (Future<Void> user : threads.invokeAll(users)) {
        user.get();
      }
    } finally {
      threads.shutdown();
    }
  }

  @Test
  void newApiJobWhoseFirstTaskDiesAndIsRetried() throws Exception {
    assertThat(sum(SumJob.class, "-D" + SumJob.HALT_AFTER + "=1500"))
        .contains("Failed map tasks=1");
  }

  @Test
  void oldApiJob() throws Exception {
    assertThat(sum(OldApiSumJob.class)).doesNotContain("Failed map tasks");
  }

  /** The filter rules out one partition by its name, and another's row group by its bounds. */
  @Test
  void exampleJobFromItsOwnJar() throws Exception {
    String filter = "dt <> 'd0' AND (dt = 'd1' OR id < 2)";
    Path table = hdfs.table("events");
    hdfs.files().create(new Path(table, "_SUCCESS")).close();
    Path result = hdfs.newPath("units");
    String log =
        yarn.submitExample("-D", "inlay.filter=" + filter, table.toString(), result.toString())
            .errors();
    assertThat(output(result))
        .isNotEmpty()
        .isEqualTo(
            Lake.answer(
                "SELECT dt, item.sku, sum(item.qty) FROM"
                    + " (SELECT dt, unnest(items) AS item FROM events WHERE %s)".formatted(filter)
                    + " GROUP BY ALL"));
    assertThat(log)
        .contains("Submitted application", "PARTITIONS_SKIPPED=1\n", "FILES_SKIPPED=1\n")
        .contains("ROW_GROUPS_READ=1\n", "ROW_GROUPS_SKIPPED=1\n", "ROWS_READ=2000\n");
  }

  private List<String> output(Path result) throws IOException {
    Path part = hdfs.files().globStatus(new Path(result, "part-*"))[0].getPath();
    try (InputStream in = hdfs.files().open(part)) {
      return new String(in.readAllBytes(), UTF_8).lines().toList();
    }
  }

  /** Checks a job's answer and counters, and returns its log. */
  private String sum(Class<?> job, String... options) throws Exception {
    Path result = hdfs.newPath("sums");
    List<String> arguments = new ArrayList<>(List.of(options));
    arguments.addAll(List.of(hdfs.table("events").toString(), result.toString()));

    String log = yarn.submit(job, arguments).errors();

    assertThat(output(result)).isEqualTo(Lake.answer("SELECT dt, sum(id) FROM events GROUP BY dt"));
    assertThat(log)
        .contains("\tInlay\n", "PARTITIONS_READ=3\n", "FILES_READ=3\n", "ROW_GROUPS_READ=3\n")
        .contains("ROWS_READ=6000\n")
        .containsPattern("PAGES_READ=[1-9]")
        .containsPattern("\tBYTES_READ=[1-9]");
    return log;
  }
}
