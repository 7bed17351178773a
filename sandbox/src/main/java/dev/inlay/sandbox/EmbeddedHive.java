package dev.inlay.sandbox;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.io.IOUtils;

/**
 * A Hive on 127.0.0.1, in a JVM of its own that ends with this one. {@link HiveLauncher} starts it.
 *
 * <p>Inlay is not on its class path. Each connection adds the jar, as on a user's cluster. It takes
 * only connections that know the secret of this run.
 */
public final class EmbeddedHive implements AutoCloseable {
  static final String LOG = "hive.log";
  private static final String USER = System.getProperty("user.name");

  /** A random UUID has 122 bits from a secure generator. */
  private final String secret = UUID.randomUUID().toString();

  private final Path home;
  private final FileChannel lock;
  private final Scratch scratch;
  private final Path secretFile;
  private final int port;
  private final Process server;

  EmbeddedHive(HiveLauncher launcher, Path directory) throws IOException {
    home = Files.createDirectories(directory).toRealPath();
    lock = FileChannel.open(home.resolve("lock"), CREATE, WRITE);
    if (lock.tryLock() == null) {
      lock.close();
      throw new IOException(
          "Another embedded Hive is using " + home + ". Close it, or choose another --dir.");
    }
    scratch = Scratch.create();
    secretFile = Files.writeString(Files.createTempFile(scratch.path(), "secret", ""), secret);
    try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = probe.getLocalPort();
    }
    // ADD JAR cannot take a path with a space, and a rebuild must not change a jar that is in use.
    Files.copy(Checkout.jar(), jar());

    Path console = home.resolve("console.log");
    server =
        launcher
            .prepare(home, scratch.path(), port, secretFile)
            .redirectError(console.toFile())
            .start();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> IOUtils.closeStream(this::close)));
    if (server.getInputStream().read() < 0) {
      close();
      throw new IOException("Hive did not start. See " + console + " and " + log() + ".");
    }
  }

  public int port() {
    return port;
  }

  public String url() {
    return "jdbc:hive2://127.0.0.1:" + port + "/default";
  }

  /** The password of every connection. It must never be put on a command line. */
  public String secret() {
    return secret;
  }

  public Path log() {
    return home.resolve(LOG);
  }

  public long pid() {
    return server.pid();
  }

  /** The path to give ADD JAR. */
  public Path jar() {
    return scratch.path().resolve("inlay.jar");
  }

  /** The statements of the init script, which make a connection ready for Inlay. */
  public List<String> setUp() throws IOException {
    return Checkout.initScript(jar());
  }

  /** A JDBC connection on which nothing has run. */
  public Connection connect() throws SQLException {
    return DriverManager.getConnection(url(), USER, secret);
  }

  /** Real Beeline, which first runs the given statements. */
  public ProcessBuilder beeline(List<String> first, List<String> arguments) throws IOException {
    Path init = Files.createTempFile(scratch.path(), "init", ".sql");
    Files.write(init, first.stream().map(statement -> statement + ";").toList());
    List<String> command =
        Jdk.CURRENT.command(Checkout.libraries("sandbox/beeline"), Jdk.SHORT_LIVED);
    command.addAll(
        List.of("-Dfile.encoding=UTF-8", "-Duser.home=" + home, "org.apache.hive.beeline.BeeLine"));
    // The caller's come first, because -i would take a --option after it for another script.
    command.addAll(arguments);
    command.addAll(
        List.of("-u", url(), "-n", USER, "-w", secretFile.toString(), "-i", init.toString()));
    return new ProcessBuilder(command);
  }

  @Override
  public synchronized void close() throws IOException {
    if (!lock.isOpen()) {
      return;
    }
    server.getOutputStream().close();
    server
        .onExit()
        .completeOnTimeout(server, 20, TimeUnit.SECONDS)
        .join()
        .destroyForcibly()
        .onExit()
        .join();
    scratch.close();
    lock.close();
  }
}
