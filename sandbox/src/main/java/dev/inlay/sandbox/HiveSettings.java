package dev.inlay.sandbox;

import dev.inlay.sandbox.server.ForgetEarlierTasks;
import dev.inlay.sandbox.server.SecretAuthentication;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;

/** The settings of a HiveServer2 that runs Derby, Tez and MapReduce inside its own JVM. */
public final class HiveSettings {
  private HiveSettings() {}

  /** Tables live in {@code home}; {@code scratch} is thrown away when the server stops. */
  static Map<String, String> of(Path home, Path scratch, int port) {
    Map<String, String> settings = new TreeMap<>();

    // The database's name is relative to derby.system.home.
    settings.put("javax.jdo.option.ConnectionURL", "jdbc:derby:metastore;create=true");
    settings.put("datanucleus.schema.autoCreateAll", "true");
    settings.put("hive.metastore.schema.verification", "false");
    settings.put("hive.metastore.warehouse.dir", "file:" + home.resolve("warehouse"));

    settings.put("hive.server2.thrift.bind.host", "127.0.0.1");
    settings.put("hive.server2.thrift.port", Integer.toString(port));
    settings.put("hive.server2.webui.port", "0");
    settings.put("hive.server2.authentication", "CUSTOM");
    settings.put("hive.server2.custom.authentication.class", SecretAuthentication.class.getName());
    settings.put("hive.exec.pre.hooks", ForgetEarlierTasks.class.getName());
    settings.put("hive.execution.engine", "tez");
    settings.put("hive.tez.container.size", "512");
    settings.put("tez.runtime.io.sort.mb", "32");
    settings.put("mapreduce.task.io.sort.mb", "32");
    settings.put("mapreduce.framework.name", "local");
    settings.put("fs.defaultFS", "file:///");

    for (String key :
        Arrays.asList(
            "hive.exec.scratchdir",
            "hive.exec.local.scratchdir",
            "hive.downloaded.resources.dir",
            "hive.user.install.directory",
            "hive.jar.directory",
            "hive.query.results.cache.directory",
            "hive.server2.logging.operation.log.location",
            "hadoop.tmp.dir",
            "mapreduce.jobtracker.staging.root.dir",
            "tez.staging-dir")) {
      settings.put(key, scratch.resolve(key).toString());
    }
    for (String key :
        Arrays.asList(
            "tez.local.mode",
            "tez.local.mode.without.network",
            "tez.ignore.lib.uris",
            "tez.runtime.optimize.local.fetch")) {
      settings.put(key, "true");
    }
    for (String key :
        Arrays.asList(
            "hive.server2.enable.doAs",
            "hive.server2.tez.initialize.default.sessions",
            "hive.server2.in.place.progress",
            "hive.materializedview.rewriting",
            "hive.scheduled.queries.executor.enabled",
            "hive.query.results.cache.enabled",
            "hive.exec.submit.local.task.via.child",
            "tez.am.tez-ui.webservice.enable")) {
      settings.put(key, "false");
    }
    settings.put("hive.notification.event.poll.interval", "0s");

    // A local failure would only repeat, and polling at a cluster's pace would be most of a query.
    settings.put("hive.query.reexecution.max.count", "0");
    settings.put("tez.am.task.max.failed.attempts", "1");
    settings.put("hive.tez.dag.status.check.interval", "20ms");
    for (String key :
        Arrays.asList(
            "tez.dag.status.pollinterval-ms",
            "tez.task.am.heartbeat.interval-ms.max",
            "tez.task.get-task.sleep.interval-ms.max",
            "mapreduce.client.completion.pollinterval",
            "hive.exec.counters.pull.interval")) {
      settings.put(key, "20");
    }
    return settings;
  }

  /** Writes the settings to each file in which Hadoop, Tez and Hive look for them. */
  public static void write(Map<String, String> settings, Path directory) throws IOException {
    Configuration site = new Configuration(false);
    settings.forEach(site::set);
    for (String name : Arrays.asList("core", "hive", "mapred", "tez", "yarn")) {
      try (OutputStream out = Files.newOutputStream(directory.resolve(name + "-site.xml"))) {
        site.writeXml(out);
      }
    }
  }
}
