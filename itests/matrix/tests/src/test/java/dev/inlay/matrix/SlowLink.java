package dev.inlay.matrix;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;

/** Forwards connections to a local port, and holds back what clients send, as distance does. */
final class SlowLink implements AutoCloseable {
  private final ServerSocket listener;

  SlowLink(int target, Duration delay) throws IOException {
    listener = new ServerSocket(Ports.next(), 128, InetAddress.getLoopbackAddress());
    inBackground(
        () -> {
          while (true) {
            Socket client = listener.accept();
            Socket server = new Socket(InetAddress.getLoopbackAddress(), target);
            inBackground(() -> forward(client, server, delay));
            inBackground(() -> forward(server, client, Duration.ZERO));
          }
        });
  }

  int port() {
    return listener.getLocalPort();
  }

  /** A request without a body arrives in one piece, and so is delayed once. */
  private static Object forward(Socket from, Socket to, Duration delay)
      throws IOException, InterruptedException {
    try (from;
        to) {
      to.setTcpNoDelay(true);
      byte[] bytes = new byte[256 << 10];
      for (int count; (count = from.getInputStream().read(bytes)) >= 0; ) {
        Thread.sleep(delay.toMillis());
        to.getOutputStream().write(bytes, 0, count);
      }
    }
    return delay;
  }

  /** The work ends with an exception when its socket is closed. */
  private static void inBackground(Callable<Object> work) {
    Thread thread = new Thread(new FutureTask<>(work));
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
