package dev.inlay.internal.parquet.assemble;

import dev.inlay.internal.parquet.convert.Conversion;
import dev.inlay.internal.parquet.decode.DecodeException;
import dev.inlay.internal.parquet.decode.DictionaryIds;
import dev.inlay.internal.parquet.decode.Input;
import dev.inlay.internal.parquet.decode.Scratch;
import dev.inlay.internal.parquet.decode.ValueDecoder;
import dev.inlay.internal.parquet.decode.ValueDecoders;
import dev.inlay.internal.parquet.decode.Values;
import dev.inlay.internal.parquet.page.PageReader;
import dev.inlay.internal.schema.StoredType;
import dev.inlay.internal.vector.Dictionary;
import java.io.IOException;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.jspecify.annotations.Nullable;

/** The values of a column's current page, through its dictionary or not, in the table's type. */
final class PageValues {
  private static final long NO_DICTIONARY = -1;

  /** Looking one id up on its own costs about as much as this many in bulk. */
  private static final int SPARSE = 8;

  private final StoredType type;
  private final Conversion conversion;
  private final Scratch scratch;
  private final boolean frugal;
  private final DictionaryIds ids = new DictionaryIds();

  private long dictionaryPosition = NO_DICTIONARY;
  private @Nullable ChunkDictionary dictionary;

  private Encoding encoding = Encoding.PLAIN;
  private @Nullable ValueDecoder decoder;

  /** The page's values until the first is read: a page of nulls need not have valid ones. */
  private @Nullable Input unstarted;

  /** Values to pass before the next that is read. Those at the end of a page are never touched. */
  private int skipped;

  /** A frugal column lets go of its dictionary when its pages stop using it. */
  PageValues(StoredType type, Conversion conversion, Scratch scratch, boolean frugal) {
    this.type = type;
    this.conversion = conversion;
    this.scratch = scratch;
    this.frugal = frugal;
  }

  void startChunk() {
    dictionaryPosition = NO_DICTIONARY;
  }

  /**
   * Reads the dictionary, maybe by way of the spare buffer. Returns that buffer or a larger one.
   */
  byte[] readDictionary(PageReader pages, long position, PageHeader header, byte[] spare)
      throws IOException {
    // Vectors of this batch may point into the first dictionary.
    if (!PageReader.isPlainDictionary(header)
        || (dictionaryPosition != NO_DICTIONARY && dictionaryPosition != position)) {
      throw DecodeException.corrupt("it has a malformed dictionary, or two");
    }
    dictionary = dictionary == null ? new ChunkDictionary(conversion) : dictionary;
    dictionaryPosition = position;
    return dictionary.read(pages, header, type, spare);
  }

  /** Prepares for a page, whose values will be what is left of {@code data} after its levels. */
  void startPage(PageReader pages, Encoding pageEncoding, Input data) throws IOException {
    if (pageEncoding != encoding) {
      encoding = pageEncoding;
      decoder = null;
    }
    unstarted = data;
    skipped = 0;
    if (!isDictionaryEncoded()) {
      dictionary = frugal ? null : dictionary;
    } else if (dictionary == null && dictionaryPosition != NO_DICTIONARY) {
      long body = pages.position();
      pages.seek(dictionaryPosition);
      readDictionary(pages, dictionaryPosition, pages.readHeader(), new byte[0]);
      pages.seek(body);
    }
  }

  boolean isDictionaryEncoded() {
    return encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY;
  }

  void skip(int count) {
    skipped += count;
  }

  /** Returns the next values. They last for the batch only if they are from the dictionary. */
  Values read(int count) {
    if (isDictionaryEncoded()) {
      atNextId().lookUp(ids, scratch.values, count, null);
    } else {
      decode(count);
    }
    return scratch.values;
  }

  /**
   * Passes the next values of a dictionary-encoded page of strings, and writes their ids in the
   * dictionary that it returns: all of them, or those that the first {@link Scratch#picks} select.
   */
  Dictionary readIds(int passed, int count, int[] out, int first) {
    Dictionary entries = atNextId().shared();
    char[] picks = scratch.picks;
    if (count == passed) {
      ids.read(entries.size - 1, out, first, count);
    } else if (count < passed / (4 * SPARSE)) {
      for (int i = 0, done = 0; i < count; done = picks[i++] + 1) {
        ids.skip(picks[i] - done);
        ids.read(entries.size - 1, out, first + i, 1);
      }
      skip(passed - picks[count - 1] - 1);
    } else {
      ids.read(entries.size - 1, scratch.ids, 0, passed);
      for (int i = 0; i < count; i++) {
        out[first + i] = scratch.ids[picks[i]];
      }
    }
    return entries;
  }

  /** Passes the next values, and returns those that the first {@link Scratch#picks} select. */
  Values pick(int passed, int count) {
    char[] picks = scratch.picks;
    Values values = scratch.values;
    if (isDictionaryEncoded() && count < passed / SPARSE) {
      atNextId().lookUp(ids, values, count, picks);
      skip(passed - picks[count - 1] - 1);
      return values;
    }
    read(passed);
    for (int i = 0; i < count; i++) {
      values.words[i] = values.words[picks[i]];
    }
    for (int i = 0; values.nanos.length > 0 && i < count; i++) {
      values.nanos[i] = values.nanos[picks[i]];
    }
    return values;
  }

  /**
   * Passes the next values, and returns how many are not negative. Those are left in {@link
   * Scratch#values}, and their distances in {@link Scratch#picks}.
   */
  int findNonNegative(int passed) {
    int found =
        isDictionaryEncoded()
            ? atNextId().findNonNegative(ids, scratch.values, passed, scratch.picks)
            : -1;
    if (found < 0) {
      found = 0;
      long[] words = read(passed).words;
      for (int i = 0; i < passed; i++) {
        if (words[i] >= 0) {
          scratch.picks[found] = (char) i;
          words[found++] = words[i];
        }
      }
    }
    return found;
  }

  byte @Nullable [] distinctText() {
    return dictionary == null ? null : dictionary.distinctText();
  }

  private ChunkDictionary atNextId() {
    if (dictionary == null || dictionaryPosition == NO_DICTIONARY) {
      throw DecodeException.corrupt("a page needs a dictionary, and there is none");
    }
    if (unstarted != null) {
      ids.start(unstarted);
      unstarted = null;
    }
    ids.skip(skipped);
    skipped = 0;
    return dictionary;
  }

  private void decode(int count) {
    if (decoder == null) {
      decoder = ValueDecoders.create(encoding, type, scratch);
    }
    if (unstarted != null) {
      decoder.start(unstarted);
      unstarted = null;
    }
    if (skipped > 0) {
      decoder.skip(scratch.values, skipped);
      skipped = 0;
    }
    decoder.read(scratch.values, count);
    conversion.apply(scratch.values, count);
  }
}
