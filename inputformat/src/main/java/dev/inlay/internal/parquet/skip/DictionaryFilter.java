package dev.inlay.internal.parquet.skip;

import dev.inlay.internal.filter.FieldTest;
import dev.inlay.internal.parquet.decode.Input;
import dev.inlay.internal.parquet.page.PageReader;
import dev.inlay.internal.parquet.trust.Claim;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;

/** Tests a chunk by its dictionary. That is data, not metadata, so it serves for any writer. */
final class DictionaryFilter {
  private DictionaryFilter() {}

  /** False only if all values are in the dictionary, and none of its entries passes. */
  static boolean mayPass(FieldTest test, Chunk chunk) throws IOException {
    return mayPass((page, count) -> chunk.column.mayPassAny(test, page, count), chunk);
  }

  /** The same, for a test of a dictionary page and its number of entries. */
  static boolean mayPass(BiPredicate<Input, Integer> test, Chunk chunk) throws IOException {
    boolean counted = hasUsableCounts(chunk);
    if (counted
        && !chunk.meta.encoding_stats.stream()
            .allMatch(pages -> !isData(pages.page_type) || usesDictionary(pages.encoding))) {
      return true;
    }
    PageReader reader = chunk.pages();
    PageHeader header = reader.readHeader();
    if (!PageReader.isPlainDictionary(header)) {
      return true;
    }
    Input page = new Input();
    page.set(reader.readBody(header, new byte[0]), 0, header.uncompressed_page_size);
    return test.test(page, header.dictionary_page_header.num_values)
        || !(counted || allPagesUseDictionary(reader, chunk.meta.num_values));
  }

  /** Whether the counts of pages are believed, and account for every encoding that is listed. */
  private static boolean hasUsableCounts(Chunk chunk) {
    List<PageEncodingStats> counts = chunk.meta.encoding_stats;
    if (counts == null || !chunk.believes(Claim.ENCODING_COUNTS)) {
      return false;
    }
    Set<Encoding> explained = EnumSet.of(Encoding.RLE, Encoding.BIT_PACKED);
    counts.forEach(pages -> explained.add(pages.encoding));
    return explained.containsAll(chunk.meta.encodings)
        && counts.stream().allMatch(pages -> pages.count > 0)
        && counts.stream().anyMatch(pages -> isData(pages.page_type));
  }

  /** Reads the header of each data page, and no body. */
  private static boolean allPagesUseDictionary(PageReader reader, long entries) throws IOException {
    reader.expectHeadersOnly();
    long left = entries;
    while (left > 0) {
      PageHeader header = reader.readHeader();
      int count = PageReader.entriesOf(header);
      if (count <= 0
          || !usesDictionary(
              header.type == PageType.DATA_PAGE
                  ? header.data_page_header.encoding
                  : header.data_page_header_v2.encoding)) {
        return false;
      }
      left -= count;
      reader.skipBody(header);
    }
    return entries > 0 && left == 0;
  }

  private static boolean isData(PageType type) {
    return type == PageType.DATA_PAGE || type == PageType.DATA_PAGE_V2;
  }

  private static boolean usesDictionary(Encoding encoding) {
    return encoding == Encoding.PLAIN_DICTIONARY || encoding == Encoding.RLE_DICTIONARY;
  }
}
