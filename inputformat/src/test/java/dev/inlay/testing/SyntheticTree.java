package dev.inlay.testing;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.RemoteIterator;

/**
 * A file system that makes up a table, /t/a=I/b=J/c=K/f, and records the calls to it. The URI gives
 * the number of values of each field and the milliseconds that a call takes: tree://10-10-10-0/t.
 */
public class SyntheticTree extends RawLocalFileSystem {
  public static final List<String> CALLS = Collections.synchronizedList(new ArrayList<>());

  private static final String KEYS = "abc";

  private URI uri = URI.create("tree://0/");
  private int[] numbers = {};

  /** Like an object store, it also lists a whole tree in one call. */
  public static final class Flat extends SyntheticTree {
    @Override
    public RemoteIterator<LocatedFileStatus> listFiles(Path path, boolean recursive)
        throws IOException {
      call("tree", path);
      return located(files(path));
    }

    private Stream<FileStatus> files(Path directory) {
      return children(directory)
          .flatMap(child -> child.isDirectory() ? files(child.getPath()) : Stream.of(child));
    }
  }

  public static void register(Configuration conf) {
    conf.set("fs.tree.impl", SyntheticTree.class.getName());
    conf.set("fs.flat.impl", Flat.class.getName());
    conf.set("fs.ofs.impl", Flat.class.getName());
  }

  @Override
  public void initialize(URI name, Configuration conf) throws IOException {
    uri = name.resolve("/");
    numbers =
        Arrays.stream(name.getAuthority().split("-", -1)).mapToInt(Integer::parseInt).toArray();
    super.initialize(name, conf);
  }

  @Override
  public URI getUri() {
    return uri == null ? URI.create("file:///") : uri;
  }

  final void call(String kind, Path path) throws IOException {
    CALLS.add(kind + " " + path.toUri().getPath());
    try {
      Thread.sleep(numbers[KEYS.length()]);
    } catch (InterruptedException e) {
      throw new InterruptedIOException();
    }
    if (!path.toUri().getPath().matches("/t(/[abc]=\\d+)*(/f)?")) {
      throw new FileNotFoundException(path.toString());
    }
  }

  final Stream<FileStatus> children(Path directory) {
    int level = directory.depth() - 1;
    return level == KEYS.length()
        ? Stream.of(status(new Path(directory, "f")))
        : IntStream.range(0, numbers[level])
            .mapToObj(value -> status(new Path(directory, KEYS.charAt(level) + "=" + value)));
  }

  private FileStatus status(Path path) {
    return new FileStatus(1000, !path.getName().equals("f"), 1, 128 << 20, 0, makeQualified(path));
  }

  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    call("list", path);
    return children(path).toArray(FileStatus[]::new);
  }

  /** One call, as on HDFS. */
  @Override
  protected RemoteIterator<LocatedFileStatus> listLocatedStatus(
      Path path, org.apache.hadoop.fs.PathFilter filter) throws IOException {
    return located(Arrays.stream(listStatus(path)));
  }

  static RemoteIterator<LocatedFileStatus> located(Stream<FileStatus> entries) {
    BlockLocation[] blocks = {
      new BlockLocation(new String[] {"host:1"}, new String[] {"host"}, 0, 1000)
    };
    return org.apache.hadoop.util.functional.RemoteIterators.remoteIteratorFromIterator(
        entries.map(entry -> new LocatedFileStatus(entry, blocks)).iterator());
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    call("status", path);
    return status(path);
  }

  @Override
  public boolean exists(Path path) throws IOException {
    try {
      return getFileStatus(path) != null;
    } catch (FileNotFoundException absent) {
      return false;
    }
  }
}
