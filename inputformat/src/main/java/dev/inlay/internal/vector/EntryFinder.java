package dev.inlay.internal.vector;

import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.jspecify.annotations.Nullable;

/** Finds one entry in each list or map of a view: by its index, or by its element or key. */
public final class EntryFinder {
  /** 1 to take the first of several matches, and -1 for the last. */
  private final int direction;

  private int[] positions = {};
  private boolean[] missing = {};
  private int count;

  private final View keys = new View();
  private @Nullable Dictionary tested;
  private @Nullable SlotTest testedWith;

  /** For each id of {@link #tested}: 1 if it passes, else 0. */
  private byte[] verdicts = {};

  private int testedIds;
  private boolean anyPasses;

  /** The entries that pass, and for each entry how many of those come before it. */
  private int[] passing = {};

  private int[] passingBefore = {};

  public EntryFinder(boolean takesLast) {
    direction = takesLast ? -1 : 1;
  }

  /** Writes the index of each found entry within its list. */
  public void indexes(View collections, long[] out) {
    long[] offsets = ((MultiValuedColumnVector) collections.base).offsets;
    for (int i = 0; i < count; i++) {
      out[i] = positions[i] - offsets[collections.slots[i]];
    }
  }

  /** Whether each list or map lacks the entry. */
  public boolean[] missing() {
    return missing;
  }

  /** Points a view at the entries' elements or values. */
  public View pick(ColumnVector child, View out) {
    return out.pick(child, positions, missing, count);
  }

  /** A list's elements, or a map's keys. */
  public static ColumnVector keysOf(ColumnVector collections) {
    return collections instanceof MapColumnVector
        ? ((MapColumnVector) collections).keys
        : ((ListColumnVector) collections).child;
  }

  /** A list's elements, or a map's values. */
  public static ColumnVector valuesOf(ColumnVector collections) {
    return collections instanceof MapColumnVector
        ? ((MapColumnVector) collections).values
        : ((ListColumnVector) collections).child;
  }

  /** The length at a position of a view of lists or maps, which is 0 for NULL. */
  public static int lengthAt(View collections, long[] lengths, int position) {
    return (int) lengths[collections.slots[position]]
        & (Positions.bit(collections.isNull[position]) - 1);
  }

  private MultiValuedColumnVector start(View collections) {
    count = collections.size;
    positions = Positions.grow(positions, count);
    missing = Positions.grow(missing, count);
    return (MultiValuedColumnVector) collections.base;
  }

  /**
   * Finds an element of each list. The indexes are ints; one that is NULL or negative finds none.
   */
  public void atIndex(View lists, long[] indexes, boolean[] indexIsNull) {
    MultiValuedColumnVector base = start(lists);
    long[] offsets = base.offsets;
    long[] lengths = base.lengths;
    for (int i = 0; i < count; i++) {
      int index = (int) indexes[i] | -Positions.bit(indexIsNull[i]);
      found(
          i, (int) offsets[lists.slots[i]] + index, ~index & (index - lengthAt(lists, lengths, i)));
    }
  }

  /** Records an entry, which is there if the sign is negative. */
  private void found(int row, int position, int sign) {
    positions[row] = position & (sign >> 31);
    missing[row] = sign >= 0;
  }

  /** Finds the element or key that passes a test, which must not change with the batch. */
  public void passing(View collections, SlotTest test) {
    MultiValuedColumnVector base = start(collections);
    keys.of(keysOf(base), base.childCount);
    Dictionary dictionary = keys.dictionary;
    if (dictionary == null) {
      search(collections, (row, entry) -> test.passes(keys.base, keys.slots[entry]));
      return;
    }
    testEntries(dictionary, test);
    if (!anyPasses) {
      findNone();
    } else if (count > 0 && base.childCount / count < 32) {
      inShortLists(collections, base);
    } else {
      search(collections, (row, entry) -> verdicts[keys.slots[entry]] != 0);
    }
  }

  /** Like {@link #passing}, but tests each entry and so keeps no table for a dictionary. */
  public void passingOneByOne(View collections, SlotTest test) {
    MultiValuedColumnVector base = start(collections);
    keys.of(keysOf(base), base.childCount);
    search(collections, (row, entry) -> test.passes(keys.base, keys.slots[entry]));
  }

  /** Finds the element or key that equals the value at the same position. */
  public void equalTo(View collections, View values, SlotOrder order) {
    MultiValuedColumnVector base = start(collections);
    keys.of(keysOf(base), base.childCount);
    search(
        collections,
        (row, entry) ->
            !values.isNull[row]
                && order.compare(keys.base, keys.slots[entry], values.base, values.slots[row])
                    == 0);
  }

  private void testEntries(Dictionary dictionary, SlotTest test) {
    if (dictionary != tested || test != testedWith) {
      tested = dictionary;
      testedWith = test;
      testedIds = 0;
      anyPasses = false;
    }
    verdicts = Positions.grow(verdicts, dictionary.size);
    for (; testedIds < dictionary.size; testedIds++) {
      boolean passes =
          !dictionary.entries.isNull[testedIds] && test.passes(dictionary.entries, testedIds);
      verdicts[testedIds] = (byte) Positions.bit(passes);
      anyPasses |= passes;
    }
  }

  /** One pass over all entries, because a loop for each short list would end unpredictably. */
  private void inShortLists(View collections, MultiValuedColumnVector base) {
    int entries = base.childCount;
    passing = Positions.grow(passing, entries);
    passingBefore = Positions.grow(passingBefore, entries);
    int[] ids = keys.slots;
    if (!anyEntryPasses(ids, verdicts, entries)) {
      findNone();
      return;
    }
    rank(ids, verdicts, entries, passing, passingBefore);
    for (int i = 0; i < count; i++) {
      int length = lengthAt(collections, base.lengths, i);
      int offset = (int) base.offsets[collections.slots[i]] & (-length >> 31);
      int first = passingBefore[offset];
      int end = passingBefore[offset + length];
      found(i, passing[direction > 0 ? first : Math.max(0, end - 1)], first - end);
    }
  }

  private static boolean anyEntryPasses(int[] ids, byte[] verdicts, int entries) {
    for (int entry = 0; entry < entries; entry++) {
      if (verdicts[ids[entry]] != 0) {
        return true;
      }
    }
    return false;
  }

  private static void rank(int[] ids, byte[] verdicts, int entries, int[] passing, int[] before) {
    int found = 0;
    for (int entry = 0; entry < entries; entry++) {
      before[entry] = found;
      passing[found] = entry;
      found += verdicts[ids[entry]];
    }
    before[entries] = found;
  }

  private void findNone() {
    Arrays.fill(positions, 0, count, 0);
    Arrays.fill(missing, 0, count, true);
  }

  private interface EntryTest {
    boolean passes(int row, int entry);
  }

  private void search(View collections, EntryTest test) {
    MultiValuedColumnVector base = (MultiValuedColumnVector) collections.base;
    boolean[] keyIsNull = keys.isNull;
    for (int i = 0; i < count; i++) {
      int left = lengthAt(collections, base.lengths, i);
      int entry = (int) base.offsets[collections.slots[i]] + (direction > 0 ? 0 : left - 1);
      for (; left > 0 && (keyIsNull[entry] || !test.passes(i, entry)); left--) {
        entry += direction;
      }
      found(i, entry, -left);
    }
  }
}
