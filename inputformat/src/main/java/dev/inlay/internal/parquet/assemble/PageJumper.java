package dev.inlay.internal.parquet.assemble;

import dev.inlay.internal.parquet.decode.DecodeException;
import dev.inlay.internal.parquet.page.PageLocations;
import dev.inlay.internal.parquet.page.PageReader;
import java.io.IOException;
import org.apache.parquet.format.ColumnChunk;
import org.jspecify.annotations.Nullable;

/**
 * Moves a cursor past whole pages of one chunk: by its offset index while the pages agree with
 * that, and otherwise by their headers, which count rows only outside lists.
 */
final class PageJumper {
  static final long NO_JUMP = -1;

  private final ColumnCursor cursor;
  private final PageReader pages;
  private final ColumnChunk chunk;
  private final long chunkRows;
  private final boolean repeated;
  private boolean indexToTry;
  private @Nullable PageLocations index;

  /** The last page that the index led to, and the row that it was taken to start with. */
  private long landing;

  private long landingRow;

  PageJumper(ColumnCursor cursor, ColumnChunk chunk, long chunkRows, boolean believesIndex) {
    this.cursor = cursor;
    this.chunk = chunk;
    this.chunkRows = chunkRows;
    pages = cursor.pages();
    repeated = cursor.repetition().max() > 0;
    indexToTry = believesIndex;
  }

  /** The offset index, if it is in use. */
  @Nullable PageLocations index() {
    return index;
  }

  /**
   * Moves to the start of a page at or before the one that holds a row, and returns that page's
   * first row. Returns {@link #NO_JUMP} if the row is in or near the current page, or if only the
   * levels can tell where it is.
   *
   * @param nextRow the first row that starts after the cursor's window
   */
  long jump(long nextRow, long target) throws IOException {
    if (indexToTry) {
      indexToTry = false;
      PageLocations found = PageLocations.read(pages.file(), chunk, chunkRows, repeated);
      index = found != null && found.endsRight(pages.another()) ? found : null;
    }
    PageLocations locations = index;
    if (locations == null) {
      long nextPageRow = nextRow + cursor.leftInPage();
      return repeated || target < nextPageRow ? NO_JUMP : passByHeaders(nextPageRow, target);
    }
    int wanted = locations.pageOf(target);
    // Passing a few rows of a list costs less than counting those of the page after them.
    boolean near =
        repeated
            && locations.offset(wanted) == pages.position()
            && locations.firstRow(wanted) - nextRow < locations.rowsIn(wanted) / 4;
    if (near || locations.offset(wanted) < pages.position()) {
      return NO_JUMP;
    }
    if (land(locations, wanted)) {
      landing = locations.offset(wanted);
      landingRow = locations.firstRow(wanted);
      return landingRow;
    }
    index = null;
    recountUpToLanding();
    return repeated ? landingRow : passByHeaders(landingRow, target);
  }

  private long passByHeaders(long firstRow, long target) throws IOException {
    long row = firstRow;
    for (cursor.dropPage(); cursor.leftInPage() == 0 && cursor.hasMorePages(); ) {
      row += cursor.nextPage(target - row);
    }
    return row;
  }

  /** Loads a page, and returns whether it has the rows that the index says. */
  private boolean land(PageLocations locations, int page) throws IOException {
    try {
      cursor.dropPage();
      if (pages.position() < locations.offset(0)) {
        // Only the dictionary may lie before the first data page.
        cursor.nextPage(0);
        if (cursor.leftInPage() > 0 || pages.position() != locations.offset(0)) {
          return false;
        }
      }
      pages.seek(locations.offset(page));
      cursor.nextPage(0);
      return cursor.countRowsOfPage() == locations.rowsIn(page);
    } catch (DecodeException indexOrPageIsWrong) {
      // If it is the page, reading without the index comes to the same failure.
      return false;
    }
  }

  /** Goes back to the last landing by way of all pages before it, to be sure that it was right. */
  private void recountUpToLanding() throws IOException {
    cursor.rewind();
    long rows = 0;
    while (pages.position() < landing) {
      rows += cursor.nextPage(repeated ? 0 : Long.MAX_VALUE);
      rows += cursor.countRowsOfPage();
      cursor.dropPage();
    }
    if (rows != landingRow) {
      throw new DecodeException(
          "its offset index gives wrong row numbers, and some rows were already read by it."
              + " Rewrite the file, or set inlay.skipping=false.");
    }
  }
}
