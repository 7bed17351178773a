package dev.inlay.matrix;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;

/** Ports for our servers. The tests have a network of their own, so every port starts free. */
final class Ports {
  private static final AtomicInteger NEXT = new AtomicInteger(21000);

  private Ports() {}

  static int next() {
    return NEXT.incrementAndGet();
  }

  static void awaitListening(Process server, int port, Path logs)
      throws IOException, InterruptedException {
    while (server.isAlive()) {
      try {
        new Socket(InetAddress.getLoopbackAddress(), port).close();
        return;
      } catch (ConnectException notYet) {
        Thread.sleep(200);
      }
    }
    throw new IOException("The server did not start. See " + logs);
  }
}
