package dev.inlay.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.harness.HiveServer;
import dev.inlay.harness.HiveVersion;
import dev.inlay.harness.Session;
import dev.inlay.harness.SetUp;
import dev.inlay.sandbox.Jdk;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestReporter;

/** One HiveServer2 with many connections, each of which adds the jar. */
class BusyServerTest {
  private static final int CONNECTIONS = 40;
  private static final int QUERIES_EACH = 25;

  private HiveServer server;

  @BeforeEach
  void start() throws Exception {
    // An idle thread keeps the class loader of the last connection that it served.
    Map<String, String> fewThreads =
        Map.of(
            "hive.server2.async.exec.threads", "3", "hive.server2.thrift.min.worker.threads", "2");
    // What is only softly reachable is no leak, but a collection would keep it while memory lasts.
    String clearSoftReferences = "-XX:SoftRefLRUPolicyMSPerMB=0";
    server =
        Build.hive(
            HiveVersion.HIVE_4_0,
            launcher -> launcher.settings(fewThreads).jvmOptions(List.of(clearSoftReferences)));
    try (Session hive = connect()) {
      hive.create("events", Lake.root().resolve("events"));
    }
  }

  @AfterEach
  void stop() throws Exception {
    server.close();
  }

  private Session connect() throws Exception {
    return server.connect(SetUp.ADD_JAR_AND_HOOK, "tez");
  }

  @Test
  void aThousandQueriesLeakNothing(TestReporter reporter) throws Exception {
    try (Session hive = connect()) {
      hive.run("SELECT id FROM events LIMIT 1");
      assertThat(loadersOfInlay()).as("loaders while a connection is open").isPositive();
    }

    for (int connection = 0; connection < CONNECTIONS; connection++) {
      try (Session hive = connect()) {
        // Calcite's caches and local Tez keep a connection's loader, whatever jar it added.
        hive.run("SET hive.cbo.enable=false");
        hive.run("SET hive.execution.engine=" + (connection < 2 ? "tez" : "mr"));
        assertThat(hive.rows(Lake.TOTALS)).isEqualTo(Lake.answer(Lake.TOTALS));
        for (int id = 1; id < QUERIES_EACH; id++) {
          // LIMIT abandons the reader in mid-file.
          assertThat(hive.rows("SELECT id FROM events WHERE id = " + id + " LIMIT 1"))
              .containsExactly(Integer.toString(id));
        }
      }
    }

    // Before a collection, which would close the files that we had forgotten.
    assertThat(openFiles()).isNotEmpty().noneMatch(file -> file.endsWith(".parquet"));
    assertThat(diagnose("Thread.print"))
        .noneMatch(line -> line.matches("(?i)\"inlay.*|.*at dev\\.inlay\\.(?!sandbox).*"));
    long loaders = loadersOfInlay();
    reporter.publishEntry("loaders", Long.toString(loaders));
    assertThat(loaders).isLessThan(CONNECTIONS / 2);
  }

  /** How many copies of the SerDe's class outlive a full collection. */
  private long loadersOfInlay() throws Exception {
    // The first only ages the soft references that were just used.
    diagnose("GC.run");
    diagnose("GC.run");
    return diagnose("VM.class_hierarchy", "dev.inlay.hive.InlaySerDe").stream()
        .filter(line -> line.contains("InlaySerDe"))
        .count();
  }

  private List<String> diagnose(String... request) throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(
                Jdk.CURRENT.home().resolve("bin/jcmd").toString(), Long.toString(server.pid())));
    command.addAll(List.of(request));
    return Jvm.run(command).lines();
  }

  private List<String> openFiles() throws Exception {
    List<String> files = new ArrayList<>();
    try (Stream<Path> handles = Files.list(Path.of("/proc/" + server.pid() + "/fd"))) {
      for (Path handle : handles.toList()) {
        try {
          files.add(Files.readSymbolicLink(handle).toString());
        } catch (NoSuchFileException closed) {
          // It was closed after the listing.
        }
      }
    }
    return files;
  }
}
