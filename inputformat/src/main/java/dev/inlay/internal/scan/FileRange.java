package dev.inlay.internal.scan;

import dev.inlay.InlayException;
import dev.inlay.internal.parquet.ParquetFile;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;

/** The row groups of a file whose middle byte lies in {@code [start, start + length)}. */
final class FileRange {
  private static final long SECOND = 1000;

  final Path path;
  final long fileLength;

  /** The file's modification time in its listing, or 0 if the file system keeps none. */
  final long modified;

  final long start;
  final long length;

  FileRange(Path path, long fileLength, long modified, long start, long length) {
    this.path = path;
    this.fileLength = fileLength;
    this.modified = modified;
    this.start = start;
    this.length = length;
  }

  /** Refuses a file that was replaced before it was opened. That costs a request. */
  void requireListedVersion(ParquetFile opened, Configuration conf) throws InlayException {
    FileStatus now;
    try {
      now = path.getFileSystem(conf).getFileStatus(path);
    } catch (IOException e) {
      throw opened.failureAt("", e);
    }
    if (now.getLen() != fileLength || !isSameTime(modified, now.getModificationTime())) {
      throw new InlayException(
          "Cannot read "
              + path
              + ": it was modified after it was listed, so tasks could read different versions of"
              + " it. Run the query again when its writer has finished.");
    }
  }

  /** A store may round a time to seconds in one kind of answer and not in another. */
  private static boolean isSameTime(long listed, long now) {
    boolean rounded = listed % SECOND == 0 || now % SECOND == 0;
    return listed == 0 || now == 0 || Math.abs(listed - now) <= (rounded ? SECOND : 0);
  }

  static FileRange read(DataInput in) throws IOException {
    return new FileRange(
        new Path(URI.create(Text.readString(in))),
        in.readLong(),
        in.readLong(),
        in.readLong(),
        in.readLong());
  }

  void write(DataOutput out) throws IOException {
    Text.writeString(out, path.toUri().toString());
    out.writeLong(fileLength);
    out.writeLong(modified);
    out.writeLong(start);
    out.writeLong(length);
  }
}
