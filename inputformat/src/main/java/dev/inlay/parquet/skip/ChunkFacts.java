package dev.inlay.parquet.skip;

import dev.inlay.filter.FieldTest;
import dev.inlay.parquet.decode.Input;
import dev.inlay.parquet.page.Decompressor;
import dev.inlay.parquet.page.FileBytes;
import dev.inlay.parquet.page.PageLocations;
import dev.inlay.parquet.page.PageReader;
import dev.inlay.parquet.page.Thrift;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** What one column chunk's metadata proves about one test, for the chunk and for each page. */
final class ChunkFacts {
  /** Each value costs a read of the bloom filter. */
  private static final int MAX_BLOOM_LOOKUPS = 32;

  private final FieldTest test;
  private final StoredColumn column;
  private final ColumnChunk chunk;
  private final FileBytes file;
  private final boolean ordered;
  private final boolean mayPass;
  private @Nullable PageLocations pages;
  private final BitSet excludedPages = new BitSet();

  ChunkFacts(
      FieldTest test,
      StoredColumn column,
      ColumnChunk chunk,
      BoundsTrust trust,
      FileBytes file,
      Decompressor decompressor)
      throws IOException {
    this.test = test;
    this.column = column;
    this.chunk = chunk;
    this.file = file;
    ordered = trust.followsType(column.leaf);
    mayPass =
        chunk.meta_data == null
            || chunk.meta_data.type != column.leaf.type().physical()
            || examine(chunk.meta_data, decompressor);
  }

  private boolean examine(ColumnMetaData meta, Decompressor decompressor) throws IOException {
    Statistics stats = meta.statistics == null ? new Statistics() : meta.statistics;
    boolean signed = BoundsTrust.isSigned(column.leaf.type());
    boolean current = ordered && stats.isSetMin_value() && stats.isSetMax_value();
    byte[] min = current ? stats.getMin_value() : signed ? stats.getMin() : null;
    byte[] max = current ? stats.getMax_value() : signed ? stats.getMax() : null;
    boolean bounded = min != null && max != null;
    if (mayPassAsNull(bounded && stats.isSetNull_count() && stats.null_count == 0)) {
      return true;
    }
    if (!test.passesSomeValue()
        || (!bounded
            && stats.isSetNull_count()
            && stats.null_count == meta.num_values
            && column.leaf.maxRepetition() == 0)) {
      return false;
    }
    if (min != null && max != null) {
      if (!column.mayPassWithin(test, min, max)) {
        return false;
      }
      if (column.passesBound(test, min) || column.passesBound(test, max)) {
        return true;
      }
    }
    return isAllInDictionary(meta)
        ? dictionaryMayPass(meta, decompressor)
        : bloomFilterMayPass(meta);
  }

  /**
   * Writers disagree on whether a NULL parent counts as a NULL, so only a column's count is used.
   */
  private boolean mayPassAsNull(boolean countedNone) {
    return test.passesNull() && !(countedNone && test.field().isColumn());
  }

  private static boolean isAllInDictionary(ColumnMetaData meta) {
    Predicate<Encoding> byDictionary =
        encoding -> encoding == Encoding.PLAIN_DICTIONARY || encoding == Encoding.RLE_DICTIONARY;
    if (meta.encoding_stats != null && !meta.encoding_stats.isEmpty()) {
      return meta.encoding_stats.stream()
          .allMatch(
              pages ->
                  pages.page_type == PageType.DICTIONARY_PAGE || byDictionary.test(pages.encoding));
    }
    // Without those counts, a PLAIN in this list may be the dictionary's or a data page's.
    return meta.encodings.contains(Encoding.PLAIN_DICTIONARY)
        && meta.encodings.stream()
            .allMatch(
                encoding ->
                    encoding == Encoding.PLAIN_DICTIONARY
                        || encoding == Encoding.RLE
                        || encoding == Encoding.BIT_PACKED);
  }

  private boolean dictionaryMayPass(ColumnMetaData meta, Decompressor decompressor)
      throws IOException {
    PageReader reader = new PageReader(file, decompressor);
    reader.start(meta);
    PageHeader header = reader.readHeader();
    if (header.type != PageType.DICTIONARY_PAGE || header.dictionary_page_header == null) {
      return true;
    }
    Input page = new Input();
    page.set(reader.readBody(header, new byte[0]), 0, header.uncompressed_page_size);
    return column.mayPassAny(test, page, header.dictionary_page_header.num_values);
  }

  private boolean bloomFilterMayPass(ColumnMetaData meta) throws IOException {
    List<Object> points = test.points();
    if (points == null || points.size() > MAX_BLOOM_LOOKUPS) {
      return true;
    }
    List<byte[]> values = points.stream().map(column::plainBytes).collect(Collectors.toList());
    return values.contains(null) || BloomFilter.mayContainAny(file, meta, values);
  }

  /** Reads the page index, if there is one. Until then, every page may pass. */
  void readPageIndex() throws IOException {
    ColumnIndex index = new ColumnIndex();
    if (pages != null
        || !mayPass
        || !ordered
        || chunk.meta_data == null
        || !Thrift.readOptional(
            index, file, chunk.column_index_offset, chunk.column_index_length)) {
      return;
    }
    PageLocations locations = PageLocations.read(file, chunk);
    List<Long> nulls =
        index.null_counts == null
            ? Collections.nCopies(index.null_pages.size(), -1L)
            : index.null_counts;
    if (locations != null
        && Stream.of(index.null_pages, index.min_values, index.max_values, nulls)
            .allMatch(list -> list.size() == locations.count())) {
      pages = locations;
      for (int page = 0; page < locations.count(); page++) {
        // With statistics turned off, some writers call every page all NULL, and count none.
        boolean valuesMayPass =
            index.null_pages.get(page)
                ? nulls.get(page) <= 0
                : test.passesSomeValue()
                    && column.mayPassWithin(
                        test,
                        bytesOf(index.min_values.get(page)),
                        bytesOf(index.max_values.get(page)));
        excludedPages.set(page, !valuesMayPass && !mayPassAsNull(nulls.get(page) == 0));
      }
    }
  }

  private static byte[] bytesOf(ByteBuffer buffer) {
    byte[] bytes = new byte[buffer.remaining()];
    buffer.duplicate().get(bytes);
    return bytes;
  }

  boolean mayPassAt(long row) {
    return mayPass && (pages == null || !excludedPages.get(pages.pageOf(row)));
  }

  /** The first row after this one for which {@link #mayPassAt} may differ. */
  long nextChange(long row) {
    return pages == null ? Long.MAX_VALUE : pages.firstRow(pages.pageOf(row) + 1);
  }
}
