package dev.inlay.internal.parquet.decode;

/** DELTA_BINARY_PACKED: blocks of differences, each cut into miniblocks with their own width. */
final class DeltaDecoder extends Input implements ValueDecoder {
  /** A word read at any bit holds at least this many bits. */
  private static final int BITS_PER_READ = 57;

  private final boolean int32;
  private int miniblocksPerBlock;
  private int miniblockSize;
  private boolean atFirstValue;

  /** Differences not yet in an opened miniblock. */
  private long unopened;

  private long previous;
  private long minDelta;
  private int nextWidthAt;
  private int miniblocksLeft;
  private int leftInMiniblock;
  private int width;
  private long bit;

  DeltaDecoder(boolean int32) {
    this.int32 = int32;
  }

  @Override
  public void start(Input data) {
    set(data);
    long blockSize = readVarint();
    long miniblocks = readVarint();
    long total = readVarint();
    previous = readZigZag();
    if (miniblocks <= 0
        || blockSize < miniblocks
        || blockSize > Integer.MAX_VALUE
        || blockSize % (8 * miniblocks) != 0
        || total < 0) {
      throw DecodeException.corrupt("a page has an impossible delta header");
    }
    miniblocksPerBlock = (int) miniblocks;
    miniblockSize = (int) (blockSize / miniblocks);
    atFirstValue = total > 0;
    unopened = Math.max(0, total - 1);
    miniblocksLeft = 0;
    leftInMiniblock = 0;
  }

  /** Starts, and moves the input past the encoded numbers to whatever follows them. */
  void startAndSkip(Input data) {
    start(data);
    while (unopened > 0) {
      nextMiniblock();
    }
    int following = position;
    start(data);
    data.position = following;
  }

  private void nextMiniblock() {
    if (unopened == 0) {
      throw DecodeException.truncated();
    }
    if (miniblocksLeft == 0) {
      minDelta = readZigZag();
      nextWidthAt = take(miniblocksPerBlock);
      miniblocksLeft = miniblocksPerBlock;
    }
    miniblocksLeft--;
    width = bytes[nextWidthAt++] & 0xff;
    if (width > Long.SIZE) {
      throw DecodeException.corrupt("a page has a bit width of " + width);
    }
    leftInMiniblock = (int) Math.min(miniblockSize, unopened);
    unopened -= leftInMiniblock;
    // Some writers do not pad the last miniblock.
    long needed = ((long) leftInMiniblock * width + 7) / 8;
    bit = 8L * take(Math.max(needed, Math.min((long) miniblockSize / 8 * width, remaining())));
  }

  @Override
  public void read(Values out, int count) {
    read(out.words, count);
  }

  void read(long[] out, int count) {
    int done = 0;
    if (atFirstValue && count > 0) {
      atFirstValue = false;
      out[done++] = previous;
    }
    while (done < count) {
      if (leftInMiniblock == 0) {
        nextMiniblock();
      }
      int step = Math.min(leftInMiniblock, count - done);
      accumulate(out, done, done + step);
      leftInMiniblock -= step;
      done += step;
    }
    // Differences wrap around in the width of the type.
    for (int i = 0; int32 && i < count; i++) {
      out[i] = (int) out[i];
    }
  }

  private void accumulate(long[] out, int from, int to) {
    byte[] in = bytes;
    int w = width;
    long mask = w == Long.SIZE ? -1 : ~(-1L << w);
    long base = minDelta;
    long value = previous;
    long next = bit;
    for (int i = from; i < to; i++, next += w) {
      int at = (int) (next >>> 3);
      long delta = Memory.getLong(in, at) >>> (next & 7);
      if (w > BITS_PER_READ) {
        delta |= (long) in[at + Long.BYTES] << 1 << (63 - (next & 7));
      }
      value += base + (delta & mask);
      out[i] = value;
    }
    previous = value;
    bit = next;
  }
}
