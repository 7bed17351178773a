package dev.inlay.internal.parquet.variant;

import dev.inlay.internal.parquet.convert.Conversion;
import dev.inlay.internal.parquet.convert.Conversions;
import dev.inlay.internal.parquet.decode.DecodeException;
import dev.inlay.internal.parquet.decode.Values;
import dev.inlay.internal.schema.StoredType;
import dev.inlay.internal.time.TimeRules;
import dev.inlay.type.DataType;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Converts a variant's scalars to one type, by the rules for columns. */
public final class ScalarConverter {
  private final DataType type;
  private final TimeRules time;
  private final Map<StoredType, Conversion> conversions = new HashMap<>(4);
  private @Nullable StoredType lastType;
  private Conversion last = Conversion.NONE;

  public ScalarConverter(DataType type, TimeRules time) {
    this.type = type;
    this.time = time;
  }

  /** Converts the first of the values in place. */
  public void apply(StoredType stored, Values values) {
    if (!stored.equals(lastType)) {
      Conversion found =
          conversions.computeIfAbsent(stored, unseen -> Conversions.between(stored, type, time));
      if (found == null) {
        throw misfit("a " + stored, type);
      }
      last = found;
      lastType = stored;
    }
    last.apply(values, 1);
  }

  public static DecodeException misfit(String value, DataType declared) {
    return new DecodeException(
        "its VARIANT holds "
            + value
            + ", which cannot be read as "
            + declared
            + ". Declare that part as string, or as a type that holds it.");
  }
}
