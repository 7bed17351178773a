package dev.inlay.internal.parquet.decode;

import dev.inlay.internal.schema.StoredType;

/** PLAIN: values one after another. */
final class PlainDecoder extends Input implements ValueDecoder {
  private final StoredType type;
  private final int width;

  /** How many booleans of the byte at {@link #position} have been read. */
  private int bitsUsed;

  PlainDecoder(StoredType type) {
    this.type = type;
    this.width = widthOf(type);
  }

  /** The bytes in each value, or 0 if values are not a fixed number of bytes. */
  static int widthOf(StoredType type) {
    switch (type.physical()) {
      case INT32:
      case FLOAT:
        return Integer.BYTES;
      case INT64:
      case DOUBLE:
        return Long.BYTES;
      case INT96:
      case FIXED_LEN_BYTE_ARRAY:
        return type.length();
      default:
        return 0;
    }
  }

  @Override
  public void start(Input data) {
    set(data);
    bitsUsed = 0;
  }

  @Override
  public void read(Values out, int count) {
    out.bytes = bytes;
    int at = take((long) count * width);
    switch (type.physical()) {
      case BOOLEAN:
        readBooleans(out.words, count);
        break;
      case INT32:
        readInts(bytes, at, out.words, count);
        break;
      case FLOAT:
        readFloats(bytes, at, out.words, count);
        break;
      case INT64:
      case DOUBLE:
        Memory.getLongs(bytes, at, out.words, count);
        break;
      case BYTE_ARRAY:
        readPrefixed(out.words, count);
        break;
      default:
        for (int i = 0; i < count; i++) {
          out.words[i] = Values.slice(at + i * width, width);
        }
    }
  }

  @Override
  public void skip(Values spare, int count) {
    if (width > 0) {
      take((long) count * width);
    } else {
      ValueDecoder.super.skip(spare, count);
    }
  }

  private static void readInts(byte[] in, int at, long[] words, int count) {
    for (int i = 0; i < count; i++) {
      words[i] = Memory.getInt(in, at + i * Integer.BYTES);
    }
  }

  private static void readFloats(byte[] in, int at, long[] words, int count) {
    for (int i = 0; i < count; i++) {
      words[i] =
          Double.doubleToRawLongBits(Float.intBitsToFloat(Memory.getInt(in, at + i * Float.BYTES)));
    }
  }

  private void readBooleans(long[] words, int count) {
    int bits = bitsUsed + count;
    if ((bits + 7) / 8 > remaining()) {
      throw DecodeException.truncated();
    }
    int at = take(bits / 8);
    for (int done = 0; done < count; done += 56, at += 7) {
      long word = Memory.getLong(bytes, at) >>> bitsUsed;
      for (int i = done, to = Math.min(count, done + 56); i < to; i++, word >>>= 1) {
        words[i] = word & 1;
      }
    }
    bitsUsed = bits % 8;
  }

  private void readPrefixed(long[] words, int count) {
    byte[] in = bytes;
    int at = position;
    int limit = end;
    for (int i = 0; i < count; i++) {
      int length = Memory.getInt(in, at);
      at += Integer.BYTES;
      if (length < 0 || length > limit - at) {
        throw DecodeException.truncated();
      }
      words[i] = Values.slice(at, length);
      at += length;
    }
    position = at;
  }
}
