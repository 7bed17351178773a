package dev.inlay.internal.parquet.decode;

/** Data that cannot be read. Whoever knows the file, row group and column adds them. */
public final class DecodeException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Takes the cause and the remedy as sentences. They never hold a value from the file. */
  public DecodeException(String message) {
    super(message);
  }

  public static DecodeException corrupt(String what) {
    return new DecodeException(what + ". The file is corrupt: restore or rewrite it.");
  }

  static DecodeException truncated() {
    return corrupt("a page ends before its last value");
  }
}
