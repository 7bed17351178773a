package dev.inlay.internal.parquet.assemble;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.parquet.decode.DecodeException;
import dev.inlay.internal.parquet.decode.Scratch;
import dev.inlay.internal.schema.Binding;
import dev.inlay.internal.schema.Projection;
import dev.inlay.internal.schema.StoredType;
import dev.inlay.internal.vector.Dictionary;
import dev.inlay.internal.vector.DictionaryStrings;
import dev.inlay.internal.vector.Positions;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.time.DateTimeException;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.jspecify.annotations.Nullable;

/** A primitive vector. */
class ValueNode extends SlotNode {
  private static final Dictionary BLANK = Dictionary.ofStrings(new byte[0]);

  final ColumnCursor cursor;
  final VectorWriter writer;
  final Scratch scratch;
  private final Binding binding;

  /** Whether some value of this batch came from a page with no dictionary. */
  private boolean leftDictionary;

  ValueNode(
      Binding binding, Slots slots, BatchWeight weight, ColumnCursor cursor, Scratch scratch) {
    super(binding.name(), slots, weight);
    this.binding = binding;
    this.cursor = cursor;
    this.writer = new VectorWriter(binding.type(), weight);
    this.scratch = scratch;
  }

  @Override
  public void begin(ColumnVector target) {
    super.begin(target);
    writer.begin();
    leftDictionary = false;
  }

  @Override
  final void append(int from, int to) {
    int slotCount = cursor.definition().allAtMax() ? to - from : slots.count(from, to);
    try {
      fill(from, to, slotCount, cursor.countValues(from, to));
    } catch (ArithmeticException | DateTimeException e) {
      throw new DecodeException(misfit());
    }
    size += slotCount;
  }

  private String misfit() {
    StoredType stored = requireNonNull(binding.source()).column().type();
    DataType own = stored.naturalType();
    DataType declared = binding.type();
    boolean decimals = own.kind() == Kind.DECIMAL && declared.kind() == Kind.DECIMAL;
    if (decimals
        && declared.scale() >= own.scale()
        && declared.precision() - declared.scale() >= own.precision() - own.scale()) {
      return "the file breaks its own precision: one of its values has more digits than "
          + stored
          + " allows. Declare a wider decimal or string, or rewrite the file.";
    }
    if (!decimals && declared.kind() == own.kind()) {
      return "the file breaks its own type: one of its values is outside the range of "
          + stored
          + ". Declare a wider type, such as bigint for the stored number, or rewrite the file.";
    }
    return "one of its "
        + stored
        + " values does not fit the type "
        + declared
        + ". Declare a wider type.";
  }

  /**
   * Whether the levels say all that is used. Other vectors could not stand a slot with no value.
   */
  private boolean skipsValues() {
    return binding.used() == Projection.PRESENCE
        && (vector instanceof DictionaryStrings
            || vector instanceof LongColumnVector
            || vector instanceof DoubleColumnVector);
  }

  /** Gives each string that was skipped an empty value. */
  @Override
  public void finish(int expected) throws ColumnException {
    super.finish(expected);
    if (skipsValues() && vector instanceof DictionaryStrings) {
      DictionaryStrings strings = (DictionaryStrings) vector;
      strings.dictionary = BLANK;
      for (int slot = 0, slots = filledSlots(); slot < slots; slot++) {
        strings.ids[slot] = Positions.bit(!strings.isNull[slot]);
      }
    }
  }

  int filledSlots() {
    return size;
  }

  /** Fills the slots that start in the window's entries {@code [from, to)}. */
  void fill(int from, int to, int slotCount, int valueCount) {
    reserve(slotCount, writer.bytesPerSlot(vector));
    boolean hasNulls = valueCount < slotCount;
    if (hasNulls) {
      Placement.find(slots, from, to, valueCount, scratch);
      System.arraycopy(scratch.nulls, 0, vector.isNull, size, slotCount);
      vector.noNulls = false;
    }
    store(valueCount, valueCount, size, slotCount, hasNulls ? scratch.places : null);
  }

  /**
   * Passes the page's next values, and stores all of them or those that {@link Scratch#picks}
   * select.
   *
   * @param places each stored value's slot, counted from the first; or null if no slot is NULL
   */
  final void store(int passed, int count, int first, int slotCount, char @Nullable [] places) {
    DictionaryStrings strings =
        vector instanceof DictionaryStrings ? (DictionaryStrings) vector : null;
    if (strings != null && count < slotCount && !skipsValues()) {
      Arrays.fill(strings.ids, first, first + slotCount, 0);
    }
    PageValues page = cursor.values();
    if (count == 0 || skipsValues()) {
      page.skip(passed);
      return;
    }
    boolean lasting = page.isDictionaryEncoded();
    leftDictionary |= !lasting;
    if (strings != null && !leftDictionary) {
      if (places == null) {
        strings.dictionary = page.readIds(passed, count, strings.ids, first);
      } else {
        strings.dictionary = page.readIds(passed, count, scratch.ids, 0);
        VectorWriter.scatter(scratch.ids, count, strings.ids, first, places);
      }
      return;
    }
    if (strings != null) {
      strings.dropIds(first);
    }
    writer.write(
        count == passed ? page.read(count) : page.pick(passed, count),
        lasting,
        count,
        vector,
        first,
        places);
  }

  /** The bytes of this batch's strings, if two are equal only where they start at the same one. */
  final byte @Nullable [] distinctText() {
    return leftDictionary || !(vector instanceof BytesColumnVector)
        ? null
        : cursor.values().distinctText();
  }
}
