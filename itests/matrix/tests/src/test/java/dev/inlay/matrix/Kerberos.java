package dev.inlay.matrix;

import java.io.File;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.minikdc.MiniKdc;
import org.apache.hadoop.security.UserGroupInformation;

/** A KDC, with one keytab for the cluster's servers, for Hive and for the user of this JVM. */
final class Kerberos implements AutoCloseable {
  static final String HIVE = "hive";
  static final String USER = System.getProperty("user.name");

  private final MiniKdc kdc;
  private final File keytab;

  /** Makes this JVM the cluster's own, for good. */
  Kerberos() throws Exception {
    File home = Build.newDirectory("kdc").toFile();
    kdc = new MiniKdc(MiniKdc.createConf(), home);
    kdc.start();
    keytab = new File(home, "all.keytab");
    kdc.createPrincipal(keytab, "hdfs/localhost", "HTTP/localhost", HIVE + "/localhost", USER);
    Configuration conf = new Configuration();
    settings().forEach(conf::set);
    UserGroupInformation.setConfiguration(conf);
    UserGroupInformation.loginUserFromKeytab(principal("hdfs"), keytab.getPath());
  }

  private String principal(String service) {
    return service + "/localhost@" + kdc.getRealm();
  }

  Map<String, String> settings() {
    Map<String, String> settings = new HashMap<>();
    settings.put("hadoop.security.authentication", "kerberos");
    for (String server : List.of("dfs.namenode", "dfs.datanode")) {
      settings.put(server + ".kerberos.principal", principal("hdfs"));
      settings.put(server + ".keytab.file", keytab.getPath());
    }
    for (String server : List.of("yarn.resourcemanager", "yarn.nodemanager")) {
      settings.put(server + ".principal", principal("hdfs"));
      settings.put(server + ".keytab", keytab.getPath());
    }
    settings.put("dfs.web.authentication.kerberos.principal", principal("HTTP"));
    settings.put("dfs.block.access.token.enable", "true");
    settings.put("ignore.secure.ports.for.testing", "true");
    settings.put("hadoop.proxyuser." + HIVE + ".hosts", "*");
    settings.put("hadoop.proxyuser." + HIVE + ".users", USER);
    settings.put("hive.server2.authentication.kerberos.principal", principal(HIVE));
    settings.put("hive.server2.authentication.kerberos.keytab", keytab.getPath());
    settings.put("hive.server2.enable.doAs", "true");
    return settings;
  }

  /** Tells another JVM of the KDC. It gives no credentials. */
  String jvmOption() {
    return "-D" + MiniKdc.JAVA_SECURITY_KRB5_CONF + "=" + kdc.getKrb5conf();
  }

  /** The start of a command that runs a Hadoop client as the user. */
  List<String> asUser() {
    return List.of("env", "KRB5PRINCIPAL=" + USER + "@" + kdc.getRealm(), "KRB5KEYTAB=" + keytab);
  }

  @Override
  public void close() {
    kdc.stop();
  }
}
