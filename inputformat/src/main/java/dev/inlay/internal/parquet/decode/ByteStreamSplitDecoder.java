package dev.inlay.internal.parquet.decode;

import dev.inlay.internal.schema.StoredType;

/** BYTE_STREAM_SPLIT: the first bytes of all values, then the second bytes, and so on. */
final class ByteStreamSplitDecoder extends Input implements ValueDecoder {
  private static final long EVEN_BYTES = 0x00ff00ff00ff00ffL;
  private static final long EVEN_PAIRS = 0x0000ffff0000ffffL;

  private final int width;
  private final PlainDecoder plain;
  private final ByteSink joined;
  private int streamLength;

  ByteStreamSplitDecoder(StoredType type, Scratch scratch) {
    width = PlainDecoder.widthOf(type);
    plain = new PlainDecoder(type);
    joined = scratch.decoded;
  }

  @Override
  public void start(Input data) {
    if (data.remaining() % width != 0) {
      throw DecodeException.corrupt("a page's byte streams differ in length");
    }
    streamLength = data.remaining() / width;
    data.split(streamLength, this);
  }

  @Override
  public void read(Values out, int count) {
    int first = take(count);
    joined.clear();
    joined.extend((count + 7) * width);
    byte[] in = bytes;
    byte[] values = joined.bytes();
    int stream = 0;
    for (; stream + 4 <= width; stream += 4) {
      joinFour(first + stream * streamLength, count, values, stream);
    }
    for (; stream < width; stream++) {
      int from = first + stream * streamLength;
      for (int i = 0, to = stream; i < count; i++, to += width) {
        values[to] = in[from + i];
      }
    }
    plain.set(values, 0, count * width);
    plain.read(out, count);
  }

  /** Interleaves four streams, eight values at a time: bytes into pairs, then pairs into fours. */
  private void joinFour(int from, int count, byte[] values, int firstByte) {
    byte[] in = bytes;
    for (int at = from, to = firstByte; at < from + count; at += 8, to += 8 * width) {
      long a = Memory.getLong(in, at);
      long b = Memory.getLong(in, at + streamLength);
      long c = Memory.getLong(in, at + 2 * streamLength);
      long d = Memory.getLong(in, at + 3 * streamLength);
      putEveryOther(
          a & EVEN_BYTES | (b & EVEN_BYTES) << 8,
          c & EVEN_BYTES | (d & EVEN_BYTES) << 8,
          values,
          to);
      putEveryOther(
          a >>> 8 & EVEN_BYTES | b & ~EVEN_BYTES,
          c >>> 8 & EVEN_BYTES | d & ~EVEN_BYTES,
          values,
          to + width);
    }
  }

  /** Takes the low and the high pairs of bytes of four values. */
  private void putEveryOther(long low, long high, byte[] values, int to) {
    long firstAndThird = low & EVEN_PAIRS | (high & EVEN_PAIRS) << 16;
    long secondAndFourth = low >>> 16 & EVEN_PAIRS | high & ~EVEN_PAIRS;
    Memory.putInt(values, to, (int) firstAndThird);
    Memory.putInt(values, to + 2 * width, (int) secondAndFourth);
    Memory.putInt(values, to + 4 * width, (int) (firstAndThird >>> 32));
    Memory.putInt(values, to + 6 * width, (int) (secondAndFourth >>> 32));
  }
}
