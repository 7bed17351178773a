package dev.inlay.internal.parquet.assemble;

import static java.util.Objects.requireNonNull;

import dev.inlay.ScanCounter;
import dev.inlay.internal.Counts;
import dev.inlay.internal.parquet.decode.DecodeException;
import dev.inlay.internal.parquet.decode.Input;
import dev.inlay.internal.parquet.decode.Levels;
import dev.inlay.internal.parquet.decode.Scratch;
import dev.inlay.internal.parquet.page.PageLocations;
import dev.inlay.internal.parquet.page.PageReader;
import dev.inlay.internal.schema.LeafColumn;
import java.io.IOException;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/** Moves through the pages of a column chunk, one window of levels at a time. */
final class ColumnCursor {
  /** A window is cut to about this much of its page, so that large values come a few at a time. */
  private static final long WINDOW_BYTES = 64 << 10;

  /** Fewer rows than this are skipped within windows. */
  private static final int MIN_PASS = 128;

  private final PageReader pages;
  private final Levels repetition;
  private final Levels definition;
  private final @Nullable PageValues values;
  private final Counts counts;
  private final Input data = new Input();
  private final Input levels = new Input();

  private final LeafColumn column;
  private final long[] hasValue;

  private ColumnChunk chunk = new ColumnChunk();
  private final boolean believesIndex;
  private @Nullable PageJumper jumper;

  /** Data pages of this chunk that were decompressed, and that were passed by their headers. */
  private int pagesRead;

  private int pagesPassed;

  private byte[] page = {};
  private long leftInChunk;
  private int leftInPage;
  private int windowLimit;

  /** Windows start small after rows were passed, since the next rows may well be passed too. */
  private int growingWindow = Levels.WINDOW;

  /** Without {@code values}, only the levels are decoded. */
  ColumnCursor(
      LeafColumn column,
      boolean believesIndex,
      PageReader pages,
      @Nullable PageValues values,
      Scratch scratch,
      Counts counts) {
    this.believesIndex = believesIndex;
    this.counts = counts;
    this.pages = pages;
    this.values = values;
    repetition = new Levels(column.maxRepetition(), scratch);
    definition = new Levels(column.maxDefinition(), scratch);
    this.column = column;
    hasValue = definition.atLeast(column.maxDefinition());
  }

  PageReader pages() {
    return pages;
  }

  Levels repetition() {
    return repetition;
  }

  Levels definition() {
    return definition;
  }

  PageValues values() {
    return requireNonNull(values);
  }

  ColumnMetaData start(ColumnChunk next, long rows) {
    if (next.file_path != null && !next.file_path.isEmpty()) {
      throw new DecodeException(
          "its data is in another file, as in a summary file. Move this file out of the table.");
    }
    if (next.meta_data == null || next.meta_data.type != column.type().physical()) {
      throw DecodeException.corrupt("its chunk does not match the schema");
    }
    chunk = next;
    rewind();
    jumper = new PageJumper(this, chunk, rows, believesIndex);
    pagesRead = 0;
    pagesPassed = 0;
    if (values != null) {
      values.startChunk();
    }
    return chunk.meta_data;
  }

  /** Moves to the chunk's first page. */
  void rewind() {
    pages.start(chunk.meta_data);
    leftInChunk = chunk.meta_data.num_values;
    leftInPage = 0;
  }

  PageJumper jumper() {
    return requireNonNull(jumper);
  }

  /**
   * Counts the data pages that were not decompressed, as far as the metadata tells their number.
   */
  void endChunk() {
    List<org.apache.parquet.format.PageEncodingStats> kinds = chunk.meta_data.encoding_stats;
    PageLocations index = jumper().index();
    long total =
        index != null
            ? index.count()
            : kinds == null
                ? 0
                : kinds.stream()
                    .filter(kind -> kind.page_type != PageType.DICTIONARY_PAGE)
                    .mapToLong(kind -> kind.count)
                    .sum();
    counts.add(ScanCounter.PAGES_SKIPPED, Math.max(pagesPassed, total - pagesRead));
  }

  /** How many of the window's entries {@code [from, to)} have a value. */
  int countValues(int from, int to) {
    return definition.allAtMax() ? to - from : Slots.countSet(hasValue, from, to);
  }

  void skipValues(int from, int to) {
    if (values != null && from < to) {
      values.skip(countValues(from, to));
    }
  }

  /** Whether the window ends a page that, by the offset index, ends with a whole row. */
  boolean isAtIndexedPageEnd() {
    return leftInPage == 0 && jumper().index() != null;
  }

  int leftInPage() {
    return leftInPage;
  }

  /** Gives up what is left of the current page. */
  void dropPage() {
    leftInPage = 0;
  }

  /** After a jump by the index, the count of entries left is too high. */
  boolean hasMorePages() {
    PageLocations index = jumper().index();
    return leftInChunk > 0
        && (index == null || pages.position() <= index.offset(index.count() - 1));
  }

  /** The rows of a page that was just loaded, or -1 if it does not start with one. */
  int countRowsOfPage() {
    return repetition.countRows(leftInPage);
  }

  /**
   * After a window, passes entries of the page in which up to this many rows start, and returns how
   * many do. This only counts levels. The page's last entry is left for a window.
   */
  int passRows(long most) {
    if (most < MIN_PASS || leftInPage <= 1 || !repetition.canPass() || !definition.canPass()) {
      return 0;
    }
    int entries = repetition.pass(leftInPage - 1, 0, (int) Math.min(most, leftInPage));
    definition.pass(entries, definition.max(), entries);
    if (values != null) {
      values.skip(definition.counted());
    }
    leftInPage -= entries;
    growingWindow = Long.SIZE;
    return repetition.counted();
  }

  /** Decodes the next levels and returns their number, which is 0 at the end of the chunk. */
  int nextWindow() throws IOException {
    while (leftInPage == 0) {
      if (!hasMorePages()) {
        return 0;
      }
      nextPage(0);
    }
    int count = Math.min(leftInPage, Math.min(windowLimit, growingWindow));
    growingWindow = Math.min(Levels.WINDOW, 2 * growingWindow);
    repetition.read(count);
    definition.read(count);
    leftInPage -= count;
    return count;
  }

  /**
   * Loads the next page, or passes it if it has up to this many values. Returns the values passed.
   */
  int nextPage(long passable) throws IOException {
    long position = pages.position();
    PageHeader header = pages.readHeader();
    int count = PageReader.entriesOf(header);
    if (count < 0 || count > leftInChunk) {
      throw DecodeException.corrupt("a page has more values than its chunk");
    }
    leftInChunk -= count;
    if (count > 0 && count <= passable) {
      pages.skipBody(header);
      pagesPassed++;
      return count;
    }
    if (header.type == PageType.DATA_PAGE && header.data_page_header != null) {
      DataPageHeader v1 = header.data_page_header;
      load(header, v1.num_values, v1.encoding);
      startLevels(repetition, v1.repetition_level_encoding);
      startLevels(definition, v1.definition_level_encoding);
    } else if (header.type == PageType.DATA_PAGE_V2 && header.data_page_header_v2 != null) {
      DataPageHeaderV2 v2 = header.data_page_header_v2;
      load(header, v2.num_values, v2.encoding);
      data.split(v2.repetition_levels_byte_length, levels);
      repetition.start(levels);
      data.split(v2.definition_levels_byte_length, levels);
      definition.start(levels);
    } else if (header.type == PageType.DICTIONARY_PAGE || header.type == PageType.INDEX_PAGE) {
      if (header.type == PageType.DICTIONARY_PAGE && values != null) {
        page = values.readDictionary(pages, position, header, page);
      } else {
        pages.skipBody(header);
      }
    } else {
      throw DecodeException.corrupt("a data page has no header of its own");
    }
    return 0;
  }

  private void load(PageHeader header, int count, Encoding encoding) throws IOException {
    if (values != null) {
      values.startPage(pages, encoding, data);
    }
    page = pages.readBody(header, page);
    data.set(page, 0, header.uncompressed_page_size);
    counts.add(ScanCounter.PAGES_READ, 1);
    pagesRead++;
    leftInPage = count;
    long fitting = WINDOW_BYTES * count / Math.max(1, header.uncompressed_page_size);
    windowLimit = (int) Math.max(1, Math.min(Levels.WINDOW, fitting));
  }

  private void startLevels(Levels kind, Encoding encoding) {
    if (kind.max() == 0) {
      return;
    }
    if (encoding == Encoding.RLE) {
      data.splitPrefixed(levels);
      kind.start(levels);
    } else if (encoding == Encoding.BIT_PACKED) {
      kind.startBitPacked(data, leftInPage);
    } else {
      throw DecodeException.corrupt("the encoding " + encoding + " cannot hold levels");
    }
  }
}
