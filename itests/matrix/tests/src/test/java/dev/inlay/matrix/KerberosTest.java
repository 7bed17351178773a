package dev.inlay.matrix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.ScanCounter;
import dev.inlay.harness.HiveServer;
import dev.inlay.harness.HiveVersion;
import dev.inlay.harness.Session;
import dev.inlay.harness.SetUp;
import dev.inlay.matrix.programs.SumJob;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * With Kerberos and doAs, everything acts as the query's user. The tables are that user's alone,
 * and on a second HDFS, for which nobody gets a token unless it is asked for.
 */
class KerberosTest {
  private Kerberos kerberos;
  private Hdfs hdfs;
  private Hdfs lake;
  private Yarn yarn;

  @BeforeAll
  void start() throws Exception {
    kerberos = new Kerberos();
    hdfs = new Hdfs(kerberos);
    lake = new Hdfs(kerberos);
    yarn = new Yarn(hdfs, kerberos);
    // Several users make directories in these.
    for (String shared : List.of("/" + HiveVersion.HIVE_4_0, "/tmp")) {
      FileSystem.mkdirs(hdfs.files(), new Path(shared), FsPermission.getDirDefault());
    }
  }

  @AfterAll
  void stop() {
    yarn.close();
    lake.close();
    hdfs.close();
    kerberos.close();
  }

  @Test
  void hiveActsAsTheUser() throws Exception {
    Path events = ownedBy(Kerberos.USER, lake.table("events"));
    Path partlyHives = ownedBy(Kerberos.USER, lake.table("events"));
    String fetch = "SELECT id, dt FROM events WHERE id < 9";
    try (HiveServer server = yarn.hive(HiveVersion.HIVE_4_0);
        Session hive = server.connect(SetUp.ADD_JAR_AND_HOOK, "tez")) {
      // Inference and the planner's sizes list directories and read footers in several threads.
      hive.create("events", events);
      hive.create("days", ownedBy(Kerberos.USER, lake.table("days")));
      hive.create("locked", partlyHives);
      ownedBy(Kerberos.HIVE, new Path(partlyHives, "dt=d1"));

      assertThat(hive.explain(Lake.TOTALS)).contains("rows=" + Lake.EVENTS);
      assertThat(hive.rows(fetch)).isEqualTo(Lake.answer(fetch));
      assertThat(hive.run(Lake.JOIN_THEN_EXPLODE)).isEqualTo(Lake.joinThenExplode());
      assertThat(hive.log()).contains("Executing on YARN cluster");
      assertThat(hive.counters().get(ScanCounter.VECTOR_BATCHES)).isPositive();
      for (String query : List.of("SELECT id FROM locked", "SELECT sum(id) FROM locked")) {
        assertThatThrownBy(() -> hive.rows(query), query)
            .hasStackTraceContaining("Permission denied: user=" + Kerberos.USER)
            .hasStackTraceContaining("dt=d1");
      }
    }
  }

  /** It has no reducers, because a secure shuffle needs Hadoop's native library. */
  @Test
  void aJobGetsATokenForItsInput() throws Exception {
    Path events = ownedBy(Kerberos.USER, lake.table("events"));
    List<String> arguments =
        List.of("-Dmapreduce.job.reduces=0", events.toString(), hdfs.newPath("out").toString());

    assertThat(yarn.submit(SumJob.class, arguments).errors())
        .contains("Submitted application", "ROWS_READ=" + Lake.EVENTS + "\n");
  }

  private Path ownedBy(String user, Path top) throws IOException {
    FileSystem files = lake.files();
    files.setOwner(top, user, "nobody");
    files.setPermission(top, new FsPermission("700"));
    for (FileStatus entry : files.listStatus(top)) {
      if (!entry.getPath().equals(top)) {
        ownedBy(user, entry.getPath());
      }
    }
    return top;
  }
}
