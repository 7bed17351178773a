package org.apache.tez.dag.app.launcher;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.LocalResource;
import org.apache.hadoop.yarn.util.FSDownload;

/**
 * Shadows Tez's class of this name, which copies Hive's jar and every added one for each local
 * task. That is most of a small query's time, and the task has the jars' classes already.
 */
public final class TezLocalCacheManager {
  private final Map<String, LocalResource> resources;
  private final Configuration conf;

  /** Links, and the directories that they point into. */
  private final List<Path> created = new ArrayList<>();

  public TezLocalCacheManager(Map<String, LocalResource> resources, Configuration conf) {
    this.resources = resources;
    this.conf = conf;
  }

  /** Links what ADD FILE and ADD ARCHIVE gave into the working directory, where scripts look. */
  public void localize() throws IOException {
    for (Map.Entry<String, LocalResource> resource : resources.entrySet()) {
      if (!resource.getKey().matches(".*\\.jar|tez.*\\.pb")) {
        try {
          created.add(
              Files.createSymbolicLink(
                  Paths.get(resource.getKey()), download(resource.getValue())));
        } catch (FileAlreadyExistsException taken) {
          // The file was added from this directory, or an earlier task still has its link.
        }
      }
    }
  }

  private Path download(LocalResource resource) throws IOException {
    Path directory = Files.createTempDirectory("tez-resource");
    created.add(directory);
    FSDownload download =
        new FSDownload(
            FileContext.getLocalFSFileContext(),
            UserGroupInformation.getCurrentUser(),
            conf,
            new org.apache.hadoop.fs.Path("file", null, directory.resolve("files").toString()),
            resource);
    try {
      return Paths.get(download.call().toUri().getPath());
    } catch (Exception e) {
      throw new IOException(e);
    }
  }

  public void cleanup() {
    created.forEach(path -> FileUtil.fullyDelete(path.toFile()));
  }
}
