package dev.inlay.internal.parquet.assemble;

import dev.inlay.internal.parquet.variant.KeyDictionary;
import dev.inlay.internal.parquet.variant.Variant;
import dev.inlay.internal.vector.Vectors;
import dev.inlay.type.DataType;
import java.util.function.IntFunction;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.jspecify.annotations.Nullable;

/** A part of a VARIANT whose values are put together from their columns one by one. */
final class RebuiltPart implements DeclaredPart {
  private final StoredPart stored;
  private final ColumnVector storedVector;
  private final VariantWriter writer;
  private ColumnVector vector = new LongColumnVector(0);
  private int slots;

  RebuiltPart(StoredPart stored, DataType storedType, VariantWriter writer) {
    this.stored = stored;
    this.writer = writer;
    storedVector = Vectors.create(storedType, 1);
  }

  @Override
  public void begin(ColumnVector target) {
    vector = target;
    storedVector.reset();
    stored.begin(storedVector);
    writer.begin();
  }

  @Override
  public void finish(int count) throws ColumnException {
    slots = count;
    stored.finish(count);
    Vectors.fillWithNulls(vector, count);
  }

  @Override
  public void fillIn(@Nullable ColumnVector outer, IntFunction<KeyDictionary> dictionaries)
      throws ColumnException {
    boolean hasNull = false;
    for (int slot = 0; slot < slots; slot++) {
      if (outer == null || !outer.isNull[slot]) {
        int at = slot;
        Variant value = stored.variantAt(slot, () -> dictionaries.apply(at));
        writer.write(value == null ? StoredPart.NULL : value, vector, slot, slots);
      }
      hasNull |= vector.isNull[slot];
    }
    vector.noNulls = !hasNull;
  }
}
