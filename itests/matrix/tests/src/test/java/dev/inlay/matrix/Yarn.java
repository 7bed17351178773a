package dev.inlay.matrix;

import dev.inlay.harness.HiveServer;
import dev.inlay.harness.HiveVersion;
import dev.inlay.sandbox.HiveLauncher;
import dev.inlay.sandbox.HiveSettings;
import dev.inlay.sandbox.Jdk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.ShuffleHandler;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.MiniYARNCluster;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fifo.FifoScheduler;

/** A YARN of one node. Its containers run on JDK 8, and have Inlay only if a job ships it. */
final class Yarn implements AutoCloseable {
  private static final String JAVA_HOME = "JAVA_HOME=" + Build.JDK_8.home();

  private final MiniYARNCluster cluster;
  private final Map<String, String> client = new HashMap<>();
  private final List<String> jvmOptions;

  /** What comes before the command that submits a job. */
  private final List<String> submitter;

  Yarn(Hdfs hdfs) throws IOException {
    this(hdfs, Map.of(), List.of(), List.of());
  }

  Yarn(Hdfs hdfs, Kerberos kerberos) throws IOException {
    this(hdfs, kerberos.settings(), List.of(kerberos.jvmOption()), kerberos.asUser());
  }

  private Yarn(
      Hdfs hdfs, Map<String, String> security, List<String> jvmOptions, List<String> submitter)
      throws IOException {
    this.jvmOptions = jvmOptions;
    this.submitter = submitter;
    client.putAll(security);
    System.setProperty("test.build.data", Build.newDirectory("yarn").toString());
    Configuration conf = new YarnConfiguration();
    security.forEach(conf::set);
    conf.set("fs.defaultFS", hdfs.files().getUri().toString());
    conf.set("yarn.nodemanager.aux-services", "mapreduce_shuffle");
    conf.set(
        "yarn.nodemanager.aux-services.mapreduce_shuffle.class", ShuffleHandler.class.getName());
    conf.setInt("mapreduce.shuffle.port", Ports.next());
    conf.setInt("yarn.minicluster.yarn.nodemanager.resource.memory-mb", 32768);
    conf.setInt("yarn.resourcemanager.nodemanagers.heartbeat-interval-ms", 100);
    // The default scheduler would admit one application at a time on so small a node.
    conf.set("yarn.resourcemanager.scheduler.class", FifoScheduler.class.getName());
    conf.setBoolean("yarn.nodemanager.disk-health-checker.enable", false);
    conf.setInt("yarn.nodemanager.delete.debug-delay-sec", 3600);
    cluster = new MiniYARNCluster("matrix", 1, 1, 1);
    cluster.init(conf);
    cluster.start();

    for (String key :
        List.of(
            "fs.defaultFS",
            "yarn.resourcemanager.address",
            "yarn.resourcemanager.scheduler.address",
            "yarn.resourcemanager.webapp.address")) {
      client.put(key, cluster.getConfig().get(key));
    }
  }

  /** Submits one of the matrix's own jobs, which gets Inlay through {@code -libjars}. */
  Jvm.Output submit(Class<?> main, List<String> arguments)
      throws IOException, InterruptedException {
    String libraries = Build.JAR + ":" + storageApi();
    List<String> all =
        new ArrayList<>(List.of(main.getName(), "-libjars", libraries.replace(':', ',')));
    all.addAll(arguments);
    return hadoopJar(":" + libraries, Build.PROGRAMS, all);
  }

  /** Submits the example, whose jar holds all that it needs. */
  Jvm.Output submitExample(String... arguments) throws IOException, InterruptedException {
    return hadoopJar("", Build.EXAMPLE, List.of(arguments));
  }

  /** Does what {@code hadoop jar} does, on a Hadoop that has no Hive. */
  private Jvm.Output hadoopJar(String classPathSuffix, Path jar, List<String> arguments)
      throws IOException, InterruptedException {
    String hadoop = Build.hadoop();
    Map<String, String> settings = new HashMap<>(client);
    settings.put("mapreduce.framework.name", "yarn");
    settings.put("mapreduce.application.classpath", hadoop.replace(':', ','));
    settings.put("mapreduce.task.io.sort.mb", "16");
    settings.put("mapreduce.client.completion.pollinterval", "200");
    settings.put("yarn.app.mapreduce.am.resource.mb", "1024");
    settings.put("yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms", "100");
    settings.put("yarn.app.mapreduce.am.command-opts", containerOptions());
    settings.put("yarn.app.mapreduce.am.env", JAVA_HOME);
    for (String task : List.of("map", "reduce")) {
      settings.put("mapreduce." + task + ".java.opts", containerOptions());
      settings.put("mapreduce." + task + ".env", JAVA_HOME);
      settings.put("mapreduce." + task + ".speculative", "false");
    }
    Path conf = Build.newDirectory("hadoop-conf");
    HiveSettings.write(settings, conf);

    List<String> command = new ArrayList<>(submitter);
    command.addAll(Jvm.command(Build.JDK_8, conf + ":" + hadoop + classPathSuffix));
    command.addAll(jvmOptions);
    command.addAll(
        List.of(
            "-Dlog4j.configuration=" + Yarn.class.getResource("/client-log4j.properties"),
            "org.apache.hadoop.util.RunJar",
            jar.toString()));
    command.addAll(arguments);
    return Jvm.run(command);
  }

  private String containerOptions() {
    return "-Xmx400m -XX:+UseSerialGC -Djava.net.preferIPv4Stack=true "
        + String.join(" ", Jdk.SHORT_LIVED)
        + " "
        + String.join(" ", jvmOptions);
  }

  private static String storageApi() throws IOException {
    return java.util.Arrays.stream(HiveVersion.HIVE_4_0.classPath().split(":", -1))
        .filter(jar -> jar.contains("hive-storage-api"))
        .findAny()
        .orElseThrow();
  }

  /** A HiveServer2 that runs Tez here. */
  HiveServer hive(HiveVersion version) throws IOException {
    return hive(version, launcher -> launcher);
  }

  HiveServer hive(HiveVersion version, UnaryOperator<HiveLauncher> changes) throws IOException {
    Map<String, String> settings = new HashMap<>(client);
    settings.put("tez.local.mode", "false");
    settings.put("tez.local.mode.without.network", "false");
    settings.put("tez.cluster.additional.classpath.prefix", version.classPath());
    settings.put("tez.am.launch.env", JAVA_HOME);
    settings.put("tez.task.launch.env", JAVA_HOME);
    settings.put("tez.am.launch.cmd-opts", containerOptions());
    settings.put("hive.tez.java.opts", containerOptions());
    settings.put("tez.am.launch.cluster-default.cmd-opts", "-server");
    settings.put("tez.task.launch.cluster-default.cmd-opts", "-server");
    settings.put("tez.am.am-rm.heartbeat.interval-ms.max", "100");
    for (String key :
        List.of(
            "hive.exec.scratchdir",
            "hive.user.install.directory",
            "hive.jar.directory",
            "hive.metastore.warehouse.dir",
            "tez.staging-dir")) {
      settings.put(key, "/" + version + "/" + key);
    }
    return Build.hive(
        version,
        hive ->
            changes.apply(
                hive.jdk(Build.JDK_8).jvmOptions(jvmOptions).onCluster().settings(settings)));
  }

  @Override
  public void close() {
    cluster.stop();
  }
}
