package dev.inlay.internal.parquet.skip;

import dev.inlay.internal.filter.FieldTest;
import dev.inlay.internal.parquet.page.FloatFields;
import dev.inlay.internal.parquet.page.PageLocations;
import dev.inlay.internal.parquet.page.PageReader;
import dev.inlay.internal.parquet.page.Thrift;
import dev.inlay.internal.parquet.trust.Claim;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnIndex;
import org.jspecify.annotations.Nullable;

/** The pages of one chunk that its page index rules out for one test. */
final class PageFacts {
  /** Each header costs a read of the file. */
  private static final int MAX_HEADERS_CHECKED = 8;

  private final Chunk chunk;
  private final ColumnIndex index;
  private final List<Long> nanCounts;
  private final PageLocations pages;
  private final BitSet excluded = new BitSet();

  private PageFacts(Chunk chunk, ColumnIndex index, List<Long> nanCounts, PageLocations pages) {
    this.chunk = chunk;
    this.index = index;
    this.nanCounts = nanCounts;
    this.pages = pages;
  }

  /** Null if the index rules out no page, is not believed, or is contradicted anywhere. */
  static @Nullable PageFacts read(FieldTest test, Chunk chunk) throws IOException {
    ColumnIndex index = new ColumnIndex();
    FloatFields floats = new FloatFields();
    if (!chunk.ordered
        || !chunk.believes(Claim.PAGE_INDEX)
        || !Thrift.readIndex(index, floats, chunk.file, chunk.stored)) {
      return null;
    }
    PageLocations pages =
        PageLocations.read(chunk.file, chunk.stored, chunk.rows, chunk.isRepeated());
    if (pages == null) {
      return null;
    }
    PageFacts facts = new PageFacts(chunk, index, floats.pageNanCounts(), pages);
    return facts.listsEachPage()
            && facts.exclude(test)
            && !facts.excluded.isEmpty()
            && facts.headersAgree()
        ? facts
        : null;
  }

  private boolean listsEachPage() {
    return Stream.of(index.null_pages, index.min_values, index.max_values)
            .allMatch(list -> list.size() == pages.count())
        && (index.null_counts == null || index.null_counts.size() == pages.count())
        && (nanCounts.isEmpty() || nanCounts.size() == pages.count());
  }

  /** Marks the pages that cannot pass. Returns false on a contradiction. */
  private boolean exclude(FieldTest test) {
    long nulls = 0;
    for (int page = 0; page < pages.count(); page++) {
      Summary summary = summarize(page);
      boolean calledNull = index.null_pages.get(page);
      if (!summary.isPossible()
          || !isWithinChunk(summary)
          || (summary.nulls != Summary.UNKNOWN && calledNull != summary.isAllNull())) {
        return false;
      }
      nulls = nulls < 0 || summary.nulls < 0 ? Summary.UNKNOWN : nulls + summary.nulls;
      boolean valueMayPass = summary.valueMayPass(test) && !(calledNull && hasNoValue(page));
      excluded.set(page, !valueMayPass && !summary.nullMayPass(test));
    }
    return nulls == Summary.UNKNOWN
        || chunk.summary.nulls == Summary.UNKNOWN
        || nulls == chunk.summary.nulls;
  }

  private Summary summarize(int page) {
    boolean bounded = !index.null_pages.get(page);
    return chunk.summarize(
        bounded ? bytesOf(index.min_values.get(page)) : null,
        bounded ? bytesOf(index.max_values.get(page)) : null,
        chunk.isRepeated() ? Summary.UNKNOWN : pages.rowsIn(page),
        index.null_counts == null ? Summary.UNKNOWN : index.null_counts.get(page),
        nanCounts.isEmpty() ? Summary.UNKNOWN : nanCounts.get(page));
  }

  /** Truncation can widen a page's bounds of bytes past the chunk's. */
  private boolean isWithinChunk(Summary page) {
    Bounds outer = chunk.summary.bounds;
    return outer == null
        || page.bounds == null
        || chunk.column.leaf.type().isBinary()
        || outer.encloses(page.bounds);
  }

  /**
   * Whether the page's count of each definition level shows no value. The flag alone proves nothing
   * of a list: arrow-rs sets it when a page has as many NULLs as rows.
   */
  private boolean hasNoValue(int page) {
    List<Long> counts = index.definition_level_histograms;
    int levels = chunk.column.leaf.maxDefinition() + 1;
    return chunk.isRepeated()
        && counts != null
        && counts.size() == (long) levels * pages.count()
        && counts.get((page + 1) * levels - 1) == 0
        && counts.subList(page * levels, (page + 1) * levels).stream().mapToLong(n -> n).sum()
            >= pages.rowsIn(page);
  }

  /** Checks the last page, and the first few at which a run of candidate rows starts or ends. */
  private boolean headersAgree() throws IOException {
    PageReader reader = chunk.pages();
    for (int page = 0, checked = 0; page < pages.count() && checked < MAX_HEADERS_CHECKED; page++) {
      if (!excluded.get(page) && (excluded.get(page + 1) || (page > 0 && excluded.get(page - 1)))) {
        checked++;
        if (!pages.agreesWithHeader(page, reader)) {
          return false;
        }
      }
    }
    return pages.endsRight(reader);
  }

  private static byte[] bytesOf(ByteBuffer buffer) {
    byte[] bytes = new byte[buffer.remaining()];
    buffer.duplicate().get(bytes);
    return bytes;
  }

  boolean mayPassAt(long row) {
    return !excluded.get(pages.pageOf(row));
  }

  /** The first row after this one for which {@link #mayPassAt} may differ. */
  long nextChange(long row) {
    return pages.firstRow(pages.pageOf(row) + 1);
  }
}
