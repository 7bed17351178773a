package dev.inlay.internal.parquet.decode;

/** A position within part of a padded buffer. No read passes the end of that part. */
public class Input {
  byte[] bytes = {};
  int position;
  int end;

  /** Points at {@code bytes[from, to)}. */
  public final void set(byte[] buffer, int from, int to) {
    bytes = buffer;
    position = from;
    end = to;
  }

  final void set(Input other) {
    set(other.bytes, other.position, other.end);
  }

  /** Moves the next bytes into the given input. */
  public final void split(long count, Input part) {
    int start = take(count);
    part.set(bytes, start, position);
  }

  /** Moves bytes that follow their four-byte length into the given input. */
  public final void splitPrefixed(Input part) {
    split(Memory.getInt(bytes, take(Integer.BYTES)), part);
  }

  public final int remaining() {
    return end - position;
  }

  /** Skips some bytes, and returns where they start. */
  final int take(long count) {
    if (count < 0 || count > end - position) {
      throw DecodeException.truncated();
    }
    int start = position;
    position += (int) count;
    return start;
  }

  final int readByte() {
    return bytes[take(1)] & 0xff;
  }

  final long readVarint() {
    int first = readByte();
    return first < 0x80 ? first : readLongVarint(first & 0x7f);
  }

  private long readLongVarint(long lowBits) {
    long value = lowBits;
    for (int shift = 7; shift < Long.SIZE; shift += 7) {
      int next = readByte();
      value |= (long) (next & 0x7f) << shift;
      if (next < 0x80) {
        return value;
      }
    }
    throw DecodeException.corrupt("a number in a page is too long");
  }

  final long readZigZag() {
    long value = readVarint();
    return (value >>> 1) ^ -(value & 1);
  }
}
