package dev.inlay.internal.scan;

import dev.inlay.InlayException;
import dev.inlay.internal.Counts;
import dev.inlay.internal.parquet.ParquetFile;
import dev.inlay.internal.parquet.Workspace;
import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/** Reads a split's files, one after another, into batches with the path fields filled in. */
public final class SplitReader implements Closeable {
  private final InlaySplit split;
  private final ReadRequest request;
  private final SplitFiles files;
  private final Workspace workspace = new Workspace();

  private final BatchLayout layout;

  private @Nullable FileReader reader;
  private long bytesDone;

  public SplitReader(InlaySplit split, ReadRequest request, Configuration conf)
      throws InlayException {
    this(split, request, conf, null);
  }

  public SplitReader(
      InlaySplit split, ReadRequest request, Configuration conf, @Nullable FileCache cache)
      throws InlayException {
    this.split = split;
    this.request = request;
    split.planningCounts().forEach(workspace.counts()::add);
    files = new SplitFiles(split, conf, cache);
    layout = new BatchLayout(request, split.partition());
  }

  /**
   * Resets the whole batch, and fills its used columns with rows of one file. Returns false at the
   * end. The vectors may point into this reader's buffers until the next call.
   */
  public boolean next(VectorizedRowBatch batch) throws IOException {
    int maxRows = Math.min(batch.getMaxSize(), VectorizedRowBatch.DEFAULT_SIZE);
    while (reader != null || files.hasNext()) {
      FileReader current = reader == null ? openNext() : reader;
      int rows = current.read(layout.reset(batch), maxRows);
      if (rows == 0) {
        closeFile();
        bytesDone += files.range().length;
        continue;
      }
      layout.select(batch, rows);
      if (batch.size > 0) {
        return true;
      }
    }
    batch.size = 0;
    return false;
  }

  private FileReader openNext() throws IOException {
    ParquetFile file = files.openNext();
    file.takeEveryInt96AsInstant(request.everyInt96IsInstant);
    try {
      reader =
          new FileReader(
              file, files.range(), split.partition(), request, layout.columns(), workspace);
      return reader;
    } finally {
      if (reader == null) {
        file.close();
      }
    }
  }

  /** What has been read and skipped. Report it after {@link #close}. */
  public Counts counts() {
    return workspace.counts();
  }

  /** The file of the last batch. */
  public Path currentFile() {
    return files.range().path;
  }

  /** Where the current range starts in its file. */
  public long currentStart() {
    return files.range().start;
  }

  /**
   * How many of the split's bytes are behind this reader, taking a file's rows as equal in size.
   */
  public long position() {
    return bytesDone
        + (reader == null ? 0 : (long) (reader.progress() * (double) files.range().length));
  }

  public float progress() {
    return (float) ((double) position() / (double) split.getLength());
  }

  private void closeFile() throws IOException {
    FileReader open = reader;
    reader = null;
    if (open != null) {
      open.close();
    }
  }

  @Override
  public void close() throws IOException {
    workspace.close();
    files.close();
    closeFile();
  }
}
