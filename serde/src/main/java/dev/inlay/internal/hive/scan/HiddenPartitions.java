package dev.inlay.internal.hive.scan;

import dev.inlay.InlayException;
import dev.inlay.internal.hive.table.TableDefinition;
import java.io.IOException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;

/**
 * On MR, Hive takes a table whose directories all start with _ for an empty one, and hands us an
 * empty file in its place. That would be no rows and no error.
 */
final class HiddenPartitions {
  private HiddenPartitions() {}

  /** Refuses if the input stands in for a location that has such directories. */
  static void check(TableDefinition table, String location, Path input, JobConf job)
      throws IOException {
    if (!table.hasPathFields()
        || location.isEmpty()
        || !input.getFileSystem(job).exists(new Path(input, "emptyFile"))) {
      return;
    }
    Path root = new Path(location);
    FileSystem fs = root.getFileSystem(job);
    FileStatus[] hidden =
        fs.exists(root)
            ? fs.listStatus(root, entry -> entry.getName().matches("_.*=.*"))
            : new FileStatus[0];
    if (hidden.length > 0) {
      throw new InlayException(
          "On MR, Hive hides the partitions of table "
              + table.name()
              + ", because their names start with _, as "
              + hidden[0].getPath().getName()
              + " does. SET hive.execution.engine=tez, or rename the directories.");
    }
  }
}
