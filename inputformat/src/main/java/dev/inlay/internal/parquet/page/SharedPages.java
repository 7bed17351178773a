package dev.inlay.internal.parquet.page;

import dev.inlay.internal.parquet.decode.ByteSink;
import dev.inlay.internal.parquet.decode.Limits;
import dev.inlay.internal.parquet.decode.Values;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Copies of the pages that a filter's reader decompressed, for the reader that follows it. */
public final class SharedPages {
  private static final int MAX_BYTES = Math.min(4 << 20, Limits.MAX_BYTES / 16);

  private final ByteSink copies = new ByteSink();

  /** By a page's position in the file: its slice of the copies. */
  private final Map<Long, Long> slices = new HashMap<>();

  private @Nullable FileBytes file;
  private int held;

  public void clear() {
    copies.clear();
    slices.clear();
    file = null;
    held = 0;
  }

  /** Keeps a page if there is room. */
  void offer(FileBytes source, long position, byte[] page, int size) {
    if (source != file) {
      clear();
      file = source;
    }
    if (size <= MAX_BYTES - held) {
      held += size;
      slices.put(position, Values.slice(copies.append(page, 0, size), size));
    }
  }

  /** Copies a page out, and returns whether it was there. */
  boolean copy(FileBytes source, long position, byte[] page, int size) {
    Long slice = source == file ? slices.get(position) : null;
    if (slice == null || Values.length(slice) != size) {
      return false;
    }
    System.arraycopy(copies.bytes(), Values.start(slice), page, 0, size);
    return true;
  }
}
