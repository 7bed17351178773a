package dev.inlay.matrix;

import dev.inlay.harness.HiveVersion;
import dev.inlay.sandbox.HiveSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One LLAP daemon of Hive 4.0 in a JVM of its own, with Inlay on its class path. */
final class Llap implements AutoCloseable {
  static final String PERMANENT_FUNCTION = "dev.inlay.udf.ArraySum";

  private final Map<String, String> settings = new HashMap<>();
  private final Process daemon;

  Llap(Hdfs hdfs) throws IOException, InterruptedException {
    Path home = Build.newDirectory("llap");
    int port = Ports.next();
    // A list of hosts needs no ZooKeeper.
    settings.put("hive.llap.daemon.service.hosts", "localhost");
    settings.put("hive.llap.task.scheduler.am.registry", " ");
    settings.put("hive.llap.daemon.rpc.port", Integer.toString(port));
    settings.put("hive.llap.daemon.num.executors", "3");
    settings.put("hive.llap.daemon.memory.per.instance.mb", "2048");
    settings.put("hive.execution.mode", "llap");
    settings.put("hive.llap.execution.mode", "only");
    settings.put("hive.llap.io.enabled", "true");

    Map<String, String> own = new HashMap<>(settings);
    own.put("fs.defaultFS", hdfs.files().getUri().toString());
    own.put("hive.llap.io.memory.size", "256Mb");
    own.put("hive.llap.daemon.work.dirs", Files.createDirectory(home.resolve("work")).toString());
    HiveSettings.write(own, home);
    Files.copy(home.resolve("hive-site.xml"), home.resolve("llap-daemon-site.xml"));
    // `hive --service llap` lists the permanent functions here.
    Files.writeString(home.resolve("llap-udfs.lst"), PERMANENT_FUNCTION + "\n");
    String classPath = home + "/:" + HiveVersion.HIVE_4_0.classPath() + ":" + Build.JAR;
    List<String> command = Jvm.command(Build.JDK_8, classPath);
    command.addAll(
        List.of(
            "-Dllap.daemon.root.logger=console",
            "org.apache.hadoop.hive.llap.daemon.impl.LlapDaemon"));
    daemon =
        new ProcessBuilder(command)
            .directory(home.toFile())
            .redirectErrorStream(true)
            .redirectOutput(home.resolve("console.log").toFile())
            .start();
    Ports.awaitListening(daemon, port, home);
  }

  /** What makes a HiveServer2 run every task here, or fail. */
  Map<String, String> settings() {
    return settings;
  }

  @Override
  public void close() {
    daemon.destroyForcibly().onExit().join();
  }
}
