package dev.inlay.matrix;

import java.io.IOException;
import java.security.PrivilegedExceptionAction;
import java.sql.SQLException;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.security.UserGroupInformation;

/** An HDFS of two DataNodes. Another user runs it, so that its permissions bind the tests. */
final class Hdfs implements AutoCloseable {
  private final MiniDFSCluster cluster;
  private final FileSystem files;

  Hdfs() throws IOException, InterruptedException {
    this(Map.of(), UserGroupInformation.createRemoteUser("hdfs"));
  }

  /** Here {@link #files} acts as the superuser. */
  Hdfs(Kerberos kerberos) throws IOException, InterruptedException {
    this(kerberos.settings(), UserGroupInformation.getLoginUser());
  }

  private Hdfs(Map<String, String> settings, UserGroupInformation owner)
      throws IOException, InterruptedException {
    Configuration conf = new HdfsConfiguration();
    settings.forEach(conf::set);
    conf.setInt("dfs.replication", 2);
    conf.set("dfs.blocksize", "4m");
    MiniDFSCluster.Builder builder =
        new MiniDFSCluster.Builder(conf, Build.newDirectory("hdfs").toFile()).numDataNodes(2);
    PrivilegedExceptionAction<MiniDFSCluster> start =
        () -> {
          MiniDFSCluster started = builder.build();
          started.getFileSystem().setPermission(new Path("/"), FsPermission.getDirDefault());
          return started;
        };
    cluster = owner.doAs(start);
    files = FileSystem.get(cluster.getURI(), conf);
  }

  MiniDFSCluster cluster() {
    return cluster;
  }

  FileSystem files() {
    return files;
  }

  Path newPath(String name) {
    return files.makeQualified(new Path("/" + UUID.randomUUID(), name));
  }

  /** A new copy of one of the {@link Lake}'s tables. */
  Path table(String name) throws IOException, SQLException {
    return upload(Lake.root().resolve(name));
  }

  Path upload(java.nio.file.Path local) throws IOException {
    Path copy = newPath(local.getFileName().toString());
    files.copyFromLocalFile(new Path(local.toUri()), copy);
    return copy;
  }

  @Override
  public void close() {
    cluster.shutdown();
  }
}
