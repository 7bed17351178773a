package dev.inlay.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.ScanCounter;
import dev.inlay.testing.TestKms;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Encrypted files in Hive, with a KMS client that comes by ADD JAR and knows nothing of Inlay. */
class EncryptionIT {
  private static final String COLUMNS = "id bigint, name string, tags array<int>";

  @TempDir Path lake;
  private Hive hive;

  @BeforeEach
  void connect() throws Exception {
    hive = new Hive();
    String entry = TestKms.class.getName().replace('.', '/') + ".class";
    Path jar = lake.resolve("kms.jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar));
        InputStream in = TestKms.class.getResourceAsStream("/" + entry)) {
      out.putNextEntry(new JarEntry(entry));
      in.transferTo(out);
    }
    hive.run("ADD JAR " + jar);
  }

  @AfterEach
  void disconnect() throws SQLException {
    hive.close();
  }

  /** parquet-java keeps a client for each token, so each test has tokens of its own. */
  private void holdKeys(String keys) throws SQLException {
    hive.run("SET %s=%s+%s".formatted(TestKms.TOKEN, keys, hive.database()));
  }

  @ParameterizedTest
  @EnumSource(names = "PLAIN_ROWS", mode = EnumSource.Mode.EXCLUDE)
  void everyModeIsReadAndSkipped(Mode mode) throws Exception {
    List<String> modes =
        List.of("", "plain-footer", "ctr", "ctr plain-footer v2", "external", "uniform");
    for (int i = 0; i < modes.size(); i++) {
      TestKms.write(lake.resolve("t/k=" + i + "/0.parquet"), modes.get(i));
    }
    for (Map.Entry<String, String> setting : TestKms.SETTINGS.entrySet()) {
      hive.run("SET " + setting);
    }
    holdKeys("footer+ids+names");
    hive.in(mode).create("t", "", lake.resolve("t"));

    assertThat(hive.rows("SELECT id, name, tags FROM t WHERE id = 7002"))
        .isEqualTo(Collections.nCopies(modes.size(), "7002 n1 [1]"));
    if (mode != Mode.FETCH) {
      assertThat(hive.counter(ScanCounter.ROW_GROUPS_READ)).isEqualTo(modes.size());
      assertThat(hive.counter(ScanCounter.ROW_GROUPS_SKIPPED)).isPositive();
    }
    holdKeys("footer+ids");
    assertThat(hive.rows("SELECT id FROM t WHERE id = 2")).hasSize(modes.size());
    assertThatThrownBy(() -> hive.rows("SELECT name FROM t"))
        .satisfies(
            failure ->
                assertThat(failure + hive.serverLog())
                    .contains("column name", "no access to names"));
  }

  @ParameterizedTest
  @EnumSource(names = {"FETCH", "TEZ_VECTORS", "MR_ROWS"})
  void aTablesPropertiesLoadNoClass(Mode mode) throws Exception {
    TestKms.write(lake.resolve("t/0.parquet"), "uniform");
    holdKeys("footer");
    hive.in(mode)
        .create(
            "t",
            COLUMNS,
            lake.resolve("t"),
            TestKms.SETTINGS.entrySet().stream()
                .map(setting -> "'%s'='%s'".formatted(setting.getKey(), setting.getValue()))
                .toArray(String[]::new));

    assertThatThrownBy(() -> hive.rows("SELECT id FROM t"))
        .satisfies(
            failure ->
                assertThat(failure + hive.serverLog()).contains("own properties do not count"));
  }
}
