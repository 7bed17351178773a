package dev.inlay.sandbox.server;

import java.io.IOException;
import java.lang.reflect.Field;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hive.service.Service;
import org.apache.hive.service.cli.thrift.ThriftCLIService;
import org.apache.hive.service.server.HiveServer2;

/** Runs HiveServer2 3.1 or 4.0 on 127.0.0.1. */
public final class ThriftServer {
  private ThriftServer() {}

  public static void main(String[] args) {
    Lifetime.serve(ThriftServer::start);
  }

  private static void start()
      throws IOException, InterruptedException, ReflectiveOperationException {
    HiveConf conf = new HiveConf();
    HiveServer2 server = new HiveServer2();
    server.init(conf);
    // Hive 3.1 ignores hive.server2.thrift.bind.host.
    Field address = ThriftCLIService.class.getDeclaredField("hiveHost");
    address.setAccessible(true);
    for (Service service : server.getServices()) {
      if (service instanceof ThriftCLIService) {
        address.set(service, "127.0.0.1");
      }
    }
    server.start();
    awaitListening(conf.getInt("hive.server2.thrift.port", 0));
  }

  private static void awaitListening(int port) throws IOException, InterruptedException {
    for (int attempt = 0; ; attempt++) {
      try {
        new Socket(InetAddress.getLoopbackAddress(), port).close();
        return;
      } catch (ConnectException notYet) {
        if (attempt == 6000) {
          throw notYet;
        }
        Thread.sleep(50);
      }
    }
  }
}
