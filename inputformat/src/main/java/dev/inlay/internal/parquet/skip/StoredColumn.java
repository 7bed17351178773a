package dev.inlay.internal.parquet.skip;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.inlay.internal.filter.FieldTest;
import dev.inlay.internal.parquet.assemble.VectorWriter;
import dev.inlay.internal.parquet.convert.Conversion;
import dev.inlay.internal.parquet.convert.Conversions;
import dev.inlay.internal.parquet.decode.DecodeException;
import dev.inlay.internal.parquet.decode.Input;
import dev.inlay.internal.parquet.decode.Levels;
import dev.inlay.internal.parquet.decode.ValueDecoders;
import dev.inlay.internal.parquet.decode.Values;
import dev.inlay.internal.parquet.trust.Claim;
import dev.inlay.internal.parquet.trust.Trust;
import dev.inlay.internal.schema.Binding;
import dev.inlay.internal.schema.LeafColumn;
import dev.inlay.internal.schema.StoredType;
import dev.inlay.internal.schema.StoredType.Meaning;
import dev.inlay.internal.time.TimeRules;
import dev.inlay.internal.vector.Vectors;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Reads a leaf's bounds and dictionary exactly as its rows are read, and tests them. */
final class StoredColumn {
  /** A day and a little more is the largest jump that any zone has made. */
  private static final Duration ZONE_JUMP = Duration.ofDays(2);

  final LeafColumn leaf;

  /** The kinds of metadata that are believed of this column in this file. */
  final Set<Claim> believed = EnumSet.allOf(Claim.class);

  private final StoredType stored;
  private final DataType type;
  private final TimeRules time;
  private final Conversion conversion;
  private final VectorWriter writer;
  private final boolean keepsOrder;
  private final ColumnVector vector;
  private final Values values = new Values();

  /** Takes a binding that is read, and so has a conversion. */
  StoredColumn(Binding binding, TimeRules time, Trust trust) {
    leaf = requireNonNull(binding.source()).column();
    believed.removeIf(claim -> !trust.believes(claim, leaf));
    stored = leaf.type();
    type = binding.type();
    this.time = time;
    conversion = requireNonNull(Conversions.between(stored, type, time));
    writer = VectorWriter.standalone(type);
    vector = Vectors.create(type, 1);
    keepsOrder = keepsOrder(stored, type);
  }

  /** Whether converted values sort like the stored ones. */
  private static boolean keepsOrder(StoredType stored, DataType type) {
    Kind natural = stored.naturalType().kind();
    Kind kind = type.kind();
    if (kind == Kind.STRING || kind == Kind.BINARY) {
      return stored.isBinary()
          && (stored.meaning() == Meaning.TEXT
              || (stored.meaning() == Meaning.PHYSICAL
                  && stored.physical() == Type.BYTE_ARRAY
                  && !stored.isAnnotated()));
    }
    boolean known = stored.meaning() != Meaning.PHYSICAL || !stored.isAnnotated();
    return known
        && stored.physical() != Type.INT96
        && (kind.isNumber() ? natural.isNumber() : kind == natural);
  }

  boolean isFloating() {
    return stored.naturalType().kind().isFloating();
  }

  /** Whether a NaN, if the column can hold one, would pass or fail to convert. */
  boolean passesNan(FieldTest test) {
    return isFloating() && (!type.kind().isFloating() || test.passes(Double.NaN));
  }

  /** Stored bounds in the table's type, or null if they do not bound its values. */
  @Nullable Bounds bounds(byte[] storedMin, byte[] storedMax) {
    Object min = keepsOrder ? bound(storedMin) : null;
    Object max = min == null ? null : bound(storedMax);
    return min == null || max == null ? null : new Bounds(min, max);
  }

  /** False only if no value within the bounds passes. */
  boolean mayPassWithin(FieldTest test, Bounds bounds) {
    Object min = bounds.min;
    Object max = bounds.max;
    if (stored.isInstant()
        && type.kind() == Kind.TIMESTAMP
        && mayJump((LocalDateTime) min, (LocalDateTime) max)) {
      return test.mayPassBetween(
          ((LocalDateTime) min).minus(ZONE_JUMP), ((LocalDateTime) max).plus(ZONE_JUMP));
    }
    return test.mayPassBetween(min, max);
  }

  boolean passesBound(FieldTest test, byte @Nullable [] storedBound) {
    Object value = keepsOrder && storedBound != null ? bound(storedBound) : null;
    return value != null && test.passes(value);
  }

  /** Where clocks are put back, a later instant can show an earlier time. */
  private static boolean mayJump(LocalDateTime min, LocalDateTime max) {
    ZoneOffsetTransition next =
        ZoneId.systemDefault()
            .getRules()
            .nextTransition(min.minus(ZONE_JUMP).toInstant(ZoneOffset.UTC));
    return min.getYear() <= 1900
        || (next != null
            && next.getInstant().isBefore(max.plus(ZONE_JUMP).toInstant(ZoneOffset.UTC)));
  }

  /**
   * A bound in the table's type, or null if it is malformed, NaN or does not fit. Text stays bytes.
   */
  private @Nullable Object bound(byte[] bytes) {
    if (type.kind() == Kind.STRING || type.kind() == Kind.BINARY) {
      return bytes;
    }
    try {
      ValueDecoders.readBound(bytes, stored, values);
      conversion.apply(values, 1);
      writer.writeAll(values, 0, 1, vector);
      Object value = Vectors.scalar(vector, type, 0);
      return type.kind().isFloating()
              && Double.isNaN(((Number) requireNonNull(value)).doubleValue())
          ? null
          : value;
    } catch (ArithmeticException | DateTimeException | DecodeException unusable) {
      return null;
    }
  }

  /** False only if no entry of a dictionary page passes. */
  boolean mayPassAny(FieldTest test, Input page, int count) {
    ValueDecoders.readDictionary(page, count, stored, values);
    try {
      conversion.apply(values, count);
      for (int first = 0; first < count; first += Levels.WINDOW) {
        int piece = Math.min(Levels.WINDOW, count - first);
        writer.writeAll(values, first, piece, vector);
        if (test.passesAny(vector, piece)) {
          return true;
        }
      }
      return false;
    } catch (ArithmeticException | DateTimeException misfit) {
      return true;
    }
  }

  /** The only PLAIN bytes that read as the value, or null if that is not certain. */
  byte @Nullable [] plainBytes(Object value) {
    Kind natural = stored.naturalType().kind();
    if (type.kind() == Kind.STRING
        && stored.physical() == Type.BYTE_ARRAY
        && stored.meaning() != Meaning.DECIMAL) {
      return ((String) value).getBytes(UTF_8);
    }
    BigDecimal whole = null;
    if (type.kind().isInteger() && natural.isInteger()) {
      whole = value instanceof Long ? BigDecimal.valueOf((Long) value) : (BigDecimal) value;
    } else if (type.kind() == Kind.DATE && value instanceof LocalDate && !time.hasHybridDates()) {
      whole = BigDecimal.valueOf(((LocalDate) value).toEpochDay());
    }
    // A number that the column cannot hold gets some other number's bytes, and is absent anyway.
    return whole == null
        ? null
        : Arrays.copyOf(
            ByteBuffer.allocate(Long.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(whole.longValue())
                .array(),
            stored.physical() == Type.INT32 ? Integer.BYTES : Long.BYTES);
  }
}
