package dev.inlay.internal.table;

import dev.inlay.InlayException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;

/** Lists directories in the cheapest way that each file system has. */
final class Lister {
  /** These return each file's hosts with the listing. Others would pay a call for each file. */
  private static final List<String> LISTS_HOSTS = Arrays.asList("hdfs", "viewfs");

  /** Ozone's file systems override {@code listFiles}, but still go directory by directory. */
  private static final List<String> WALKS_TREES = Arrays.asList("ofs", "o3fs");

  private Lister() {}

  /**
   * Whether a file system lists a whole tree by itself, as object stores do with a few requests.
   */
  static boolean listsTrees(FileSystem fs) {
    try {
      return !WALKS_TREES.contains(fs.getUri().getScheme())
          && fs.getClass().getMethod("listFiles", Path.class, boolean.class).getDeclaringClass()
              != FileSystem.class;
    } catch (NoSuchMethodException e) {
      throw new LinkageError(e.toString(), e);
    }
  }

  /**
   * The entries of a directory and, if {@code tree}, of those below it; in name order. A file's one
   * entry is itself. A missing path has no listing.
   */
  static Map<Path, List<FileStatus>> list(FileSystem fs, Path path, boolean tree)
      throws InlayException {
    Map<Path, List<FileStatus>> listings = new HashMap<>();
    List<FileStatus> top = new ArrayList<>();
    listings.put(path, top);
    try {
      if (tree) {
        for (RemoteIterator<LocatedFileStatus> files = fs.listFiles(path, true);
            files.hasNext(); ) {
          addWithParents(files.next(), path, listings);
        }
      } else if (LISTS_HOSTS.contains(fs.getUri().getScheme())) {
        for (RemoteIterator<LocatedFileStatus> entries = fs.listLocatedStatus(path);
            entries.hasNext(); ) {
          top.add(entries.next());
        }
      } else {
        Collections.addAll(top, fs.listStatus(path));
      }
    } catch (FileNotFoundException missing) {
      if (!top.isEmpty()) {
        throw failure(path, missing);
      }
      listings.clear();
    } catch (IOException e) {
      throw failure(path, e);
    }
    listings
        .values()
        .forEach(
            entries ->
                entries.sort(Comparator.comparing(entry -> entry.getPath().toUri().getPath())));
    return listings;
  }

  private static void addWithParents(
      FileStatus entry, Path top, Map<Path, List<FileStatus>> listings) {
    Path parent = entry.getPath().depth() <= top.depth() + 1 ? top : entry.getPath().getParent();
    if (!listings.containsKey(parent)) {
      addWithParents(new FileStatus(0, true, 0, 0, 0, parent), top, listings);
    }
    listings.computeIfAbsent(parent, directory -> new ArrayList<>()).add(entry);
  }

  private static InlayException failure(Path path, IOException cause) {
    // Not as the cause: Hive's fetch task reads a FileNotFoundException at its root as "no rows".
    InlayException failure =
        new InlayException("Cannot list " + path + ": " + cause + ". Check that it can be read.");
    failure.addSuppressed(cause);
    return failure;
  }
}
