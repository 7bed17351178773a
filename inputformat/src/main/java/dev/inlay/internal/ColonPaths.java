package dev.inlay.internal;

import java.io.IOException;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ChecksumFileSystem;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FsConstants;
import org.apache.hadoop.fs.Path;

/**
 * Handles names such as {@code 09:23:11.parquet}. Wherever Hadoop makes a path from such a name, it
 * takes the text before the colon for a scheme, and fails.
 */
public final class ColonPaths {
  private static final Pattern SCHEME = Pattern.compile("\\p{Alpha}[\\p{Alnum}+.-]*:/");

  private ColonPaths() {}

  /** The path that a user typed. It has a scheme only if a slash follows the colon. */
  public static Path parse(String text) {
    boolean relative = !text.startsWith("/") && !SCHEME.matcher(text).lookingAt();
    return new Path(relative && text.contains(":") ? "./" + text : text);
  }

  /** Opens a file. Hadoop can neither name nor write a checksum file for a name with a colon. */
  public static FSDataInputStream open(Path file, Configuration conf) throws IOException {
    FileSystem fs = file.getFileSystem(conf);
    if (!file.getName().contains(":")) {
      return fs.open(file);
    }
    if (FsConstants.VIEWFS_SCHEME.equals(fs.getUri().getScheme())) {
      return open(fs.resolvePath(file), conf);
    }
    return (fs instanceof ChecksumFileSystem ? ((ChecksumFileSystem) fs).getRawFileSystem() : fs)
        .open(file);
  }
}
