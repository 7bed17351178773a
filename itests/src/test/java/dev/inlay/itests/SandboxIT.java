package dev.inlay.itests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileUtil;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The embedded Hive of bin/inlay: who can use it, and what its runs leave for later ones. */
class SandboxIT {
  @TempDir Path directory;

  /** The launcher, the server and Beeline. */
  private List<ProcessHandle> processes = List.of();

  /** Returns once Beeline has answered a query, and leaves it waiting for the next. */
  private void openSql() throws IOException {
    Process launcher =
        Output.inlayCommand("sql", "--dir", directory.resolve("hive"), "--outputformat=csv2")
            .redirectErrorStream(true)
            .start();
    launcher.getOutputStream().write("SELECT 6 * 7;\n".getBytes(UTF_8));
    launcher.getOutputStream().flush();
    BufferedReader said = launcher.inputReader(UTF_8);
    boolean answered = said.lines().anyMatch("42"::equals);
    processes = Stream.concat(Stream.of(launcher.toHandle()), launcher.descendants()).toList();
    assertThat(answered).isTrue();
  }

  @AfterEach
  void kill() {
    processes.forEach(ProcessHandle::destroyForcibly);
    processes.forEach(process -> process.onExit().join());
  }

  /** What every user of the machine can see. */
  private static String commandLine(long pid) throws IOException {
    return Files.readString(Path.of("/proc/" + pid + "/cmdline"));
  }

  private Path secretFile() throws IOException {
    for (ProcessHandle process : processes) {
      List<String> words = List.of(commandLine(process.pid()).split("\0", -1));
      if (words.contains("-w")) {
        return Path.of(words.get(words.indexOf("-w") + 1));
      }
    }
    throw new AssertionError("Beeline was given no password file.");
  }

  @Test
  void onlyTheOwnerCanConnect() throws Exception {
    openSql();
    Path secretFile = secretFile();
    String secret = Files.readString(secretFile);
    List<String> addresses = new ArrayList<>();
    for (ProcessHandle process : processes) {
      assertThat(commandLine(process.pid())).doesNotContain(secret);
      addresses.addAll(Sockets.listeningAddresses(process.pid()));
    }

    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(secretFile)))
        .isEqualTo("rw-------");
    assertThat(addresses).singleElement().asString().startsWith("127.0.0.1:");
    String url = "jdbc:hive2://" + addresses.get(0) + "/default";
    String owner = System.getProperty("user.name");
    for (String guess : List.of("", owner, secret.substring(1))) {
      assertThatThrownBy(() -> DriverManager.getConnection(url, owner, guess))
          .hasMessageContaining("Error validating the login");
    }
    try (Connection connection = DriverManager.getConnection(url, owner, secret)) {
      assertThat(connection.getSchema()).isEqualTo("default");
    }
    assertThat(Files.readString(directory.resolve("hive/hive.log"))).doesNotContain(secret);
  }

  @Test
  void nextRunRemovesTheScratchOfAKilledOneAndNoOther() throws Exception {
    try (Hive running = new Hive()) {
      openSql();
      Path scratch = secretFile().getParent();
      kill();
      assertThat(scratch).isNotEmptyDirectory();

      Output next = Output.inlay("", "sql", "--dir", directory.resolve("hive"), "-e", "SELECT 1");

      assertThat(next.status()).as(next.err()).isZero();
      assertThat(scratch).doesNotExist();
      // A new connection needs the secret and the jar in that server's scratch directory.
      try (Hive another = new Hive()) {
        assertThat(another.rows("SHOW DATABASES")).contains(running.database());
      }
    }
  }

  /** The archive is what bin/inlay sql left at commit 9ac2267, after one CREATE TABLE. */
  @Test
  void storedMetastoreStillOpens() throws Exception {
    Path home = Files.createDirectory(directory.resolve("hive"));
    FileUtil.unTar(
        new File(getClass().getResource("/stored-metastore.tar.gz").toURI()), home.toFile());
    Path orders = directory.resolve("orders");
    Tables.write("SELECT 7 AS id, [{sku: 'a', qty: 2}] AS items", orders.resolve("dt=1/f.parquet"));
    Files.writeString(orders.resolve("dt=1/notes.txt"), "The stored glob leaves this out.");

    Output output =
        Output.inlay(
            "",
            "sql",
            "--dir",
            home,
            "--outputformat=csv2",
            "-e",
            "ALTER TABLE orders SET LOCATION '%s'".formatted(orders),
            "-e",
            "SELECT id, items[0].qty AS qty FROM orders WHERE dt = '1'",
            "-e",
            "SELECT id FROM orders");

    assertThat(output.lines()).as(output.err()).containsExactly("id,qty", "7,2");
    assertThat(output.err()).contains("inlay.require.partition.filter");
  }
}
