package dev.inlay.internal.parquet.trust;

import dev.inlay.internal.schema.StoredType;
import org.apache.parquet.format.Type;

/** The kinds of column that writers compare by separate code, and so get wrong separately. */
enum ColumnKind {
  /** Booleans, and whatever is stored as a signed integer: dates, times and narrow decimals too. */
  SIGNED,
  UNSIGNED,
  FLOATING,

  /** Text and binary. */
  BYTES,
  FIXED_DECIMAL,
  VARIABLE_DECIMAL;

  static ColumnKind of(StoredType type) {
    switch (type.meaning()) {
      case UNSIGNED:
        return UNSIGNED;
      case FLOAT16:
        return FLOATING;
      case DECIMAL:
        return type.isInteger()
            ? SIGNED
            : type.physical() == Type.BYTE_ARRAY ? VARIABLE_DECIMAL : FIXED_DECIMAL;
      default:
        return type.isInteger() || type.physical() == Type.BOOLEAN
            ? SIGNED
            : type.physical() == Type.FLOAT || type.physical() == Type.DOUBLE ? FLOATING : BYTES;
    }
  }
}
