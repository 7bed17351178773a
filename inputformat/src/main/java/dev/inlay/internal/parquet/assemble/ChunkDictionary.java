package dev.inlay.internal.parquet.assemble;

import dev.inlay.internal.parquet.convert.Conversion;
import dev.inlay.internal.parquet.decode.DictionaryIds;
import dev.inlay.internal.parquet.decode.Input;
import dev.inlay.internal.parquet.decode.ValueDecoders;
import dev.inlay.internal.parquet.decode.Values;
import dev.inlay.internal.parquet.page.PageReader;
import dev.inlay.internal.schema.StoredType;
import dev.inlay.internal.vector.Dictionary;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.parquet.format.PageHeader;
import org.jspecify.annotations.Nullable;

/** A column chunk's dictionary, converted to the table's type when the first page needs it. */
final class ChunkDictionary {
  /** Looking for equal entries in a larger dictionary may cost more than it saves. */
  private static final int MAX_COMPARED_BYTES = 128 << 10;

  private final Conversion conversion;
  private final Values entries = new Values();
  private byte[] page = {};
  private int size;

  /** Where the converted entries start. They end with their arrays, so no id can pass them. */
  private int first;

  private boolean converted;
  private @Nullable Boolean distinct;
  private int @Nullable [] nonNegative;

  /**
   * Each index of the entries as itself. A timestamp takes more than a word, and so is looked up in
   * two steps.
   */
  private long[] ids = {};

  /** The entries as a vector, each one id higher than here. Null until it is asked for. */
  private @Nullable Dictionary shared;

  ChunkDictionary(Conversion conversion) {
    this.conversion = conversion;
  }

  /** Reads the entries, maybe by way of the spare buffer. Returns that buffer or a larger one. */
  byte[] read(PageReader pages, PageHeader header, StoredType type, byte[] spare)
      throws IOException {
    boolean sliced = type.isBinary() || type.length() > 0;
    byte[] body = pages.readBody(header, sliced ? page : spare);
    Input data = new Input();
    data.set(body, 0, header.uncompressed_page_size);
    size = header.dictionary_page_header.num_values;
    converted = false;
    distinct = null;
    nonNegative = null;
    shared = null;
    ValueDecoders.readDictionary(data, size, type, entries);
    page = sliced ? body : page;
    return sliced ? spare : body;
  }

  /** Makes the first values the entries of the next ids, or of those at the given distances. */
  void lookUp(DictionaryIds source, Values out, int count, char @Nullable [] distances) {
    convertOnce();
    out.bytes = entries.bytes;
    boolean twoSteps = entries.nanos.length > 0;
    long[] table = twoSteps ? ids : entries.words;
    if (distances == null) {
      source.lookUp(table, first, out.words, count);
    } else {
      source.pick(table, first, out.words, count, distances);
    }
    if (twoSteps) {
      int[] nanos = out.reserveNanos();
      for (int i = 0; i < count; i++) {
        int id = (int) out.words[i];
        nanos[i] = entries.nanos[id];
        out.words[i] = entries.words[id];
      }
    }
  }

  /** The entries, which must be strings, for vectors that hold ids. */
  Dictionary shared() {
    if (shared == null) {
      convertOnce();
      shared = share();
    }
    return shared;
  }

  private Dictionary share() {
    BytesColumnVector strings = new BytesColumnVector(size + 1);
    Arrays.fill(strings.vector, entries.bytes);
    strings.isNull[0] = true;
    strings.noNulls = false;

    for (int i = 0; i < size; i++) {
      strings.start[i + 1] = Values.start(entries.words[first + i]);
      strings.length[i + 1] = Values.length(entries.words[first + i]);
    }
    return new Dictionary(strings, size + 1);
  }

  /**
   * Passes some ids, and returns how many of their entries are not negative. Those become the first
   * values, with their distances. Returns -1, and passes none, if more than a few entries are such.
   */
  int findNonNegative(DictionaryIds source, Values out, int count, char[] distances) {
    convertOnce();
    if (nonNegative == null) {
      nonNegative =
          IntStream.range(0, size)
              .filter(id -> entries.words[first + id] >= 0)
              .limit(DictionaryIds.MAX_SOUGHT + 1)
              .toArray();
    }
    int found =
        nonNegative.length > DictionaryIds.MAX_SOUGHT
            ? -1
            : source.find(size, nonNegative, count, distances, out.words);
    for (int i = 0; i < found; i++) {
      out.words[i] = entries.words[first + (int) out.words[i]];
    }
    return found;
  }

  private void convertOnce() {
    if (converted) {
      return;
    }
    conversion.apply(entries, size);
    converted = true;
    int capacity = entries.words.length;
    first = capacity - size;
    System.arraycopy(entries.words, 0, entries.words, first, size);
    if (entries.nanos.length > 0) {
      System.arraycopy(entries.nanos, 0, entries.nanos, first, size);
      ids = ids.length == capacity ? ids : LongStream.range(0, capacity).toArray();
    }
  }

  /** The bytes of the entries, which must be strings, if no two of them are equal. */
  byte @Nullable [] distinctText() {
    if (!converted || entries.bytes.length > MAX_COMPARED_BYTES) {
      return null;
    }
    if (distinct == null) {
      Set<ByteBuffer> seen = new HashSet<>();
      for (int id = 0; id < size; id++) {
        long slice = entries.words[first + id];
        seen.add(ByteBuffer.wrap(entries.bytes, Values.start(slice), Values.length(slice)));
      }
      distinct = seen.size() == size;
    }
    return distinct ? entries.bytes : null;
  }
}
