package dev.inlay.internal.schema;

import dev.inlay.type.DataType;
import java.util.stream.IntStream;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.NanoSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.UUIDType;
import org.jspecify.annotations.Nullable;

/** A variant's primitive types, as the Parquet types whose conversions they share. */
public final class VariantTypes {
  public static final StoredType BOOLEAN = of(Type.BOOLEAN, null);
  public static final StoredType INTEGER = of(Type.INT64, null);
  public static final StoredType FLOAT = of(Type.FLOAT, null);
  public static final StoredType DOUBLE = of(Type.DOUBLE, null);
  public static final StoredType BINARY = of(Type.BYTE_ARRAY, null);
  public static final StoredType STRING = of(Type.BYTE_ARRAY, LogicalType.STRING(new StringType()));
  public static final StoredType UUID =
      of(Type.FIXED_LEN_BYTE_ARRAY, LogicalType.UUID(new UUIDType()));
  public static final StoredType DATE = of(Type.INT32, LogicalType.DATE(new DateType()));
  public static final StoredType TIME =
      of(Type.INT64, LogicalType.TIME(new TimeType(false, TimeUnit.MICROS(new MicroSeconds()))));
  public static final StoredType INSTANT_MICROS = timestamp(true, false);
  public static final StoredType LOCAL_MICROS = timestamp(false, false);
  public static final StoredType INSTANT_NANOS = timestamp(true, true);
  public static final StoredType LOCAL_NANOS = timestamp(false, true);

  private static final StoredType[] DECIMALS_IN_WORDS = decimals(Type.INT64);
  private static final StoredType[] DECIMALS_IN_BYTES = decimals(Type.BYTE_ARRAY);

  private VariantTypes() {}

  /** A decimal of up to 38 places, whose unscaled value is a word or else big-endian bytes. */
  public static StoredType decimal(int scale, boolean inWord) {
    return (inWord ? DECIMALS_IN_WORDS : DECIMALS_IN_BYTES)[scale];
  }

  private static StoredType[] decimals(Type physical) {
    return IntStream.rangeClosed(0, DataType.MAX_PRECISION)
        .mapToObj(scale -> new DecimalType(scale, DataType.MAX_PRECISION))
        .map(decimal -> of(physical, LogicalType.DECIMAL(decimal)))
        .toArray(StoredType[]::new);
  }

  private static StoredType timestamp(boolean instant, boolean nanos) {
    TimeUnit unit = nanos ? TimeUnit.NANOS(new NanoSeconds()) : TimeUnit.MICROS(new MicroSeconds());
    return of(Type.INT64, LogicalType.TIMESTAMP(new TimestampType(instant, unit)));
  }

  private static StoredType of(Type physical, @Nullable LogicalType logical) {
    return new StoredType(
        new SchemaElement("").setType(physical).setType_length(16).setLogicalType(logical));
  }
}
