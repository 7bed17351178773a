package dev.inlay.internal.parquet.page;

import dev.inlay.internal.parquet.decode.Memory;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.parquet.format.ColumnMetaData;
import org.jspecify.annotations.Nullable;

/** Reads ranges of one file, and keeps some in memory so that one request serves many reads. */
public final class FileBytes implements Closeable {
  /** Java reads a local file through a native buffer of the read's size, which is slow if large. */
  private static final int LOCAL_READ = 64 << 10;

  /** One read of this size gets most footers. */
  private static final int TAIL = 64 << 10;

  /** An object store sends this much in about the time of a second request. */
  private static final int SMALL_OBJECT = 1 << 20;

  private final FSDataInputStream stream;
  private final long length;
  private final boolean remote;
  private final boolean takesRequests;
  private long fetched;

  /** The end of the file, with the footer and often the page indexes. */
  private byte[] tail = {};

  /** The ranges that have been fetched or asked for, by their starts in the file. */
  private final TreeMap<Long, Held> heldRanges = new TreeMap<>();

  /** The memory of those that are fetched one by one. */
  private byte[] held = {};

  private final IdentityHashMap<ColumnMetaData, EncryptedChunk> encryptedChunks =
      new IdentityHashMap<>(2);

  private static final class Held {
    final long end;
    final Future<ByteBuffer> bytes;

    Held(long end, Future<ByteBuffer> bytes) {
      this.end = end;
      this.bytes = bytes;
    }
  }

  /** A remote file is one for which each read costs a request. */
  public FileBytes(FSDataInputStream stream, long length, boolean remote) {
    this.stream = stream;
    this.length = length;
    this.remote = remote;
    takesRequests = remote && ObjectStores.takesRequests(stream);
  }

  public long length() {
    return length;
  }

  public void decrypt(ColumnMetaData chunk, EncryptedChunk by) {
    encryptedChunks.put(chunk, by);
  }

  /** Null if the chunk is plain. */
  public @Nullable EncryptedChunk encryptionOf(ColumnMetaData chunk) {
    return encryptedChunks.get(chunk);
  }

  boolean isRemote() {
    return remote;
  }

  /** How many bytes have been read from the file system. */
  public long fetched() {
    return fetched;
  }

  /** Asks for what {@link #holdTail} will need, if that can be done without waiting. */
  public void requestTail() throws IOException {
    if (takesRequests && length > 0) {
      hold(new ArrayList<>(Collections.singleton(new long[] {length - tailSize(), length})));
    }
  }

  /** Fetches the file's last bytes, or the whole of a small file, and keeps them. */
  public void holdTail() throws IOException {
    byte[] last = new byte[tailSize()];
    read(length - last.length, last, 0, last.length);
    tail = last;
    heldRanges.clear();
  }

  private int tailSize() {
    return length <= (takesRequests ? SMALL_OBJECT : TAIL) ? (int) length : TAIL;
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
    int total = Math.toIntExact(ranges.stream().mapToLong(range -> range[1] - range[0]).sum());
    boolean together = takesRequests && total > 0;
    List<Future<ByteBuffer>> bytes =
        together ? ObjectStores.request(stream, ranges) : fetchInTurn(ranges, total);
    fetched += together ? total : 0;
    for (int i = 0; i < ranges.size(); i++) {
      heldRanges.put(ranges.get(i)[0], new Held(ranges.get(i)[1], bytes.get(i)));
    }
  }

  private List<Future<ByteBuffer>> fetchInTurn(List<long[]> ranges, int total) throws IOException {
    held = Memory.reuse(held, total);
    List<Future<ByteBuffer>> bytes = new ArrayList<>();
    int at = 0;
    for (long[] range : ranges) {
      int size = (int) (range[1] - range[0]);
      read(range[0], held, at, size);
      bytes.add(CompletableFuture.completedFuture(ByteBuffer.wrap(held, at, size)));
      at += size;
    }
    return bytes;
  }

  public void read(long position, byte[] out, int at, int count) throws IOException {
    long tailStart = length - tail.length;
    Map.Entry<Long, Held> range = heldRanges.isEmpty() ? null : heldRanges.floorEntry(position);
    if (position >= tailStart && position + count <= length) {
      System.arraycopy(tail, (int) (position - tailStart), out, at, count);
    } else if (range != null && position + count <= range.getValue().end) {
      ByteBuffer bytes = await(range.getKey(), range.getValue());
      int start = bytes.arrayOffset() + bytes.position();
      System.arraycopy(bytes.array(), (int) (start + position - range.getKey()), out, at, count);
    } else if (count > 0) {
      fetch(position, out, at, count);
    }
  }

  private ByteBuffer await(long start, Held range) throws IOException {
    try {
      return range.bytes.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while reading a file");
    } catch (ExecutionException failed) {
      // S3A retries a plain read, and not a vectored one.
      ByteBuffer bytes = ByteBuffer.allocate((int) (range.end - start));
      fetch(start, bytes.array(), 0, bytes.capacity());
      heldRanges.put(start, new Held(range.end, CompletableFuture.completedFuture(bytes)));
      return bytes;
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
