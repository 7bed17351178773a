package dev.inlay.internal.parquet.skip;

import dev.inlay.internal.filter.FieldTest;
import dev.inlay.internal.parquet.crypto.Cipher;
import dev.inlay.internal.parquet.decode.DecodeException;
import dev.inlay.internal.parquet.decode.Memory;
import dev.inlay.internal.parquet.page.EncryptedChunk;
import dev.inlay.internal.parquet.page.FileBytes;
import dev.inlay.internal.parquet.page.Thrift;
import dev.inlay.internal.parquet.trust.Claim;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.openhft.hashing.LongHashFunction;
import org.apache.parquet.format.BloomFilterHeader;
import org.apache.parquet.format.ColumnMetaData;
import org.jspecify.annotations.Nullable;

/**
 * The format's split-block bloom filter. Unless it is encrypted, only the block of each value is
 * read.
 */
final class BloomFilter {
  private static final int BLOCK_BYTES = 32;
  private static final int MAX_HEADER = 64;

  /** Each value costs a read of the file. */
  private static final int MAX_LOOKUPS = 32;

  /** From the format's specification. */
  private static final int[] SALT = {
    0x47b6137b, 0x44974d91, 0x8824ad5b, 0xa2b7289d, 0x705495c7, 0x2df1424b, 0x9efc4947, 0x5c6bfb31
  };

  private interface Bits {
    void read(long offset, byte[] block) throws IOException;
  }

  private final Bits bits;
  private final int blocks;

  private BloomFilter(Bits bits, int blocks) {
    this.bits = bits;
    this.blocks = blocks;
  }

  /** False only if the chunk has a believed filter, and it rules out all values that pass. */
  static boolean mayPass(FieldTest test, Chunk chunk) throws IOException {
    if (!chunk.meta.isSetBloom_filter_offset() || !chunk.believes(Claim.BLOOM_FILTER)) {
      return true;
    }
    List<Object> points = test.points();
    if (points == null || points.size() > MAX_LOOKUPS) {
      return true;
    }
    List<byte[]> values =
        points.stream().map(chunk.column::plainBytes).collect(Collectors.toList());
    BloomFilter filter = values.contains(null) ? null : read(chunk.file, chunk.meta);
    if (filter == null) {
      return true;
    }
    for (byte[] value : values) {
      if (filter.mayContain(value)) {
        return true;
      }
    }
    // A filter that lacks the chunk's own minimum is wrong. A minimum of bytes may be truncated.
    return chunk.min != null
        && (chunk.column.leaf.type().isInteger() || chunk.meta.statistics.is_min_value_exact)
        && !filter.mayContain(chunk.min);
  }

  /** Null if the filter is malformed, or of an unknown kind. */
  private static @Nullable BloomFilter read(FileBytes file, ColumnMetaData chunk)
      throws IOException {
    long start = chunk.bloom_filter_offset;
    if (start <= 0 || start >= file.length()) {
      return null;
    }
    byte[] buffer = new byte[(int) Math.min(MAX_HEADER, file.length() - start)];
    EncryptedChunk encryption = file.encryptionOf(chunk);
    if (encryption == null) {
      file.read(start, buffer, 0, buffer.length);
    } else {
      buffer = encryption.read(Cipher.Part.BLOOM_FILTER_HEADER, file, start);
    }
    BloomFilterHeader header = new BloomFilterHeader();
    int headerSize;
    try {
      headerSize = Thrift.read(header, null, buffer, 0, buffer.length, "a bloom filter");
    } catch (DecodeException malformed) {
      return null;
    }
    if (headerSize == Thrift.INCOMPLETE
        || !header.algorithm.isSetBLOCK()
        || !header.hash.isSetXXHASH()
        || !header.compression.isSetUNCOMPRESSED()
        || header.numBytes < BLOCK_BYTES
        || header.numBytes % BLOCK_BYTES != 0
        || header.numBytes > file.length() - start - headerSize) {
      return null;
    }
    if (encryption == null) {
      return new BloomFilter(
          (offset, block) -> file.read(start + headerSize + offset, block, 0, BLOCK_BYTES),
          header.numBytes / BLOCK_BYTES);
    }
    long bitset = start + EncryptedChunk.sizeAt(file, start);
    byte[] plain = encryption.read(Cipher.Part.BLOOM_FILTER_BITSET, file, bitset);
    return plain.length != header.numBytes
        ? null
        : new BloomFilter(
            (offset, block) -> System.arraycopy(plain, (int) offset, block, 0, BLOCK_BYTES),
            header.numBytes / BLOCK_BYTES);
  }

  private boolean mayContain(byte[] value) throws IOException {
    long hash = LongHashFunction.xx().hashBytes(value);
    byte[] block = new byte[BLOCK_BYTES];
    bits.read(((hash >>> 32) * blocks >>> 32) * BLOCK_BYTES, block);
    return IntStream.range(0, SALT.length)
        .allMatch(i -> (Memory.getInt(block, 4 * i) >>> ((int) hash * SALT[i] >>> 27) & 1) == 1);
  }
}
