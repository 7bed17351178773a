package dev.inlay.matrix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.ScanCounter;
import dev.inlay.harness.DuckDb;
import dev.inlay.harness.HiveServer;
import dev.inlay.harness.HiveVersion;
import dev.inlay.harness.Planning;
import dev.inlay.harness.Session;
import dev.inlay.harness.SetUp;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Tasks in an LLAP daemon, whose application master runs on YARN. */
class LlapTest {
  private static final String TOTAL = "SELECT sum(id), max(s), sum(size(a)) FROM moved";

  private Hdfs hdfs;
  private Yarn yarn;
  private Llap llap;
  private HiveServer server;
  private Session hive;

  @BeforeAll
  void start() throws Exception {
    hdfs = new Hdfs();
    yarn = new Yarn(hdfs);
    llap = new Llap(hdfs);
    server = yarn.hive(HiveVersion.HIVE_4_0, launcher -> launcher.settings(llap.settings()));
    hive = server.connect(SetUp.ADD_JAR_AND_HOOK, "tez");
  }

  @AfterAll
  void stop() throws Exception {
    server.close();
    llap.close();
    yarn.close();
    hdfs.close();
  }

  @Test
  void thePipelineRunsInTheDaemon() throws Exception {
    hive.use(Planning.HOOK);
    hive.create("events", hdfs.table("events"));
    hive.create("days", hdfs.table("days"));
    String pruned = "SELECT sum(id) FROM events e JOIN days d ON e.dt = d.dt WHERE kind = 'rest'";
    String ownFunction = "SELECT dt, sum(%s(a)) FROM events GROUP BY dt";

    assertThat(hive.explain(Lake.JOIN_THEN_EXPLODE)).contains(Session.PIPELINE, "llap");
    for (int run = 0; run < 2; run++) {
      assertThat(hive.run(Lake.JOIN_THEN_EXPLODE)).isEqualTo(Lake.joinThenExplode());
      assertThat(hive.counters().get(ScanCounter.VECTOR_BATCHES)).isPositive();
    }
    assertThat(hive.rows(pruned)).isEqualTo(Lake.answer(pruned));
    assertThat(hive.counters().get(ScanCounter.ROWS_READ)).isBetween(2001L, 2003L);
    hive.run("CREATE FUNCTION total AS '%s'".formatted(Llap.PERMANENT_FUNCTION));
    assertThat(hive.rows(ownFunction.formatted("total")))
        .isEqualTo(Lake.answer(ownFunction.formatted("list_sum")));
  }

  /** A file that is wiped, and keeps its length and its time, can be read only from the cache. */
  @ParameterizedTest
  @EnumSource(names = {"HOOK", "NO_HOOK"})
  void aMovedTableKeepsTheCache(Planning planning) throws Exception {
    Path file = Build.newDirectory("moved").resolve("0.parquet");
    hive.use(planning);
    hive.run("CREATE DATABASE " + planning);
    hive.run("USE " + planning);
    List<String> first = write(file, 0);
    hive.run(
        "CREATE EXTERNAL TABLE moved (id bigint, s string, a array<int>) STORED AS PARQUET"
            + " LOCATION 'file:%s' TBLPROPERTIES ('inlay.writable'='true')"
                .formatted(file.getParent()));
    assertThat(hive.rows(TOTAL)).isEqualTo(first);
    hive.run(
        "ALTER TABLE moved SET FILEFORMAT INPUTFORMAT 'dev.inlay.hive.InlayInputFormat' OUTPUTFORMAT"
            + " 'org.apache.hadoop.hive.ql.io.parquet.MapredParquetOutputFormat'"
            + " SERDE 'dev.inlay.hive.InlaySerDe'");
    // Some blocks first, so that the whole scan meets both cached and missing ones.
    assertThat(hive.rows("SELECT max(s) FROM moved WHERE id = 70000")).hasSize(1);
    assertThat(hive.rows(TOTAL)).isEqualTo(first);

    FileTime written = Files.getLastModifiedTime(file);
    Files.write(file, new byte[(int) Files.size(file)]);
    Files.setLastModifiedTime(file, written);
    assertThat(hive.rows(TOTAL)).isEqualTo(first);
    assertThat(hive.counters().get(ScanCounter.ROWS_READ)).isEqualTo(100_000);

    Files.setLastModifiedTime(file, FileTime.fromMillis(written.toMillis() + 5000));
    assertThatThrownBy(() -> hive.rows(TOTAL)).hasStackTraceContaining("not a Parquet file");
    List<String> second = write(file, 1);
    assertThat(hive.rows(TOTAL)).isEqualTo(second).isNotEqualTo(first);
  }

  /** Returns DuckDB's answer to {@link #TOTAL}. */
  private static List<String> write(Path file, int first) throws SQLException {
    try (DuckDb duckDb = new DuckDb()) {
      duckDb.rows(
          "CREATE TABLE moved AS SELECT i + %d id, md5(i::VARCHAR) s, [1, i::INT] a FROM range(100000) t(i)"
              .formatted(first));
      duckDb.copy("moved", file, "FORMAT parquet, ROW_GROUP_SIZE 30000");
      return duckDb.rows(TOTAL.replace("size(", "len("));
    }
  }
}
