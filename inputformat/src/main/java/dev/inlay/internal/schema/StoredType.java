package dev.inlay.internal.schema;

import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.Locale;
import java.util.UUID;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/** How a leaf column stores its values, and what they mean. */
public final class StoredType {
  /** What an annotation says of the physical value. */
  public enum Meaning {
    /** No annotation, or one that is unknown or does not suit the physical type. */
    PHYSICAL,
    SIGNED,
    UNSIGNED,
    DECIMAL,
    FLOAT16,
    TEXT,
    UUID,
    DATE,
    TIME,
    TIMESTAMP,
    ALWAYS_NULL
  }

  private static final long MILLIS = 1_000;
  private static final long MICROS = 1_000_000;
  private static final long NANOS = 1_000_000_000;
  private static final int UINT64_DIGITS = 20;

  private final Type physical;
  private final int length;
  private Meaning meaning = Meaning.PHYSICAL;
  private int bits;
  private int precision;
  private int scale;
  private long unitsPerSecond;
  private boolean instant;
  private final boolean annotated;

  StoredType(SchemaElement element) {
    physical = element.type;
    length = physical == Type.INT96 ? 12 : element.type_length;
    bits = physical == Type.INT32 ? 32 : 64;
    LogicalType logical = element.logicalType;
    boolean hasLogical = logical != null && logical.isSet();
    annotated = logical != null || element.converted_type != null;
    // parquet-java marks an INTERVAL, which has no logical type, as the all-null one.
    if (element.converted_type != null && (!hasLogical || logical.isSetUNKNOWN())) {
      annotate(element);
    } else if (hasLogical) {
      annotate(logical);
    }
    if (!suitsPhysicalType()) {
      meaning = Meaning.PHYSICAL;
    }
  }

  private void annotate(LogicalType logical) {
    if (logical.isSetSTRING() || logical.isSetENUM() || logical.isSetJSON()) {
      meaning = Meaning.TEXT;
    } else if (logical.isSetINTEGER()) {
      integer(logical.getINTEGER().isSigned, logical.getINTEGER().bitWidth);
    } else if (logical.isSetDECIMAL()) {
      decimal(logical.getDECIMAL().precision, logical.getDECIMAL().scale);
    } else if (logical.isSetTIME()) {
      time(Meaning.TIME, perSecond(logical.getTIME().unit), false);
    } else if (logical.isSetTIMESTAMP()) {
      time(
          Meaning.TIMESTAMP,
          perSecond(logical.getTIMESTAMP().unit),
          logical.getTIMESTAMP().isAdjustedToUTC);
    } else if (logical.isSetDATE()) {
      meaning = Meaning.DATE;
    } else if (logical.isSetUUID()) {
      meaning = Meaning.UUID;
    } else if (logical.isSetFLOAT16()) {
      meaning = Meaning.FLOAT16;
    } else if (logical.isSetUNKNOWN()) {
      meaning = Meaning.ALWAYS_NULL;
    }
  }

  private void annotate(SchemaElement element) {
    String name = element.converted_type.name();
    if (name.startsWith("INT_") || name.startsWith("UINT_")) {
      integer(name.startsWith("INT_"), Integer.parseInt(name.substring(name.indexOf('_') + 1)));
    } else if (name.startsWith("TIME")) {
      boolean timestamp = name.startsWith("TIMESTAMP");
      time(
          timestamp ? Meaning.TIMESTAMP : Meaning.TIME,
          name.endsWith("MILLIS") ? MILLIS : MICROS,
          timestamp);
    } else if (name.equals("UTF8") || name.equals("ENUM") || name.equals("JSON")) {
      meaning = Meaning.TEXT;
    } else if (name.equals("DECIMAL")) {
      decimal(element.precision, element.scale);
    } else if (name.equals("DATE")) {
      meaning = Meaning.DATE;
    }
  }

  private void integer(boolean signed, int width) {
    meaning = signed ? Meaning.SIGNED : Meaning.UNSIGNED;
    bits = physical == Type.INT32 && (width == 8 || width == 16) ? width : bits;
  }

  private void decimal(int digits, int fractionDigits) {
    meaning = Meaning.DECIMAL;
    precision = digits;
    scale = fractionDigits;
  }

  private void time(Meaning kind, long perSecond, boolean adjustedToUtc) {
    meaning = kind;
    unitsPerSecond = perSecond;
    instant = adjustedToUtc;
  }

  private static long perSecond(org.apache.parquet.format.TimeUnit unit) {
    return unit.isSetMILLIS()
        ? MILLIS
        : unit.isSetMICROS() ? MICROS : unit.isSetNANOS() ? NANOS : 0;
  }

  private boolean suitsPhysicalType() {
    boolean fixed = physical == Type.FIXED_LEN_BYTE_ARRAY;
    switch (meaning) {
      case SIGNED:
      case UNSIGNED:
        return isInteger();
      case DECIMAL:
        return isInteger() || isBinary();
      case FLOAT16:
        return fixed && length == 2;
      case UUID:
        return fixed && length == 16;
      case TEXT:
        return isBinary();
      case DATE:
        return physical == Type.INT32;
      case TIME:
        return isInteger() && unitsPerSecond > 0;
      case TIMESTAMP:
        return physical == Type.INT64 && unitsPerSecond > 0;
      default:
        return true;
    }
  }

  public Type physical() {
    return physical;
  }

  /** The bytes in each value of a fixed-length type. */
  public int length() {
    return length;
  }

  public Meaning meaning() {
    return meaning;
  }

  /** Whether there is any annotation. One that Inlay does not know may change the sort order. */
  public boolean isAnnotated() {
    return annotated;
  }

  public int precision() {
    return precision;
  }

  public int scale() {
    return scale;
  }

  public long unitsPerSecond() {
    return unitsPerSecond;
  }

  /** Whether a timestamp is an instant, as opposed to a wall-clock time. */
  public boolean isInstant() {
    return instant;
  }

  public boolean isInteger() {
    return physical == Type.INT32 || physical == Type.INT64;
  }

  public boolean isBinary() {
    return physical == Type.BYTE_ARRAY || physical == Type.FIXED_LEN_BYTE_ARRAY;
  }

  /** The narrowest Hive type that holds every value. */
  public DataType naturalType() {
    switch (meaning) {
      case SIGNED:
        return integerOf(bits);
      case UNSIGNED:
        return bits == 64 ? DataType.decimal(UINT64_DIGITS, 0) : integerOf(2 * bits);
      case DECIMAL:
        return precision <= DataType.MAX_PRECISION
            ? DataType.decimal(precision, scale)
            : DataType.of(Kind.STRING);
      case FLOAT16:
        return DataType.of(Kind.FLOAT);
      case TEXT:
      case UUID:
      case TIME:
        return DataType.of(Kind.STRING);
      case DATE:
        return DataType.of(Kind.DATE);
      case TIMESTAMP:
        return DataType.of(Kind.TIMESTAMP);
      case ALWAYS_NULL:
        return DataType.of(Kind.VOID);
      default:
        return isInteger() ? integerOf(bits) : DataType.of(physicalKind());
    }
  }

  private Kind physicalKind() {
    switch (physical) {
      case BOOLEAN:
        return Kind.BOOLEAN;
      case FLOAT:
        return Kind.FLOAT;
      case DOUBLE:
        return Kind.DOUBLE;
      case INT96:
        return Kind.TIMESTAMP;
      default:
        return Kind.BINARY;
    }
  }

  private static DataType integerOf(int bits) {
    return DataType.of(
        bits == 8
            ? Kind.TINYINT
            : bits == 16 ? Kind.SMALLINT : bits == 32 ? Kind.INT : Kind.BIGINT);
  }

  @Override
  public String toString() {
    if (meaning == Meaning.DECIMAL) {
      return "decimal(" + precision + "," + scale + ")";
    }
    return meaning == Meaning.TIME || meaning == Meaning.UUID
        ? meaning.name().toLowerCase(Locale.ROOT)
        : naturalType().toString();
  }
}
