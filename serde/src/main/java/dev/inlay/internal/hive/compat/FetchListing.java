package dev.inlay.internal.hive.compat;

import dev.inlay.InlayException;
import dev.inlay.internal.table.PathNames;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.FetchOperator;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;

/**
 * Hive 3's FetchOperator lists a table itself, and returns no rows without calling the input format
 * if it sees no file. By default it looks at the root alone, and it never looks below a name that
 * starts with an underscore. It serves fetch tasks, and the small side of a map join on MR.
 */
public final class FetchListing {
  private final FileSystem files;
  private boolean sawHiddenField;

  private FetchListing(FileSystem files) {
    this.files = files;
  }

  /** Whether such an operator is calling, and so the JobConf at hand is its own. */
  public static boolean isCaller() {
    return HiveVersions.IS_HIVE_3
        && Arrays.stream(new Throwable().getStackTrace())
            .anyMatch(frame -> frame.getClassName().equals(FetchOperator.class.getName()));
  }

  public static void makeRecursive(JobConf job) {
    job.setBoolean(FileInputFormat.INPUT_DIR_RECURSIVE, true);
  }

  /** Refuses a table whose files all lie below directories such as {@code _year=2020}. */
  public static void checkVisible(String table, Path location, JobConf job) throws IOException {
    FetchListing listing = new FetchListing(location.getFileSystem(job));
    if (!listing.findsFile(location) && listing.sawHiddenField) {
      throw new InlayException(
          "Table "
              + table
              + " has a path field whose name starts with an underscore, and Hive 3 would fetch no"
              + " rows from it. SET hive.fetch.task.conversion=none and hive.execution.engine=tez.");
    }
  }

  private boolean findsFile(Path directory) throws IOException {
    FileStatus[] children;
    try {
      children = files.listStatus(directory);
    } catch (FileNotFoundException absent) {
      return false;
    }
    for (FileStatus child : children) {
      String name = child.getPath().getName();
      if (name.startsWith("_")) {
        sawHiddenField |= child.isDirectory() && PathNames.isField(name);
      } else if (!name.startsWith(".")
          && (child.isDirectory() ? findsFile(child.getPath()) : child.getLen() > 0)) {
        return true;
      }
    }
    return false;
  }
}
