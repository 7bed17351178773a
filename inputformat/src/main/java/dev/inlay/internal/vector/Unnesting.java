package dev.inlay.internal.vector;

import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Lays the entries of a view's lists or maps end to end, and hands them out a stretch at a time.
 *
 * <pre>
 * lists      [a, b]  []  [c]        outer:
 * rows        0  0        2         0  0  1  2
 * indexes     0  1        0         0  1  -  0
 * </pre>
 */
public final class Unnesting {
  private final boolean outer;
  private View collections = new View();

  /** How many entries come before each row's. */
  private long[] starts = {};

  /** Whether the entries follow one another in the child, from {@link #firstSlot}. */
  private boolean contiguous;

  private int firstSlot;

  /** The current stretch. */
  private long from;

  private int count;
  private int firstRow;
  private boolean hasRows;
  private boolean hasSlots;
  private int[] rows = {};
  private int[] slots = {};
  private boolean[] missing = {};

  /** With {@code outer}, a NULL or empty list has one entry that is missing. */
  public Unnesting(boolean outer) {
    this.outer = outer;
  }

  public void start(View lists) {
    collections = lists;
    MultiValuedColumnVector base = (MultiValuedColumnVector) lists.base;
    starts = Positions.grow(starts, lists.size);
    firstSlot = lists.size == 0 || lists.isNull[0] ? 0 : (int) base.offsets[lists.slots[0]];
    int least = outer ? 1 : 0;
    long total = 0;
    long gaps = 0;
    for (int i = 0; i < lists.size; i++) {
      int length = EntryFinder.lengthAt(lists, base.lengths, i);
      int isEmpty = (length - 1) >>> 31;
      starts[i] = total;
      gaps |=
          ((base.offsets[lists.slots[i]] - firstSlot - total) & (isEmpty - 1)) | (isEmpty & least);
      total += length + (isEmpty & least);
    }
    starts[lists.size] = total;
    contiguous = gaps == 0;
    from = 0;
    count = 0;
    firstRow = 0;
  }

  /** How many entries the rows before this one have; for the row past the last, all of them. */
  public long entriesBefore(int row) {
    return starts[row];
  }

  /** Moves to the next stretch of at most this many entries, and returns its size: 0 at the end. */
  public int next(int most) {
    from += count;
    count = (int) Math.min(most, starts[collections.size] - from);
    while (count > 0 && starts[firstRow + 1] <= from) {
      firstRow++;
    }
    hasRows = false;
    hasSlots = false;
    return count;
  }

  /** The row of each entry of the stretch. */
  public int[] rows() {
    if (!hasRows) {
      hasRows = true;
      rows = Positions.grow(rows, count);
      findRows(rows);
    }
    return rows;
  }

  /**
   * Marks where each row starts and carries the marks on, so that no loop is as short as a list.
   */
  private void findRows(int[] out) {
    Arrays.fill(out, 0, count, 0);
    out[0] = firstRow;
    for (int row = firstRow + 1; starts[row] < from + count; row++) {
      out[(int) (starts[row] - from)] = row;
    }
    int row = 0;
    for (int i = 0; i < count; i++) {
      row = Math.max(row, out[i]);
      out[i] = row;
    }
  }

  /** Points a view at the stretch's slots of the lists' elements, or the maps' keys or values. */
  public View pick(ColumnVector child, View out) {
    if (contiguous && firstSlot + from == 0) {
      return out.of(child, count);
    }
    findSlots();
    return out.pick(child, slots, missing(), count);
  }

  /** Which entries of the stretch stand for a NULL or empty list, or null if none does. */
  public boolean @Nullable [] missing() {
    if (!outer || contiguous) {
      return null;
    }
    findSlots();
    return missing;
  }

  private void findSlots() {
    if (hasSlots) {
      return;
    }
    hasSlots = true;
    slots = Positions.grow(slots, count);
    if (contiguous) {
      int first = (int) (firstSlot + from);
      for (int i = 0; i < count; i++) {
        slots[i] = first + i;
      }
      return;
    }
    missing = Positions.grow(missing, count);
    MultiValuedColumnVector base = (MultiValuedColumnVector) collections.base;
    int[] rowOf = rows();
    for (int i = 0; i < count; i++) {
      int row = rowOf[i];
      int isEmpty = outer ? (EntryFinder.lengthAt(collections, base.lengths, row) - 1) >>> 31 : 0;
      slots[i] =
          (int) (base.offsets[collections.slots[row]] + from + i - starts[row]) & (isEmpty - 1);
      missing[i] = isEmpty != 0;
    }
  }

  /** Writes each entry's index within its list. */
  public void indexes(long[] out) {
    int[] rowOf = rows();
    for (int i = 0; i < count; i++) {
      out[i] = from + i - starts[rowOf[i]];
    }
  }
}
