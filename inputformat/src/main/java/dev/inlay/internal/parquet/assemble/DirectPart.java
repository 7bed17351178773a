package dev.inlay.internal.parquet.assemble;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.parquet.variant.KeyDictionary;
import dev.inlay.internal.parquet.variant.Variant;
import dev.inlay.internal.schema.Binding;
import dev.inlay.internal.schema.VariantPart;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * A part of a VARIANT whose typed column is decoded straight into its vector. The encoded values
 * beside that are read only where they may hold something.
 */
final class DirectPart implements DeclaredPart {
  private final Node typed;
  private final @Nullable EncodedColumn encoded;
  private final VariantWriter writer;

  /** The shredded children that are used, by their places in the type. */
  private final Map<Integer, DeclaredPart> children;

  private final Set<String> shreddedNames;

  /** Whether a field is used that is not shredded. */
  private final boolean needsResidual;

  private ColumnVector vector = new LongColumnVector(0);
  private int slots;

  DirectPart(
      Binding binding,
      Node typed,
      @Nullable EncodedColumn encoded,
      Map<Integer, DeclaredPart> children,
      VariantWriter writer) {
    this.typed = typed;
    this.encoded = encoded;
    this.children = children;
    this.writer = writer;
    shreddedNames = requireNonNull(binding.part()).shreddedNames;
    needsResidual = needsResidual(binding);
  }

  static boolean needsResidual(Binding binding) {
    return binding.children().stream()
        .map(Binding::part)
        .anyMatch(part -> part != null && part.mode == VariantPart.Mode.RESIDUAL);
  }

  @Override
  public void begin(ColumnVector target) {
    vector = target;
    typed.begin(target);
    if (encoded != null) {
      encoded.begin();
      writer.begin();
    }
  }

  @Override
  public void finish(int count) throws ColumnException {
    slots = count;
    typed.finish(count);
    if (encoded != null) {
      encoded.finish(count);
    }
  }

  @Override
  public void fillIn(@Nullable ColumnVector outer, IntFunction<KeyDictionary> dictionaries)
      throws ColumnException {
    for (DeclaredPart child : children.values()) {
      if (vector instanceof ListColumnVector) {
        child.fillIn(null, element -> dictionaries.apply(listOf(element)));
      } else {
        child.fillIn(vector, dictionaries);
      }
    }
    if (encoded == null) {
      return;
    }
    if (needsResidual || (vector instanceof StructColumnVector && mayHaveRespelt(dictionaries))) {
      addResidualFields(encoded, dictionaries);
    }
    if (hasGaps(vector, outer) && hasValues(encoded.values())) {
      for (int slot = 0; slot < slots; slot++) {
        if (vector.isNull[slot]) {
          writer.write(variantAt(encoded, slot, dictionaries), vector, slot, slots);
        }
      }
    }
  }

  /** Whether a vector is NULL somewhere that the one around it is not. */
  private boolean hasGaps(ColumnVector inner, @Nullable ColumnVector outer) {
    if (inner.noNulls || outer == null || outer.noNulls) {
      return !inner.noNulls;
    }
    boolean found = false;
    for (int slot = 0; slot < slots; slot++) {
      found |= inner.isNull[slot] && !outer.isNull[slot];
    }
    return found;
  }

  private boolean hasValues(ColumnVector values) {
    boolean allNull = true;
    for (int slot = 0; slot < slots; slot++) {
      allNull &= values.isNull[slot];
    }
    return !allNull;
  }

  /**
   * A table's names ignore case, so a missing field may be in the residual under another spelling.
   */
  private boolean mayHaveRespelt(IntFunction<KeyDictionary> dictionaries) {
    for (int child : children.keySet()) {
      ColumnVector field = ((StructColumnVector) vector).fields[child];
      for (int slot = 0; !field.noNulls && slot < slots; slot++) {
        if (field.isNull[slot]
            && !vector.isNull[slot]
            && dictionaries.apply(slot).respells(shreddedNames)) {
          return true;
        }
      }
    }
    return false;
  }

  private void addResidualFields(EncodedColumn residuals, IntFunction<KeyDictionary> dictionaries)
      throws ColumnException {
    for (int slot = 0; slot < slots; slot++) {
      Variant residual = vector.isNull[slot] ? null : variantAt(residuals, slot, dictionaries);
      if (residual != null) {
        StoredPart.requireObject(residual);
        writer.writeFields(residual, shreddedNames, (StructColumnVector) vector, slot, slots);
      }
    }
  }

  private static @Nullable Variant variantAt(
      EncodedColumn column, int slot, IntFunction<KeyDictionary> dictionaries) {
    return column.variantAt(slot, () -> dictionaries.apply(slot));
  }

  /** The last list that starts at or before an element. */
  private int listOf(int element) {
    long[] offsets = ((ListColumnVector) vector).offsets;
    int low = 0;
    for (int high = slots - 1; low < high; ) {
      int middle = (low + high + 1) >>> 1;
      if (offsets[middle] <= element) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }
}
