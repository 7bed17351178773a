package dev.inlay.internal.parquet.page;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileRange;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.functional.FutureIO;

/**
 * Saves requests to S3A, and waits for them side by side. That needs Hadoop 3.3.5, so no other
 * class names its interfaces. The threads are the file system's own.
 */
public final class ObjectStores {
  private static final String VECTORED_READS = "org.apache.hadoop.fs.FileRange";

  private ObjectStores() {}

  /** Whether {@link #open} may be used, which then makes no request. */
  public static boolean has(Path file, Configuration conf) {
    return "s3a".equals(file.toUri().getScheme())
        && conf.getClassByNameOrNull(VECTORED_READS) != null;
  }

  /** Opens a file whose length is known from its listing. Each read asks for just its range. */
  public static FSDataInputStream open(Path file, long length, Configuration conf)
      throws IOException {
    return FutureIO.awaitFuture(
        file.getFileSystem(conf)
            .openFile(file)
            .opt("fs.option.openfile.length", Long.toString(length))
            .opt("fs.option.openfile.read.policy", "random")
            .build());
  }

  /** Whether {@link #request} may be used. */
  static boolean takesRequests(FSDataInputStream stream) {
    return stream.hasCapability("in:readvectored");
  }

  /** Asks for ranges that do not overlap, each a start and an end, and does not wait for them. */
  static List<Future<ByteBuffer>> request(FSDataInputStream stream, List<long[]> ranges)
      throws IOException {
    List<FileRange> requests = new ArrayList<>();
    for (long[] range : ranges) {
      requests.add(FileRange.createFileRange(range[0], Math.toIntExact(range[1] - range[0])));
    }
    stream.readVectored(requests, ByteBuffer::allocate);
    return requests.stream().map(FileRange::getData).collect(Collectors.toList());
  }
}
