package dev.inlay.internal.vector;

import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * A vector of strings that the reader fills with dictionary ids where it can. It holds ordinary
 * strings whenever {@link #dictionary} is null.
 */
public final class DictionaryStrings extends LeanBytesVector {
  public @Nullable Dictionary dictionary;

  /** The id of each slot, which is 0 for a NULL. */
  public int[] ids;

  public DictionaryStrings(int size) {
    super(size);
    ids = new int[size];
  }

  @Override
  public void reset() {
    super.reset();
    dictionary = null;
  }

  @Override
  public void ensureSize(int size, boolean preserveData) {
    super.ensureSize(size, preserveData);
    if (ids.length < size) {
      ids = Arrays.copyOf(ids, size);
    }
  }

  /** Turns the ids of some slots into ordinary strings. The other slots then mean nothing. */
  public void dropIds(int[] slots, int count) {
    if (dictionary == null) {
      return;
    }
    BytesColumnVector entries = (BytesColumnVector) dictionary.entries;
    for (int i = 0; i < count; i++) {
      int id = ids[slots[i]];
      setRef(slots[i], entries.vector[id], entries.start[id], entries.length[id]);
    }
    dictionary = null;
  }

  /** Turns the ids of the first slots into ordinary strings. */
  public void dropIds(int slots) {
    if (dictionary == null) {
      return;
    }
    BytesColumnVector entries = (BytesColumnVector) dictionary.entries;
    for (int slot = 0; slot < slots; slot++) {
      int id = ids[slot];
      setRef(slot, entries.vector[id], entries.start[id], entries.length[id]);
    }
    dictionary = null;
  }
}
