package dev.inlay.internal.parquet.decode;

/** Decodes the values of one column's pages, for one encoding. */
public interface ValueDecoder {
  /** Starts on the values of a page. */
  void start(Input data);

  /**
   * Decodes the page's next values into the first words. Integers are sign-extended, booleans are 0
   * or 1, FLOAT is widened, and the other types are slices that last until the next call.
   */
  void read(Values out, int count);

  /** Passes over the page's next values. It may decode them into the first words. */
  default void skip(Values spare, int count) {
    for (int left = count; left > 0; left -= Levels.WINDOW) {
      read(spare, Math.min(left, Levels.WINDOW));
    }
  }
}
