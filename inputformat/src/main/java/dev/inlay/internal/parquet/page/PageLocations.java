package dev.inlay.internal.parquet.page;

import dev.inlay.internal.parquet.decode.DecodeException;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageLocation;
import org.jspecify.annotations.Nullable;

/** A chunk's offset index: where each data page is, and the row that it starts with. */
public final class PageLocations {
  private final ColumnMetaData chunk;
  private final boolean repeated;
  private final long chunkRows;
  private final long[] offsets;
  private final long[] firstRows;

  private PageLocations(
      List<PageLocation> pages, ColumnMetaData chunk, long chunkRows, boolean repeated) {
    this.chunk = chunk;
    this.repeated = repeated;
    this.chunkRows = chunkRows;
    offsets = pages.stream().mapToLong(page -> page.offset).toArray();
    firstRows = pages.stream().mapToLong(page -> page.first_row_index).toArray();
  }

  /**
   * The index, or null if the chunk has none whose pages divide up its bytes and its rows. Pages
   * can be found without one.
   */
  public static @Nullable PageLocations read(
      FileBytes file, ColumnChunk chunk, long rows, boolean repeated) throws IOException {
    OffsetIndex index = new OffsetIndex();
    if (!Thrift.readIndex(index, null, file, chunk) || index.page_locations.isEmpty()) {
      return null;
    }
    PageLocations pages = new PageLocations(index.page_locations, chunk.meta_data, rows, repeated);
    long start = PageReader.startOf(chunk.meta_data);
    long end = pages.offsets[0];
    EncryptedChunk encryption = file.encryptionOf(chunk.meta_data);
    for (int page = 0; page < pages.count(); page++) {
      int size = index.page_locations.get(page).compressed_page_size;
      if (pages.offsets[page] != end
          || size <= 0
          || pages.firstRows[page] >= pages.firstRow(page + 1)) {
        return null;
      }
      if (encryption != null) {
        encryption.numberPage(end, page);
      }
      end += size;
    }
    return pages.firstRows[0] == 0
            && pages.offsets[0] >= start
            && end == start + chunk.meta_data.total_compressed_size
        ? pages
        : null;
  }

  /**
   * Whether the last page's header agrees with the index. A miscount of any page moves all later
   * ones, and so shows there.
   */
  public boolean endsRight(PageReader reader) throws IOException {
    return count() == 1 || agreesWithHeader(count() - 1, reader);
  }

  /** Whether a page's header allows the rows that the index gives it. This moves the reader. */
  public boolean agreesWithHeader(int page, PageReader reader) throws IOException {
    PageHeader header;
    try {
      reader.seek(offsets[page]);
      header = reader.readHeader();
    } catch (DecodeException noHeaderThere) {
      return false;
    }
    long entries = PageReader.entriesOf(header);
    if (!repeated) {
      return entries == rowsIn(page);
    }
    if (header.data_page_header_v2 != null) {
      return header.data_page_header_v2.num_rows == rowsIn(page);
    }
    // An index that counts entries in place of rows leaves just the last page's entries over.
    boolean countsEntries =
        page == count() - 1
            && chunk.num_values > chunkRows
            && firstRows[page] + entries == chunk.num_values;
    return entries >= rowsIn(page) && !countsEntries;
  }

  public int count() {
    return offsets.length;
  }

  public int pageOf(long row) {
    int found = Arrays.binarySearch(firstRows, row);
    return found >= 0 ? found : ~found - 1;
  }

  public long offset(int page) {
    return offsets[page];
  }

  /** The page's first row; the chunk's number of rows for the one after the last. */
  public long firstRow(int page) {
    return page < firstRows.length ? firstRows[page] : chunkRows;
  }

  public long rowsIn(int page) {
    return firstRow(page + 1) - firstRows[page];
  }
}
