package dev.inlay.internal.parquet.decode;

import dev.inlay.internal.schema.StoredType;
import java.util.Arrays;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;

/** Chooses the decoder for an encoding. */
public final class ValueDecoders {
  private ValueDecoders() {}

  /** Takes any encoding but the dictionary ones, which {@link DictionaryIds} reads. */
  public static ValueDecoder create(Encoding encoding, StoredType type, Scratch scratch) {
    Type physical = type.physical();
    if (encoding == Encoding.PLAIN) {
      return new PlainDecoder(type);
    }
    if (encoding == Encoding.RLE && physical == Type.BOOLEAN) {
      return new RleBooleanDecoder();
    }
    if (encoding == Encoding.DELTA_BINARY_PACKED && type.isInteger()) {
      return new DeltaDecoder(physical == Type.INT32);
    }
    if (encoding == Encoding.DELTA_LENGTH_BYTE_ARRAY && physical == Type.BYTE_ARRAY) {
      return new DeltaLengthDecoder();
    }
    if (encoding == Encoding.DELTA_BYTE_ARRAY && type.isBinary()) {
      return new DeltaPrefixDecoder(type, scratch);
    }
    if (encoding == Encoding.BYTE_STREAM_SPLIT && PlainDecoder.widthOf(type) > 0) {
      return new ByteStreamSplitDecoder(type, scratch);
    }
    throw DecodeException.corrupt(
        "the encoding " + encoding + " cannot hold " + physical + " values");
  }

  /** Decodes a dictionary page, after checking that it can hold that many values. */
  public static void readDictionary(Input page, int count, StoredType type, Values out) {
    long bitsEach =
        type.physical() == Type.BYTE_ARRAY ? Integer.SIZE : 8L * PlainDecoder.widthOf(type);
    if (count < 0 || count - 1 > 8L * page.remaining() / Math.max(1, bitsEach)) {
      throw DecodeException.corrupt("the dictionary is too small for its " + count + " values");
    }
    Limits.check((long) count * Long.BYTES, "the dictionary");
    out.reserve(count);
    PlainDecoder decoder = new PlainDecoder(type);
    decoder.start(page);
    decoder.read(out, count);
  }

  /** Decodes a minimum or maximum: one PLAIN value, with no length before it. */
  public static void readBound(byte[] bound, StoredType type, Values out) {
    int width = type.physical() == Type.BOOLEAN ? 1 : PlainDecoder.widthOf(type);
    if (bound.length == 0 || (type.physical() != Type.BYTE_ARRAY && bound.length != width)) {
      throw DecodeException.truncated();
    }
    Input value = new Input();
    value.set(Arrays.copyOf(bound, bound.length + Memory.PADDING), 0, bound.length);
    if (type.physical() == Type.BYTE_ARRAY) {
      out.reserve(1);
      out.bytes = value.bytes;
      out.words[0] = Values.slice(0, bound.length);
    } else {
      readDictionary(value, 1, type, out);
    }
  }
}
