package dev.inlay.sandbox.server;

import java.io.PrintStream;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.apache.hadoop.util.StringUtils;

/** How a server's JVM lives: it prints one line when it listens, and ends when its input closes. */
public final class Lifetime {
  /** Starts a server in other threads, and returns once it listens. */
  public interface Start {
    void run() throws Exception;
  }

  private Lifetime() {}

  public static void serve(Start server) {
    PrintStream parent = System.out;
    System.setOut(System.err);
    Interrupts.ignore();
    int status = 1;
    try {
      server.run();
      parent.println("ready");
      while (System.in.read() >= 0) {}
      closeMetastore();
      status = 0;
    } catch (Throwable failure) {
      System.err.println(StringUtils.stringifyException(failure));
    }
    // Hive's shutdown hooks take seconds, and only tidy the scratch directory.
    Runtime.getRuntime().halt(status);
  }

  private static void closeMetastore() {
    try {
      DriverManager.getConnection("jdbc:derby:;shutdown=true").close();
    } catch (SQLException shutDown) {
      // Derby reports a clean shutdown by throwing.
      System.err.println(shutDown.getMessage());
    }
  }
}
