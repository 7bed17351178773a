package dev.inlay.row;

import dev.inlay.internal.type.Scalars;
import dev.inlay.internal.vector.Vectors;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Typed access, by position, to a row's fields or an array's elements.
 *
 * <p>A view reads straight from the reader's batch, so it is valid only until the next row. Strings
 * and the other objects that it returns are copies. Getters of Java primitives throw on NULL.
 */
public abstract class ValueView {
  ValueView() {}

  /** The number of fields or elements. */
  public abstract int size();

  /** The type of a field or element. */
  public abstract DataType typeOf(int index);

  abstract ColumnVector vector(int index);

  abstract int slot(int index);

  abstract String describe(int index);

  public final boolean isNull(int index) {
    return vector(index).isNull[slot(index)];
  }

  public final boolean getBoolean(int index) {
    return wholeNumber(index, typeOf(index).kind() == Kind.BOOLEAN, "boolean") != 0;
  }

  /** Reads TINYINT, SMALLINT or INT. */
  public final int getInt(int index) {
    Kind kind = typeOf(index).kind();
    return (int) wholeNumber(index, kind.isInteger() && kind != Kind.BIGINT, "int");
  }

  /** Reads any integer type. */
  public final long getLong(int index) {
    return wholeNumber(index, typeOf(index).kind().isInteger(), "long");
  }

  /** Reads FLOAT or DOUBLE. */
  public final double getDouble(int index) {
    require(index, typeOf(index).kind().isFloating(), "double");
    return ((DoubleColumnVector) vector(index)).vector[presentSlot(index)];
  }

  public final @Nullable BigDecimal getDecimal(int index) {
    return (BigDecimal) object(index, typeOf(index).kind() == Kind.DECIMAL, "decimal");
  }

  /** Reads STRING, VARCHAR or CHAR, the last without padding. */
  public final @Nullable String getString(int index) {
    return (String) object(index, typeOf(index).kind().isText(), "string");
  }

  public final byte @Nullable [] getBinary(int index) {
    return (byte[]) object(index, typeOf(index).kind() == Kind.BINARY, "binary");
  }

  public final @Nullable LocalDate getDate(int index) {
    return (LocalDate) object(index, typeOf(index).kind() == Kind.DATE, "date");
  }

  public final @Nullable LocalDateTime getTimestamp(int index) {
    return (LocalDateTime) object(index, typeOf(index).kind() == Kind.TIMESTAMP, "timestamp");
  }

  public final @Nullable InlayArray getArray(int index) {
    return (InlayArray) object(index, typeOf(index).kind() == Kind.ARRAY, "array");
  }

  public final @Nullable InlayMap getMap(int index) {
    return (InlayMap) object(index, typeOf(index).kind() == Kind.MAP, "map");
  }

  public final @Nullable InlayRow getStruct(int index) {
    return (InlayRow) object(index, typeOf(index).kind() == Kind.STRUCT, "struct");
  }

  /**
   * What the getter for the value's type returns; a Long for any integer, and a Float for FLOAT.
   */
  public final @Nullable Object get(int index) {
    ColumnVector vector = vector(index);
    DataType type = typeOf(index);
    int slot = slot(index);
    if (vector.isNull[slot]) {
      return null;
    }
    switch (type.kind()) {
      case ARRAY:
        ListColumnVector lists = (ListColumnVector) vector;
        return new InlayArray(type.child(0), lists.child, lists, slot);
      case MAP:
        MapColumnVector maps = (MapColumnVector) vector;
        return new InlayMap(
            new InlayArray(type.child(0), maps.keys, maps, slot),
            new InlayArray(type.child(1), maps.values, maps, slot));
      case STRUCT:
        InlayRow struct = new InlayRow();
        struct.moveTo(type, ((StructColumnVector) vector).fields, slot);
        return struct;
      default:
        return Vectors.scalar(vector, type, slot);
    }
  }

  final String text(int index) {
    Object value = get(index);
    return value == null ? "null" : Scalars.format(value);
  }

  private @Nullable Object object(int index, boolean hasType, String wanted) {
    require(index, hasType, wanted);
    return get(index);
  }

  private long wholeNumber(int index, boolean hasType, String wanted) {
    require(index, hasType, wanted);
    return ((LongColumnVector) vector(index)).vector[presentSlot(index)];
  }

  private int presentSlot(int index) {
    int slot = slot(index);
    if (vector(index).isNull[slot]) {
      throw new IllegalStateException(describe(index) + " is NULL. Call isNull first.");
    }
    return slot;
  }

  private void require(int index, boolean hasType, String wanted) {
    if (!hasType) {
      throw new IllegalArgumentException(
          describe(index) + " is " + typeOf(index) + ", and cannot be read as " + wanted + ".");
    }
  }
}
