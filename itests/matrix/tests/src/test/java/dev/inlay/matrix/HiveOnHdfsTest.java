package dev.inlay.matrix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.harness.HiveServer;
import dev.inlay.harness.HiveVersion;
import dev.inlay.harness.Session;
import dev.inlay.harness.SetUp;
import java.sql.ResultSet;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The places where Hive could return too few rows with no error, all without the hook. A local
 * directory has a length, which hides some of them.
 */
@ParameterizedClass
@EnumSource(names = {"HIVE_3_1", "HIVE_4_0"})
class HiveOnHdfsTest {
  @Parameter HiveVersion version;

  private Hdfs hdfs;
  private HiveServer server;

  @BeforeParameterizedClassInvocation(injectArguments = false)
  void start() throws Exception {
    hdfs = new Hdfs();
    server = Build.hive(version, launcher -> launcher);
    try (Session hive = connect("mr")) {
      hive.create("events", hdfs.table("events"));
      hive.create("days", hdfs.table("days"));
      hive.create("hidden (id bigint, `_year` int)", hdfs.table("hidden"));
    }
  }

  @AfterParameterizedClassInvocation(injectArguments = false)
  void stop() throws Exception {
    server.close();
    hdfs.close();
  }

  private Session connect(String engine) throws Exception {
    return server.connect(SetUp.ADD_JAR, engine);
  }

  /** On MR, because a connection that has compiled for Tez already lists recursively. */
  @Test
  void fetchFromARootOfDirectories() throws Exception {
    String query = "SELECT id, dt FROM events";
    try (Session hive = connect("mr")) {
      assertThat(hive.rows(query)).isEqualTo(Lake.answer(query));
    }
  }

  @Test
  void mapJoinWithARootOfDirectories() throws Exception {
    String query = "SELECT kind, sum(id) FROM events e JOIN days d ON e.dt = d.dt GROUP BY kind";
    try (Session hive = connect("mr")) {
      assertThat(hive.rows(query)).isEqualTo(Lake.answer(query));
    }
  }

  @Test
  void underscoreKeysInAFetchTask() throws Exception {
    String query = "SELECT id, `_year` FROM hidden WHERE id < 2";
    try (Session hive = connect("tez")) {
      if (version == HiveVersion.HIVE_3_1) {
        assertThatThrownBy(() -> hive.rows(query))
            .hasMessageContaining("hive.fetch.task.conversion=none");
        hive.run("SET hive.fetch.task.conversion=none");
      }
      assertThat(hive.rows(query)).containsExactly("0\t2020", "1\t2021");
    }
  }

  @Test
  void underscoreKeysOnMr() throws Exception {
    try (Session hive = connect("mr")) {
      assertThatThrownBy(() -> hive.rows("SELECT count(id) FROM hidden"))
          .hasStackTraceContaining("_year=");
    }
  }

  @Test
  void unreadableDirectory() throws Exception {
    Path table = hdfs.table("events");
    try (Session tez = connect("tez");
        Session mr = connect("mr")) {
      tez.create("locked (id bigint, dt string)", table);
      hdfs.files().setPermission(new Path(table, "dt=d1"), new FsPermission("000"));

      for (Session hive : new Session[] {tez, mr}) {
        for (String query : new String[] {"SELECT id FROM locked", "SELECT sum(id) FROM locked"}) {
          assertThatThrownBy(() -> hive.rows(query), query)
              .hasStackTraceContaining("Permission denied")
              .hasStackTraceContaining("dt=d1");
        }
      }
    }
  }

  @Test
  void directoryVanishesDuringAFetch() throws Exception {
    Path table = hdfs.table("events");
    try (Session hive = connect("tez")) {
      hive.create("shrinking (id bigint, dt string)", table);
      if (version != HiveVersion.HIVE_3_1) {
        // A cached fetch would read every row before it returned the first.
        hive.run("SET hive.fetch.task.caching=false");
      }
      ResultSet rows = hive.stream("SELECT dt FROM shrinking");
      assertThat(rows.next()).isTrue();
      assertThat(rows.getString(1)).isEqualTo("d0");

      hdfs.files().delete(new Path(table, "dt=d1"), true);

      assertThatThrownBy(
              () -> {
                while (rows.next()) {}
              })
          .hasMessageContaining("dt=d1");
    }
  }
}
