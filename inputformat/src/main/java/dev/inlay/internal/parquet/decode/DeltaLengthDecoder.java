package dev.inlay.internal.parquet.decode;

/** DELTA_LENGTH_BYTE_ARRAY: all the lengths as deltas, then all the bytes. */
final class DeltaLengthDecoder extends Input implements ValueDecoder {
  private final DeltaDecoder lengths = new DeltaDecoder(true);

  @Override
  public void start(Input data) {
    lengths.startAndSkip(data);
    set(data);
  }

  @Override
  public void read(Values out, int count) {
    long[] words = out.words;
    lengths.read(words, count);
    long at = position;
    long signs = 0;
    for (int i = 0; i < count; i++) {
      long length = words[i];
      words[i] = Values.slice((int) at, (int) length);
      signs |= length;
      at += length;
    }
    take(signs < 0 ? -1 : at - position);
    out.bytes = bytes;
  }
}
