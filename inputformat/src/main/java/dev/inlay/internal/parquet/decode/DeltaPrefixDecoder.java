package dev.inlay.internal.parquet.decode;

import dev.inlay.internal.schema.StoredType;
import java.util.stream.IntStream;
import org.apache.parquet.format.Type;

/** DELTA_BYTE_ARRAY: how much of the previous value each one keeps, then the suffixes. */
final class DeltaPrefixDecoder implements ValueDecoder {
  private static final int ANY_LENGTH = -1;
  private static final int SHORT = 2 * Long.BYTES;

  /** For each length of a short prefix, the two words that have its bytes set. */
  private static final long[] KEPT =
      IntStream.range(0, 2 * SHORT + 2)
          .map(i -> i / 2 - i % 2 * Long.BYTES)
          .mapToLong(bytes -> bytes >= Long.BYTES ? -1 : ~(-1L << 8 * Math.max(0, bytes)))
          .toArray();

  private final DeltaDecoder prefixLengths = new DeltaDecoder(true);
  private final DeltaLengthDecoder suffixes = new DeltaLengthDecoder();
  private final Scratch scratch;
  private final int fixedLength;

  /** Outlives its page: parquet-mr before 1.8 starts a page with a prefix of the one before. */
  private final ByteSink last = new ByteSink();

  private int lastLength;

  DeltaPrefixDecoder(StoredType type, Scratch scratch) {
    this.scratch = scratch;
    this.fixedLength = type.physical() == Type.BYTE_ARRAY ? ANY_LENGTH : type.length();
  }

  @Override
  public void start(Input data) {
    prefixLengths.startAndSkip(data);
    suffixes.start(data);
  }

  @Override
  public void read(Values out, int count) {
    long[] prefixes = scratch.lengths;
    long[] words = out.words;
    prefixLengths.read(prefixes, count);
    suffixes.read(out, count);
    int size = checkedSize(prefixes, words, count);

    ByteSink sink = scratch.decoded;
    sink.clear();
    int previous = sink.append(last.bytes(), 0, lastLength);
    int at = sink.extend(size);
    byte[] values = sink.bytes();
    byte[] in = out.bytes;
    // A short value stays in two words: loading what was just stored in pieces stalls the CPU.
    long low = Memory.getLong(values, previous);
    long high = Memory.getLong(values, previous + Long.BYTES);
    for (int i = 0; i < count; i++) {
      int prefix = (int) prefixes[i];
      int suffixAt = Values.start(words[i]);
      int length = prefix + Values.length(words[i]);
      if (prefix <= SHORT && suffixAt >= prefix) {
        low = low & KEPT[2 * prefix] | Memory.getLong(in, suffixAt - prefix) & ~KEPT[2 * prefix];
        high =
            high & KEPT[2 * prefix + 1]
                | Memory.getLong(in, suffixAt - prefix + Long.BYTES) & ~KEPT[2 * prefix + 1];
        Memory.putLong(values, at, low);
        Memory.putLong(values, at + Long.BYTES, high);
        if (length > SHORT) {
          copy(in, suffixAt - prefix + SHORT, values, at + SHORT, length - SHORT);
        }
      } else {
        copy(values, previous, values, at, prefix);
        copy(in, suffixAt, values, at + prefix, length - prefix);
        low = Memory.getLong(values, at);
        high = Memory.getLong(values, at + Long.BYTES);
      }
      words[i] = Values.slice(at, length);
      previous = at;
      at += length;
    }
    lastLength = at - previous;
    last.clear();
    last.append(values, previous, lastLength);
    out.bytes = values;
  }

  private int checkedSize(long[] prefixes, long[] suffixSlices, int count) {
    long size = 0;
    long length = lastLength;
    for (int i = 0; i < count; i++) {
      if (prefixes[i] < 0 || prefixes[i] > length) {
        throw DecodeException.corrupt("a prefix is longer than the value before it");
      }
      length = prefixes[i] + Values.length(suffixSlices[i]);
      if (fixedLength != ANY_LENGTH && length != fixedLength) {
        throw DecodeException.corrupt("a value does not have the column's fixed length");
      }
      size += length;
    }
    return Limits.check(size, "the text of one batch");
  }

  /** Short copies go as two words, which may run into the padding or the next value's place. */
  private static void copy(byte[] from, int start, byte[] to, int at, int count) {
    if (count <= SHORT) {
      long low = Memory.getLong(from, start);
      long high = Memory.getLong(from, start + Long.BYTES);
      Memory.putLong(to, at, low);
      Memory.putLong(to, at + Long.BYTES, high);
    } else {
      System.arraycopy(from, start, to, at, count);
    }
  }
}
