package dev.inlay.internal.parquet.assemble;

import dev.inlay.internal.parquet.decode.Limits;

/** Roughly how much memory the batch being read takes. */
public final class BatchWeight {
  private long bytes;

  public void reset() {
    bytes = 0;
  }

  public long bytes() {
    return bytes;
  }

  /** Call before growing a vector. Batches end far below the limit unless one row is that large. */
  void add(long more) {
    bytes += more;
    Limits.check(bytes, "one row");
  }
}
