package dev.inlay.internal.scan;

import static java.util.Objects.requireNonNull;

import dev.inlay.InlayException;
import dev.inlay.internal.parquet.ParquetFile;
import dev.inlay.internal.parquet.page.ObjectStores;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Opens a split's files in turn. On an object store, the next few are fetched meanwhile. */
final class SplitFiles implements Closeable {
  private static final int FILES_AHEAD = 8;

  private final List<FileRange> ranges;
  private final Configuration conf;
  private final @Nullable FileCache cache;
  private final int ahead;

  /** The files from {@link #next} on that have been started. */
  private final Deque<ParquetFile.Opening> started = new ArrayDeque<>();

  private int next;

  SplitFiles(InlaySplit split, Configuration conf, @Nullable FileCache cache) {
    ranges = split.ranges();
    this.conf = conf;
    this.cache = cache;
    ahead = ObjectStores.has(split.getPath(), conf) ? FILES_AHEAD : 0;
  }

  boolean hasNext() {
    return next < ranges.size();
  }

  /** The range of the file that was opened last, or at first of the one that will be. */
  FileRange range() {
    return ranges.get(Math.max(0, next - 1));
  }

  ParquetFile openNext() throws IOException {
    while (started.size() <= ahead && next + started.size() < ranges.size()) {
      started.add(start(ranges.get(next + started.size())));
    }
    FileRange range = ranges.get(next++);
    ParquetFile file = started.remove().finish();
    // Other tasks, or earlier ones through the cache, may have read other bytes of it.
    if (range.length != range.fileLength || isCached(range)) {
      try {
        range.requireListedVersion(file, conf);
      } catch (InlayException e) {
        file.close();
        throw e;
      }
    }
    return file;
  }

  private ParquetFile.Opening start(FileRange range) throws InlayException {
    return ParquetFile.Opening.start(
        range.path,
        range.fileLength,
        conf,
        stream ->
            isCached(range)
                ? requireNonNull(cache).wrap(stream, range.path, range.fileLength, range.modified)
                : stream);
  }

  /** Without a modification time, versions of a file cannot be told apart. */
  private boolean isCached(FileRange range) {
    return cache != null && range.modified != 0;
  }

  @Override
  public void close() {
    started.forEach(ParquetFile.Opening::close);
    started.clear();
  }
}
