package dev.inlay.internal.parquet.decode;

/** RLE as an encoding of booleans. */
final class RleBooleanDecoder implements ValueDecoder {
  private static final long[] TRUTH = {0, 1};

  private final DictionaryIds runs = new DictionaryIds();

  @Override
  public void start(Input data) {
    data.splitPrefixed(runs);
    runs.start(runs, 1);
  }

  @Override
  public void read(Values out, int count) {
    runs.lookUp(TRUTH, 0, out.words, count);
  }
}
