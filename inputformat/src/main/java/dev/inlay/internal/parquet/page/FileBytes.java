package dev.inlay.internal.parquet.page;

import dev.inlay.internal.parquet.decode.Memory;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.fs.FSDataInputStream;

/** Reads ranges of one file, and keeps some in memory so that one request serves many reads. */
public final class FileBytes implements Closeable {
  /** Java reads a local file through a native buffer of the read's size, which is slow if large. */
  private static final int LOCAL_READ = 64 << 10;

  private final FSDataInputStream stream;
  private final long length;
  private final boolean remote;
  private long fetched;

  /** The end of the file, with the footer and often the page indexes. */
  private byte[] tail = {};

  /**
   * The ranges in {@link #held}: each start in the file, with its end and its place in the array.
   */
  private final TreeMap<Long, long[]> heldRanges = new TreeMap<>();

  private byte[] held = {};

  /** A remote file is one for which each read costs a request. */
  public FileBytes(FSDataInputStream stream, long length, boolean remote) {
    this.stream = stream;
    this.length = length;
    this.remote = remote;
  }

  public long length() {
    return length;
  }

  boolean isRemote() {
    return remote;
  }

  /** How many bytes have been read from the file system. */
  public long fetched() {
    return fetched;
  }

  /** Fetches up to this many of the file's last bytes, and keeps them. */
  public void holdTail(int size) throws IOException {
    byte[] last = new byte[(int) Math.min(size, length)];
    read(length - last.length, last, 0, last.length);
    tail = last;
  }

  /** Whether a fresh stream has this file's length, and the last bytes that were kept of it. */
  public boolean endsLike(FSDataInputStream other) throws IOException {
    byte[] last = new byte[tail.length];
    other.seek(length - last.length);
    other.readFully(last);
    return Arrays.equals(last, tail) && other.read() < 0;
  }

  /** Fetches ranges, each a start and an end, in place of those held before. */
  void hold(List<long[]> ranges) throws IOException {
    heldRanges.clear();
    ranges.removeIf(range -> range[0] >= length - tail.length);
    held =
        Memory.reuse(
            held, Math.toIntExact(ranges.stream().mapToLong(range -> range[1] - range[0]).sum()));
    int at = 0;
    for (long[] range : ranges) {
      int size = (int) (range[1] - range[0]);
      read(range[0], held, at, size);
      heldRanges.put(range[0], new long[] {range[1], at});
      at += size;
    }
  }

  public void read(long position, byte[] out, int at, int count) throws IOException {
    long tailStart = length - tail.length;
    Map.Entry<Long, long[]> range = heldRanges.isEmpty() ? null : heldRanges.floorEntry(position);
    if (position >= tailStart && position + count <= length) {
      System.arraycopy(tail, (int) (position - tailStart), out, at, count);
    } else if (range != null && position + count <= range.getValue()[0]) {
      System.arraycopy(
          held, (int) (range.getValue()[1] + position - range.getKey()), out, at, count);
    } else if (count > 0) {
      fetch(position, out, at, count);
    }
  }

  private void fetch(long position, byte[] out, int at, int count) throws IOException {
    fetched += count;
    if (remote) {
      stream.readFully(position, out, at, count);
      return;
    }
    // A positioned read of a local file with checksums would open the file again.
    if (stream.getPos() != position) {
      stream.seek(position);
    }
    for (int done = 0; done < count; done += LOCAL_READ) {
      stream.readFully(out, at + done, Math.min(LOCAL_READ, count - done));
    }
  }

  @Override
  public void close() throws IOException {
    stream.close();
  }
}
