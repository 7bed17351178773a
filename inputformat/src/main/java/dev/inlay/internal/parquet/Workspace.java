package dev.inlay.internal.parquet;

import dev.inlay.internal.Counts;
import dev.inlay.internal.parquet.decode.Scratch;
import dev.inlay.internal.parquet.page.Decompressor;
import java.io.Closeable;

/** Buffers that one task reuses from file to file. Not thread-safe. */
public final class Workspace implements Closeable {
  final Scratch scratch = new Scratch();
  final Decompressor decompressor = new Decompressor();

  final Counts counts = new Counts();

  /** Drops the pages that a filter's reader has left for the next. */
  public void forgetSharedPages() {
    decompressor.shared().clear();
  }

  public Counts counts() {
    return counts;
  }

  @Override
  public void close() {
    decompressor.close();
  }
}
