package dev.inlay.internal.parquet.decode;

import java.util.Arrays;

/** A padded buffer that grows at its end. Bytes once written stay in place until it is cleared. */
public final class ByteSink {
  private byte[] bytes = new byte[Memory.PADDING];
  private int size;

  public void clear() {
    size = 0;
  }

  /** The array, which the next addition may replace. */
  public byte[] bytes() {
    return bytes;
  }

  /** Adds room for some bytes, and returns where it starts. */
  public int extend(int count) {
    int start = size;
    size = Limits.check((long) size + count, "the text of one batch");
    if (size > bytes.length - Memory.PADDING) {
      bytes = Arrays.copyOf(bytes, size + size / 4 + Memory.PADDING);
    }
    return start;
  }

  /** Adds a copy of some bytes, and returns where it starts. */
  public int append(byte[] source, int from, int count) {
    int start = extend(count);
    System.arraycopy(source, from, bytes, start, count);
    return start;
  }
}
