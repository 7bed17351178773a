package dev.inlay.internal.parquet.variant;

import dev.inlay.internal.parquet.decode.DecodeException;
import dev.inlay.internal.parquet.decode.Memory;
import dev.inlay.internal.parquet.decode.Values;
import dev.inlay.internal.schema.FileField.Shape;
import dev.inlay.internal.schema.StoredType;
import dev.inlay.internal.schema.VariantTypes;
import dev.inlay.type.DataType;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A value in the VARIANT binary encoding. Each part is checked against its bounds when it is read.
 */
public final class EncodedVariant implements Variant {
  // The low two bits of a value's first byte.
  private static final int PRIMITIVE = 0;
  private static final int SHORT_STRING = 1;
  private static final int OBJECT = 2;

  private final byte[] bytes;
  private final int start;
  private final int end;
  private final int header;
  private final Supplier<KeyDictionary> dictionary;

  // An array or an object has a count, an object's key ids, offsets, and then its values.
  private int size;
  private int idWidth;
  private int offsetWidth;
  private int ids;
  private int offsets;
  private int values;
  private @Nullable KeyDictionary keys;

  /** The value that starts at {@code start}, and may reach to {@code end} of some padded bytes. */
  public EncodedVariant(byte[] bytes, int start, int end, Supplier<KeyDictionary> dictionary) {
    this.bytes = bytes;
    this.start = start;
    this.end = end;
    this.dictionary = dictionary;
    header = unsigned(bytes, start, 1, end);
    if ((header & 3) >= OBJECT) {
      readLayout((header & 3) == OBJECT);
    }
  }

  private void readLayout(boolean isObject) {
    int countWidth = (header >>> (isObject ? 6 : 4) & 1) == 0 ? 1 : 4;
    offsetWidth = (header >>> 2 & 3) + 1;
    idWidth = isObject ? (header >>> 4 & 3) + 1 : 0;
    size = unsigned(bytes, start + 1, countWidth, end);
    ids = start + 1 + countWidth;
    if ((long) size * (idWidth + offsetWidth) + offsetWidth > end - ids) {
      throw broken();
    }
    offsets = ids + size * idWidth;
    values = offsets + (size + 1) * offsetWidth;
  }

  static DecodeException broken() {
    return DecodeException.corrupt("a VARIANT is malformed");
  }

  /** A little-endian number of one to four bytes. */
  static int unsigned(byte[] bytes, int at, int width, int end) {
    if (width > end - at) {
      throw broken();
    }
    int number = bytes[at] & 0xff;
    for (int i = 1; i < width; i++) {
      number |= (bytes[at + i] & 0xff) << 8 * i;
    }
    if (number < 0) {
      throw broken();
    }
    return number;
  }

  @Override
  public Shape shape() {
    if ((header & 3) >= OBJECT) {
      return (header & 3) == OBJECT ? Shape.OBJECT : Shape.ARRAY;
    }
    return header == PRIMITIVE ? Shape.NULL : Shape.SCALAR;
  }

  @Override
  public int size() {
    return size;
  }

  /** An object's values lie in any order, so only an array's offsets say where each ends. */
  @Override
  public Variant child(int index) {
    int from = unsigned(bytes, offsets + index * offsetWidth, offsetWidth, values);
    int to =
        unsigned(
            bytes, offsets + (idWidth > 0 ? size : index + 1) * offsetWidth, offsetWidth, values);
    if (from > to || to > end - values) {
      throw broken();
    }
    return new EncodedVariant(bytes, values + from, values + to, dictionary);
  }

  @Override
  public Key key(int index) {
    if (keys == null) {
      keys = dictionary.get();
    }
    return keys.get(unsigned(bytes, ids + index * idWidth, idWidth, offsets));
  }

  /** The cases are the specification's ids of the primitive types. */
  @Override
  public StoredType load(Values into) {
    int id = header >>> 2;
    if ((header & 3) == SHORT_STRING) {
      return slice(into, start + 1, id, VariantTypes.STRING);
    }
    switch (id) {
      case 1:
      case 2:
        return word(into, 2 - id, VariantTypes.BOOLEAN);
      case 3:
      case 4:
      case 5:
      case 6:
        return word(into, signed(1, 1 << (id - 3)), VariantTypes.INTEGER);
      case 7:
        return word(into, signed(1, 8), VariantTypes.DOUBLE);
      case 8:
      case 9:
        return word(into, signed(2, id == 8 ? 4 : 8), VariantTypes.decimal(scale(), true));
      case 10:
        return wideDecimal(into);
      case 11:
        return word(into, signed(1, 4), VariantTypes.DATE);
      case 12:
        return word(into, signed(1, 8), VariantTypes.INSTANT_MICROS);
      case 13:
        return word(into, signed(1, 8), VariantTypes.LOCAL_MICROS);
      case 14:
        float single = Float.intBitsToFloat((int) signed(1, 4));
        return word(into, Double.doubleToRawLongBits(single), VariantTypes.FLOAT);
      case 15:
      case 16:
        int length = unsigned(bytes, start + 1, 4, end);
        return slice(into, start + 5, length, id == 15 ? VariantTypes.BINARY : VariantTypes.STRING);
      case 17:
        return word(into, signed(1, 8), VariantTypes.TIME);
      case 18:
        return word(into, signed(1, 8), VariantTypes.INSTANT_NANOS);
      case 19:
        return word(into, signed(1, 8), VariantTypes.LOCAL_NANOS);
      case 20:
        return slice(into, start + 1, 16, VariantTypes.UUID);
      default:
        throw new DecodeException(
            "a VARIANT has the primitive type number "
                + id
                + ", which is newer than Inlay or corrupt. Rewrite the file.");
    }
  }

  private long signed(int offset, int width) {
    if (offset + width > end - start) {
      throw broken();
    }
    int unused = Long.SIZE - 8 * width;
    return Memory.getLong(bytes, start + offset) << unused >> unused;
  }

  private int scale() {
    int scale = unsigned(bytes, start + 1, 1, end);
    if (scale > DataType.MAX_PRECISION) {
      throw broken();
    }
    return scale;
  }

  private StoredType wideDecimal(Values into) {
    into.bytes = new byte[16 + Memory.PADDING];
    Memory.putLong(into.bytes, 0, Long.reverseBytes(signed(10, 8)));
    Memory.putLong(into.bytes, 8, Long.reverseBytes(signed(2, 8)));
    return word(into, Values.slice(0, 16), VariantTypes.decimal(scale(), false));
  }

  private static StoredType word(Values into, long word, StoredType type) {
    into.words[0] = word;
    return type;
  }

  private StoredType slice(Values into, int from, int length, StoredType type) {
    if (length > end - from) {
      throw broken();
    }
    into.bytes = bytes;
    return word(into, Values.slice(from, length), type);
  }
}
