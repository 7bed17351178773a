package dev.inlay.internal.parquet.skip;

import dev.inlay.internal.filter.FieldTest;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** What is proved of one test without decoding rows, for one column chunk and for each page. */
final class ChunkFacts {
  private final FieldTest test;
  private final Chunk chunk;
  private final boolean mayPass;
  private boolean triedPageIndex;
  private @Nullable PageFacts pages;

  ChunkFacts(FieldTest test, Chunk chunk) throws IOException {
    this.test = test;
    this.chunk = chunk;
    mayPass = chunk.summary.nullMayPass(test) || valueMayPass();
  }

  private boolean valueMayPass() throws IOException {
    if (!chunk.summary.valueMayPass(test)) {
      return false;
    }
    // Even a bound that is not believed can show that looking any closer is most likely wasted.
    if (chunk.column.passesBound(test, chunk.min) || chunk.column.passesBound(test, chunk.max)) {
      return true;
    }
    return BloomFilter.mayPass(test, chunk) && DictionaryFilter.mayPass(test, chunk);
  }

  /** Reads the page index, if there is one. Until then, every page may pass. */
  void readPageIndex() throws IOException {
    if (mayPass && !triedPageIndex) {
      triedPageIndex = true;
      pages = PageFacts.read(test, chunk);
    }
  }

  boolean mayPassAt(long row) {
    return mayPass && (pages == null || pages.mayPassAt(row));
  }

  /** The first row after this one for which {@link #mayPassAt} may differ. */
  long nextChange(long row) {
    return pages == null ? Long.MAX_VALUE : pages.nextChange(row);
  }
}
