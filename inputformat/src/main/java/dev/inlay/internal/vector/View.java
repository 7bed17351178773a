package dev.inlay.internal.vector;

import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Some slots of another vector, in any order and with any repeats, and with no value copied.
 *
 * <p>Position {@code i} is NULL if {@code isNull[i]}, and otherwise has the value in slot {@code
 * slots[i]} of {@link #base}. A NULL position still has a slot that can be read, so loops need no
 * branch. For {@code items[1]}:
 *
 * <pre>
 * items     [a, b]  [c]   [d, e]
 * base       a b c d e
 * slots      1      0     4
 * isNull     false  true  false
 * </pre>
 *
 * <p>A view is pointed at new slots for each batch. It may share the arrays that it is given.
 */
public final class View extends ColumnVector {
  private static final ColumnVector NOTHING = new LongColumnVector(1);

  /** The vector that holds the values itself: never a view, and never dictionary ids. */
  public ColumnVector base = NOTHING;

  public int[] slots = {};
  public int size;

  /**
   * If this is set, {@link #base} is its entries, the slots are its ids, and a NULL has the id of a
   * NULL entry.
   */
  public @Nullable Dictionary dictionary;

  private boolean inOrder;

  /** Whether some position is NULL although its slot is not. */
  private boolean addsNulls;

  private boolean gathered;
  private int[] ownSlots = {};
  private boolean[] ownNulls = {};
  private long[] longs = {};
  private double[] doubles = {};

  public View() {
    super(Type.NONE, 0);
  }

  /** The vector that holds the values of any vector. */
  public static ColumnVector baseOf(ColumnVector vector) {
    if (vector instanceof View) {
      return ((View) vector).base;
    }
    Dictionary dictionary = dictionaryOf(vector);
    return dictionary == null ? vector : dictionary.entries;
  }

  /** Where a position of any vector is in {@link #baseOf} it. */
  public static int slotOf(ColumnVector vector, int position) {
    int[] slots = slotsOf(vector);
    return slots == null ? position : slots[position];
  }

  private static int @Nullable [] slotsOf(ColumnVector vector) {
    if (vector instanceof View) {
      return ((View) vector).inOrder ? null : ((View) vector).slots;
    }
    return dictionaryOf(vector) == null ? null : ((DictionaryStrings) vector).ids;
  }

  private static @Nullable Dictionary dictionaryOf(ColumnVector vector) {
    if (vector instanceof View) {
      return ((View) vector).dictionary;
    }
    return vector instanceof DictionaryStrings ? ((DictionaryStrings) vector).dictionary : null;
  }

  /** Shows the first positions of a vector. */
  public View of(ColumnVector source, int count) {
    return pick(source, null, null, count);
  }

  /** Shows some rows of a batch's column, which may repeat. Null stands for the first rows. */
  public View ofColumn(ColumnVector column, int @Nullable [] rows, int count) {
    return pick(column, column.isRepeating ? Positions.zeros(count) : rows, null, count);
  }

  /**
   * Shows chosen positions of any vector.
   *
   * @param positions null for the first ones, in order
   * @param missing flags for the positions that are to be NULL, or null for none. Those must still
   *     be within the vector's arrays, as 0 always is.
   */
  public View pick(
      ColumnVector source, int @Nullable [] positions, boolean @Nullable [] missing, int count) {
    size = count;
    gathered = false;
    base = baseOf(source);
    dictionary = dictionaryOf(source);
    addsNulls = missing != null || (source instanceof View && ((View) source).addsNulls);
    pickNulls(source, positions, missing);
    pickSlots(slotsOf(source), positions, missing);
    return this;
  }

  /** Shows the entries of a dictionary that these ids name. */
  public View ofIds(Dictionary source, int[] ids, boolean mayBeNull, int count) {
    pick(source.entries, ids, null, mayBeNull ? count : 0);
    isNull = mayBeNull ? isNull : Positions.none(count);
    noNulls = !mayBeNull;
    size = count;
    dictionary = source;
    return this;
  }

  /** Shows a field of some structs. */
  public View field(View structs, int field) {
    return pick(
        ((StructColumnVector) structs.base).fields[field],
        structs.inOrder ? null : structs.slots,
        structs.addsNulls ? structs.isNull : null,
        structs.size);
  }

  /** Shows another vector that has a slot for each slot of a view's base. */
  public View alongside(View model, ColumnVector parallel) {
    return pick(parallel, model.inOrder ? null : model.slots, model.nulls(), model.size);
  }

  private void pickNulls(
      ColumnVector source, int @Nullable [] positions, boolean @Nullable [] missing) {
    noNulls = source.noNulls && missing == null;
    if (source.noNulls) {
      isNull = missing == null ? Positions.none(size) : missing;
    } else if (positions == null && missing == null) {
      isNull = source.isNull;
    } else {
      ownNulls = Positions.grow(ownNulls, size);
      isNull = ownNulls;
      gatherNulls(
          source.isNull,
          positions == null ? Positions.inOrder(size) : positions,
          missing == null ? Positions.none(size) : missing,
          ownNulls,
          size);
    }
  }

  @SuppressWarnings("ShortCircuitBoolean") // A branch on NULL would be mispredicted.
  private static void gatherNulls(
      boolean[] source, int[] positions, boolean[] missing, boolean[] out, int count) {
    for (int i = 0; i < count; i++) {
      out[i] = source[positions[i]] | missing[i];
    }
  }

  private void pickSlots(
      int @Nullable [] through, int @Nullable [] positions, boolean @Nullable [] missing) {
    inOrder = through == null && positions == null;
    if (through == null) {
      slots = positions == null ? Positions.inOrder(size) : positions;
    } else if (positions == null && missing == null) {
      slots = through;
    } else {
      ownSlots = Positions.grow(ownSlots, size);
      slots = ownSlots;
      int[] wanted = positions == null ? Positions.inOrder(size) : positions;
      if (missing == null) {
        Positions.gather(through, wanted, ownSlots, size);
      } else {
        gatherPresent(through, wanted, missing, ownSlots, size);
      }
    }
  }

  private static void gatherPresent(
      int[] slots, int[] positions, boolean[] missing, int[] out, int count) {
    for (int i = 0; i < count; i++) {
      out[i] = slots[positions[i]] & (Positions.bit(missing[i]) - 1);
    }
  }

  /** Whether each position has the slot of its own number. */
  public boolean isInOrder() {
    return inOrder;
  }

  /** The flags of the NULL positions, or null if there are certainly none. */
  public boolean @Nullable [] nulls() {
    return noNulls ? null : isNull;
  }

  /** The value at each position, if the base holds longs. Do not write to it. */
  public long[] longs() {
    long[] values = ((LongColumnVector) base).vector;
    if (inOrder) {
      return values;
    }
    if (!gathered) {
      gathered = true;
      longs = Positions.grow(longs, size);
      gather(values, slots, longs, size);
    }
    return longs;
  }

  private static void gather(long[] values, int[] slots, long[] out, int count) {
    for (int i = 0; i < count; i++) {
      out[i] = values[slots[i]];
    }
  }

  /** The value at each position, if the base holds doubles. Do not write to it. */
  public double[] doubles() {
    double[] values = ((DoubleColumnVector) base).vector;
    if (inOrder) {
      return values;
    }
    if (!gathered) {
      gathered = true;
      doubles = Positions.grow(doubles, size);
      gather(values, slots, doubles, size);
    }
    return doubles;
  }

  private static void gather(double[] values, int[] slots, double[] out, int count) {
    for (int i = 0; i < count; i++) {
      out[i] = values[slots[i]];
    }
  }

  @Override
  public void stringifyValue(StringBuilder text, int position) {
    if (isNull[position]) {
      text.append("null");
    } else {
      base.stringifyValue(text, slots[position]);
    }
  }

  @Override
  public void flatten(boolean selectedInUse, int[] selected, int count) {
    throw readOnly();
  }

  @Override
  public void setElement(int position, int sourcePosition, ColumnVector source) {
    throw readOnly();
  }

  @Override
  public void copySelected(boolean selectedInUse, int[] selected, int count, ColumnVector to) {
    throw readOnly();
  }

  private static UnsupportedOperationException readOnly() {
    return new UnsupportedOperationException("A view is not for Hive's own vector code");
  }
}
