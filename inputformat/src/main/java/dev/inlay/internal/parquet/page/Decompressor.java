package dev.inlay.internal.parquet.page;

import com.github.luben.zstd.ZstdDecompressCtx;
import dev.inlay.internal.parquet.decode.DecodeException;
import dev.inlay.internal.parquet.decode.Memory;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lzo.LzoDecompressor;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.format.CompressionCodec;
import org.brotli.dec.BrotliInputStream;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.Snappy;

/** Decompresses the pages of one reader, each to exactly the size that its header gives. */
public final class Decompressor implements Closeable {
  private static final int FAILED = -1;

  private @Nullable ZstdDecompressCtx zstd;
  private byte[] compressed = {};
  private final SharedPages shared = new SharedPages();

  public SharedPages shared() {
    return shared;
  }

  /** A buffer for one compressed page at a time, whichever column it belongs to. */
  byte[] inputBuffer(int size) {
    compressed = Memory.reuse(compressed, size);
    return compressed;
  }

  /** Whether the codec can expand data that much. Zstandard and Brotli have no useful bound. */
  static boolean canExpand(CompressionCodec codec, long compressedSize, long size) {
    switch (codec) {
      case UNCOMPRESSED:
        return size == compressedSize;
      case SNAPPY:
        return size <= 32 * compressedSize;
      case ZSTD:
      case BROTLI:
        return true;
      default:
        return size <= 1100 * compressedSize;
    }
  }

  void decompress(
      CompressionCodec codec, byte[] in, int from, int length, byte[] out, int at, int size) {
    int produced;
    try {
      // An empty section need not be a valid stream.
      produced = size == 0 ? 0 : run(codec, in, from, length, out, at, size);
    } catch (IOException | RuntimeException malformed) {
      produced = FAILED;
    }
    if (produced != size) {
      throw DecodeException.corrupt("a " + codec + " page does not decompress to its stated size");
    }
  }

  private int run(
      CompressionCodec codec, byte[] in, int from, int length, byte[] out, int at, int size)
      throws IOException {
    switch (codec) {
      case UNCOMPRESSED:
        System.arraycopy(in, from, out, at, length);
        return length;
      case SNAPPY:
        // The native code trusts the length in the stream, and would write past the array.
        return Snappy.uncompressedLength(in, from, length) == size
            ? Snappy.uncompress(in, from, length, out, at)
            : FAILED;
      case ZSTD:
        if (zstd == null) {
          zstd = new ZstdDecompressCtx();
        }
        return zstd.decompressByteArray(out, at, size, in, from, length);
      case GZIP:
        return drain(
            new GZIPInputStream(new ByteArrayInputStream(in, from, length), 8192), out, at, size);
      case BROTLI:
        return drain(
            new BrotliInputStream(new ByteArrayInputStream(in, from, length)), out, at, size);
      case LZ4_RAW:
        return new Lz4Decompressor().decompress(in, from, length, out, at, size);
      case LZ4:
        // parquet-java wrote Hadoop's frames under this name; early Arrow wrote a raw block.
        int framed = hadoopFrames(new Lz4Decompressor(), in, from, length, out, at, size);
        return framed == size
            ? size
            : run(CompressionCodec.LZ4_RAW, in, from, length, out, at, size);
      case LZO:
        return hadoopFrames(new LzoDecompressor(), in, from, length, out, at, size);
    }
    return FAILED;
  }

  private static int drain(InputStream stream, byte[] out, int at, int size) throws IOException {
    try (DataInputStream in = new DataInputStream(stream)) {
      in.readFully(out, at, size);
      // Reaching the end also verifies gzip's checksum.
      return in.read() < 0 ? size : FAILED;
    }
  }

  /** Each frame is its decompressed size, then blocks that each follow their compressed size. */
  private static int hadoopFrames(
      io.airlift.compress.Decompressor blocks,
      byte[] in,
      int from,
      int length,
      byte[] out,
      int at,
      int size) {
    ByteBuffer frames = ByteBuffer.wrap(in);
    int next = from;
    int end = from + length;
    int produced = 0;
    long frameEnd = 0;
    while (end - next >= Integer.BYTES) {
      int number = frames.getInt(next);
      next += Integer.BYTES;
      if (produced == frameEnd) {
        frameEnd += Integer.toUnsignedLong(number);
      } else if (frameEnd > size || number < 0 || number > end - next) {
        return FAILED;
      } else {
        try {
          produced +=
              blocks.decompress(in, next, number, out, at + produced, (int) frameEnd - produced);
        } catch (io.airlift.compress.MalformedInputException notABlock) {
          return FAILED;
        }
        next += number;
      }
    }
    return next == end && produced == frameEnd ? produced : FAILED;
  }

  @Override
  public void close() {
    if (zstd != null) {
      zstd.close();
      zstd = null;
    }
  }
}
