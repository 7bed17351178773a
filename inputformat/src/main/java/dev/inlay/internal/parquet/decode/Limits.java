package dev.inlay.internal.parquet.decode;

/** Bounds on what one number in a file can make the reader allocate. */
public final class Limits {
  private static final long GIB = 1 << 30;

  /** The most bytes in a footer, a page, a dictionary, or one row's vectors. */
  public static final int MAX_BYTES = (int) Math.min(GIB, Runtime.getRuntime().maxMemory() / 4);

  private Limits() {}

  /** Returns the size, or refuses it. */
  public static int check(long bytes, String what) {
    if (bytes > MAX_BYTES) {
      throw new DecodeException(
          what
              + " needs "
              + bytes
              + " bytes or more. The limit is a quarter of the heap, up to 1 GiB: "
              + MAX_BYTES
              + " bytes here. Raise the heap, or rewrite the file.");
    }
    return (int) bytes;
  }
}
