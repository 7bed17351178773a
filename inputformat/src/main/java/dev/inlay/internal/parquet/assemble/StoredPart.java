package dev.inlay.internal.parquet.assemble;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.parquet.decode.DecodeException;
import dev.inlay.internal.parquet.decode.Memory;
import dev.inlay.internal.parquet.decode.Values;
import dev.inlay.internal.parquet.variant.EncodedVariant;
import dev.inlay.internal.parquet.variant.Key;
import dev.inlay.internal.parquet.variant.KeyDictionary;
import dev.inlay.internal.parquet.variant.Variant;
import dev.inlay.internal.schema.Binding;
import dev.inlay.internal.schema.FileField;
import dev.inlay.internal.schema.FileField.Shape;
import dev.inlay.internal.schema.StoredType;
import dev.inlay.internal.schema.StoredType.Meaning;
import dev.inlay.internal.schema.VariantTypes;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.jspecify.annotations.Nullable;

/** The columns of one position in a VARIANT as they are stored, which it shows as values. */
final class StoredPart implements Node {
  static final Variant NULL =
      new EncodedVariant(new byte[1], 0, 1, () -> new KeyDictionary(new byte[0]));

  private final Node typed;
  private final @Nullable StoredType scalarType;
  private final @Nullable EncodedColumn encoded;

  /** The elements, or the shredded fields that are used, with the names of those. */
  private final List<StoredPart> children;

  private final Key[] keys;
  private final Set<String> shreddedNames;

  /** Whether the encoded values matter even beside a typed one. */
  private final boolean needsEncoded;

  private ColumnVector vector = new LongColumnVector(0);

  StoredPart(
      Binding binding, Node typed, @Nullable EncodedColumn encoded, List<StoredPart> children) {
    this.typed = typed;
    this.encoded = encoded;
    this.children = children;
    FileField source = binding.source();
    scalarType = source == null || binding.type().kind().isNested() ? null : source.column().type();
    keys =
        binding.children().stream()
            .map(child -> new Key(requireNonNull(child.part()).group.name()))
            .toArray(Key[]::new);
    shreddedNames = requireNonNull(binding.part()).shreddedNames;
    needsEncoded = needsEncoded(binding);
  }

  static boolean needsEncoded(Binding binding) {
    Set<String> used = binding.used().memberNames();
    return used == null || !requireNonNull(binding.part()).shreddedNames.containsAll(used);
  }

  @Override
  public void begin(ColumnVector target) {
    vector = target;
    typed.begin(target);
    if (encoded != null) {
      encoded.begin();
    }
  }

  @Override
  public void finish(int slots) throws ColumnException {
    typed.finish(slots);
    if (encoded != null) {
      encoded.finish(slots);
    }
  }

  /** Null if the value is missing. */
  @Nullable Variant variantAt(int slot, Supplier<KeyDictionary> dictionary) {
    boolean isTyped = !vector.isNull[slot];
    Variant rest =
        encoded == null || (isTyped && !needsEncoded) ? null : encoded.variantAt(slot, dictionary);
    if (!isTyped) {
      return rest;
    }
    if (rest != null && !(vector instanceof StructColumnVector)) {
      throw conflict();
    }
    if (rest != null) {
      requireObject(rest);
    }
    return new Shredded(slot, rest, dictionary);
  }

  /** Only an object can be partly shredded. */
  static void requireObject(Variant residual) {
    if (residual.shape() != Variant.Shape.OBJECT) {
      throw conflict();
    }
  }

  private static DecodeException conflict() {
    return DecodeException.corrupt("a VARIANT has both a value and a typed_value");
  }

  /** An object's members are its shredded fields, and then those of its residual. */
  private final class Shredded implements Variant {
    private final int slot;
    private final @Nullable Variant residual;
    private final Supplier<KeyDictionary> dictionary;

    Shredded(int slot, @Nullable Variant residual, Supplier<KeyDictionary> dictionary) {
      this.slot = slot;
      this.residual = residual;
      this.dictionary = dictionary;
    }

    @Override
    public Shape shape() {
      if (scalarType != null) {
        return Shape.SCALAR;
      }
      return vector instanceof ListColumnVector ? Shape.ARRAY : Shape.OBJECT;
    }

    @Override
    public int size() {
      return vector instanceof ListColumnVector
          ? (int) ((ListColumnVector) vector).lengths[slot]
          : keys.length + (residual == null ? 0 : residual.size());
    }

    @Override
    public Key key(int index) {
      return index < keys.length ? keys[index] : requireNonNull(residual).key(index - keys.length);
    }

    @Override
    public @Nullable Variant child(int index) {
      if (vector instanceof ListColumnVector) {
        int element = (int) ((ListColumnVector) vector).offsets[slot] + index;
        return children.get(0).variantAt(element, dictionary);
      }
      if (index < keys.length) {
        return children.get(index).variantAt(slot, dictionary);
      }
      // A shredded field has the last word, even where it is missing.
      return shreddedNames.contains(key(index).text)
          ? null
          : requireNonNull(residual).child(index - keys.length);
    }

    @Override
    public StoredType load(Values into) {
      StoredType type = requireNonNull(scalarType);
      if (vector instanceof DecimalColumnVector) {
        byte[] unscaled =
            ((DecimalColumnVector) vector)
                .vector[slot]
                .getHiveDecimal()
                .bigIntegerBytesScaled(type.scale());
        into.bytes = Arrays.copyOf(unscaled, unscaled.length + Memory.PADDING);
        into.words[0] = Values.slice(0, unscaled.length);
      } else if (vector instanceof BytesColumnVector) {
        BytesColumnVector bytes = (BytesColumnVector) vector;
        into.bytes = bytes.vector[slot];
        into.words[0] = Values.slice(bytes.start[slot], bytes.length[slot]);
      } else if (vector instanceof DoubleColumnVector) {
        into.words[0] = Double.doubleToRawLongBits(((DoubleColumnVector) vector).vector[slot]);
      } else {
        into.words[0] = ((LongColumnVector) vector).vector[slot];
      }
      if (type.meaning() == Meaning.DECIMAL) {
        return VariantTypes.decimal(type.scale(), vector instanceof LongColumnVector);
      }
      boolean isNumber = type.meaning() == Meaning.SIGNED || type.meaning() == Meaning.PHYSICAL;
      return isNumber && type.isInteger() ? VariantTypes.INTEGER : type;
    }
  }
}
