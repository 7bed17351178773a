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

  /** For each id of {@link #tested}: all ones if it passes, else 0. */
  private int[] verdicts = {};

  private int testedIds;
  private boolean anyPasses;

  /** For each entry: the nearest one that passes, from there on in the direction of the search. */
  private int[] nearest = {};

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
      Arrays.fill(positions, 0, count, 0);
      Arrays.fill(missing, 0, count, true);
    } else if (collections.isInOrder() && base.childCount / count < 32) {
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
      verdicts[testedIds] = -Positions.bit(passes);
      anyPasses |= passes;
    }
  }

  /** One pass over all entries, because a loop for each short list would end unpredictably. */
  private void inShortLists(View collections, MultiValuedColumnVector base) {
    int entries = base.childCount;
    nearest = Positions.grow(nearest, entries);
    int[] ids = keys.slots;
    int next = entries;
    for (int i = 0, entry = direction > 0 ? entries - 1 : 0; i < entries; i++, entry -= direction) {
      next += (entry - next) & verdicts[ids[entry]];
      nearest[entry] = next;
    }
    for (int i = 0; i < count; i++) {
      int length = lengthAt(collections, base.lengths, i);
      int any = -length >> 31;
      int offset = (int) base.offsets[i] & any;
      int match = nearest[direction > 0 ? offset : (offset + length - 1) & any];
      found(i, match, ~(match - offset) & (match - offset - length));
    }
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
