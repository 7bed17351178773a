package dev.inlay.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.harness.HiveServer;
import dev.inlay.harness.HiveVersion;
import dev.inlay.harness.Session;
import dev.inlay.harness.SetUp;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A metastore in a JVM of its own, without the jar, set up as docs/cluster.md says. */
class RemoteMetastoreTest {
  private static final String SERDES =
      "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe,dev.inlay.hive.InlaySerDe";

  private static Process startMetastore(HiveVersion version, int port)
      throws IOException, InterruptedException {
    Path home = Build.newDirectory("metastore");
    List<String> command = Jvm.command(version.jdk(), version.classPath());
    command.addAll(
        List.of(
            "-Dmetastore.serdes.using.metastore.for.schema=" + SERDES,
            "-Dmetastore.thrift.bind.host=127.0.0.1",
            "-Dmetastore.warehouse.dir=file:" + home.resolve("warehouse"),
            "-Dmetastore.schema.verification=false",
            "-Ddatanucleus.schema.autoCreateAll=true",
            "-Dderby.system.durability=test",
            "org.apache.hadoop.hive.metastore.HiveMetaStore",
            "-p",
            Integer.toString(port)));
    Process metastore =
        new ProcessBuilder(command)
            .directory(home.toFile())
            .redirectErrorStream(true)
            .redirectOutput(home.resolve("console.log").toFile())
            .start();
    Ports.awaitListening(metastore, port, home);
    return metastore;
  }

  @ParameterizedTest
  @EnumSource(names = {"HIVE_3_1", "HIVE_4_0"})
  void tablesWorkAndToolsSeeTheirColumns(HiveVersion version) throws Exception {
    int port = Ports.next();
    Process metastore = startMetastore(version, port);
    Map<String, String> remote = Map.of("hive.metastore.uris", "thrift://127.0.0.1:" + port);
    try (HiveServer server = Build.hive(version, launcher -> launcher.settings(remote));
        Session hive = server.connect(SetUp.ADD_JAR_AND_HOOK, "tez");
        Session tool = server.connect()) {
      hive.create("events", "file:" + Lake.root() + "/events");
      hive.create("days (dt string)", "file:" + Lake.root() + "/days");
      hive.run("ALTER TABLE days UPDATE COLUMNS");

      assertThat(hive.rows(Lake.TOTALS)).isEqualTo(Lake.answer(Lake.TOTALS));
      assertThat(tool.columnsOf("default")).contains("days.kind", "events.id", "events.items");
    } finally {
      metastore.destroyForcibly().waitFor();
    }
  }
}
