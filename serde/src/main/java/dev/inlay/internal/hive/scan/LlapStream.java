package dev.inlay.internal.hive.scan;

import dev.inlay.internal.hive.compat.LlapTags;
import dev.inlay.internal.scan.FileCache;
import java.io.IOException;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.hive.common.io.Allocator;
import org.apache.hadoop.hive.common.io.DataCache;
import org.apache.hadoop.hive.common.io.DiskRange;
import org.apache.hadoop.hive.common.io.DiskRangeList;
import org.apache.hadoop.hive.common.io.encoded.MemoryBuffer;
import org.apache.hadoop.hive.ql.io.SyntheticFileId;
import org.apache.hadoop.hive.ql.io.orc.encoded.CacheChunk;

/**
 * Reads a file in fixed blocks through an LLAP daemon's cache. Which ranges a scan reads depends on
 * its filter, and the cache takes no range that overlaps one that it has.
 */
final class LlapStream extends FSInputStream {
  private static final int BLOCK = 128 << 10;

  private final FSDataInputStream file;
  private final long length;
  private final DataCache cache;
  private final Object key;
  private final String table;
  private long position;

  private LlapStream(
      FSDataInputStream file, long length, DataCache cache, Object key, String table) {
    this.file = file;
    this.length = length;
    this.cache = cache;
    this.key = key;
    this.table = table;
  }

  /** The daemon accounts for the cached bytes under the table's name. */
  static FileCache cacheOf(DataCache cache, String table) {
    return (file, path, length, modified) -> {
      // Hive's own reader caches other ranges of the same file, so the keys must differ.
      Object key = new SyntheticFileId(path.suffix("/inlay"), length, modified);
      return new FSDataInputStream(new LlapStream(file, length, cache, key, table));
    };
  }

  @Override
  public int read(long from, byte[] out, int at, int wanted) throws IOException {
    long to = Math.min(length, from + wanted);
    if (from >= to) {
      return wanted == 0 ? 0 : -1;
    }
    int block = Math.min(BLOCK, cache.getAllocator().getMaxAllocation());
    DiskRangeList parts =
        cache.getFileData(
            key,
            new DiskRangeList(
                from / block * block, Math.min(length, (to + block - 1) / block * block)),
            0,
            CacheChunk::new,
            new DataCache.BooleanRef());
    try {
      for (DiskRangeList part = parts; part != null; part = part.next) {
        ByteBuffer bytes = part.hasData() ? part.getData().duplicate() : fetch(part, block);
        long start = Math.max(from, part.getOffset());
        // Java 8 has this method only on Buffer.
        ((Buffer) bytes).position(bytes.position() + (int) (start - part.getOffset()));
        bytes.get(out, at + (int) (start - from), (int) (Math.min(to, part.getEnd()) - start));
      }
    } finally {
      for (DiskRangeList part = parts; part != null; part = part.next) {
        if (part.hasData()) {
          cache.releaseBuffer(((CacheChunk) part).getBuffer());
        }
      }
    }
    return (int) (to - from);
  }

  private ByteBuffer fetch(DiskRange blocks, int block) throws IOException {
    byte[] bytes = new byte[blocks.getLength()];
    file.readFully(blocks.getOffset(), bytes);
    try {
      for (int at = 0; at < bytes.length; at += block) {
        store(blocks.getOffset() + at, bytes, at, Math.min(block, bytes.length - at));
      }
    } catch (Allocator.AllocatorOutOfMemoryException everyBufferIsInUse) {
      // The next scan reads these from the file again.
    }
    return ByteBuffer.wrap(bytes);
  }

  private void store(long start, byte[] bytes, int at, int size) {
    MemoryBuffer[] buffer = new MemoryBuffer[1];
    cache.getAllocator().allocateMultiple(buffer, size, cache.getDataBufferFactory());
    buffer[0].getByteBufferRaw().duplicate().put(bytes, at, size);
    LlapTags.put(cache, key, new DiskRange[] {new DiskRange(start, start + size)}, buffer, table);
    // If another task was first, the array now holds that task's buffer.
    cache.releaseBuffer(buffer[0]);
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(position++, one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] out, int at, int wanted) throws IOException {
    int count = read(position, out, at, wanted);
    position += Math.max(0, count);
    return count;
  }

  @Override
  public void seek(long target) {
    position = target;
  }

  @Override
  public long getPos() {
    return position;
  }

  @Override
  public boolean seekToNewSource(long target) {
    return false;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
