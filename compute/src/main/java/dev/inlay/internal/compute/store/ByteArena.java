package dev.inlay.internal.compute.store;

import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;

/** Copies of strings. A copy never moves, so vectors can point at it. */
final class ByteArena {
  private static final int LARGEST_CHUNK = 1 << 18;

  private byte[] chunk = new byte[256];
  private int used;
  private long earlierChunks;

  /** Copies the bytes, and makes a slot refer to the copy. */
  void copy(byte[] bytes, int start, int length, BytesColumnVector to, int slot) {
    if (length > chunk.length - used) {
      earlierChunks += chunk.length;
      chunk = new byte[Math.max(length, (int) Math.min(2L * chunk.length, LARGEST_CHUNK))];
      used = 0;
    }
    System.arraycopy(bytes, start, chunk, used, length);
    to.setRef(slot, chunk, used, length);
    used += length;
  }

  void clear() {
    used = 0;
    earlierChunks = 0;
  }

  long bytes() {
    return earlierChunks + used;
  }
}
