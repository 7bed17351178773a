package dev.inlay.internal.scan;

import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;

/** A cache of files' bytes that outlives the task, as an LLAP daemon has. */
public interface FileCache {
  /** A stream that takes over the given one, and reads from it only what the cache lacks. */
  FSDataInputStream wrap(FSDataInputStream file, Path path, long length, long modified);
}
