package dev.inlay.harness;

import dev.inlay.sandbox.server.Lifetime;
import dev.inlay.sandbox.server.Secret;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.common.io.SessionStream;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.DriverFactory;
import org.apache.hadoop.hive.ql.IDriver;
import org.apache.hadoop.hive.ql.processors.CommandProcessor;
import org.apache.hadoop.hive.ql.processors.CommandProcessorFactory;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.util.StringUtils;

/**
 * Gives each connection a Hive session, for versions whose HiveServer2 cannot be had.
 *
 * <p>A client sends the secret, and then statements. A reply is a list of rows, or a stack trace as
 * a string.
 */
public final class DriverServer {
  private DriverServer() {}

  public static void main(String[] args) {
    Lifetime.serve(
        () -> {
          int port = new HiveConf().getInt("hive.server2.thrift.port", 0);
          ServerSocket listener = new ServerSocket(port, 8, InetAddress.getLoopbackAddress());
          new Thread(() -> accept(listener)).start();
        });
  }

  private static void accept(ServerSocket listener) {
    try {
      while (true) {
        Socket client = listener.accept();
        new Thread(() -> serve(client)).start();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void serve(Socket client) {
    try (ObjectOutputStream replies = new ObjectOutputStream(client.getOutputStream());
        ObjectInputStream requests = new ObjectInputStream(client.getInputStream())) {
      client.setTcpNoDelay(true);
      Secret.require(requests.readUTF());
      SessionState session = new SessionState(new HiveConf());
      SessionStream console = new SessionStream(System.err);
      session.out = console;
      session.err = console;
      session.info = console;
      SessionState.start(session);
      try {
        while (true) {
          replies.writeObject(reply(requests.readUTF(), session.getConf()));
          replies.reset();
          replies.flush();
        }
      } finally {
        session.close();
      }
    } catch (IOException disconnected) {
      System.err.println("The connection ended: " + disconnected);
    }
  }

  private static Object reply(String statement, HiveConf conf) {
    try {
      List<Object> rows = new ArrayList<>();
      String[] words = statement.split("\\s+", -1);
      CommandProcessor command = CommandProcessorFactory.getForHiveCommand(words, conf);
      if (command != null) {
        command.run(statement.substring(words[0].length()).trim());
        return rows;
      }
      try (IDriver driver = DriverFactory.newDriver(conf)) {
        driver.run(statement);
        for (List<Object> page = new ArrayList<>(); driver.getResults(page); page.clear()) {
          rows.addAll(page);
        }
      }
      return rows;
    } catch (Exception | LinkageError | AssertionError | StackOverflowError failure) {
      return StringUtils.stringifyException(failure);
    }
  }
}
