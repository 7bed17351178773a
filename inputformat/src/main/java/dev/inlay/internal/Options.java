package dev.inlay.internal;

import dev.inlay.InlayException;
import dev.inlay.InlayOption;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The option values of one scan, fixed when it is planned. */
public final class Options {
  private final Map<InlayOption, String> values = new EnumMap<>(InlayOption.class);

  private boolean fieldsByPosition;
  private boolean everyInt96IsInstant;

  private Options() {}

  /** Looks every option up by its key. A blank value counts as none. */
  public static Options from(Function<String, @Nullable String> settings) {
    Options options = new Options();
    for (InlayOption option : InlayOption.values()) {
      String value = settings.apply(option.key());
      if (value != null && !value.trim().isEmpty()) {
        options.values.put(option, value.trim());
      }
    }
    return options;
  }

  /**
   * These options, for a table that is read in place of Hive's own Parquet reader.
   *
   * @param skipsInt96Conversion the value of {@code hive.parquet.timestamp.skip.conversion}
   */
  public Options likeHivesReader(boolean skipsInt96Conversion) throws InlayException {
    Options options = new Options();
    options.values.putAll(values);
    options.fieldsByPosition = isOn(InlayOption.COLUMNS_BY_POSITION);
    options.everyInt96IsInstant = !skipsInt96Conversion;
    return options;
  }

  /** Whether the fields of structs are matched by position too, and not only the columns. */
  public boolean matchesFieldsByPosition() {
    return fieldsByPosition;
  }

  /** Whether INT96 values are instants even from writers that store wall-clock times in them. */
  public boolean takesEveryInt96AsInstant() {
    return everyInt96IsInstant;
  }

  public @Nullable String get(InlayOption option) {
    return values.get(option);
  }

  /** Whether a switch is on. A misspelt value is an error, never "off". */
  public boolean isOn(InlayOption option) throws InlayException {
    String value = values.getOrDefault(option, String.valueOf(option == InlayOption.SKIPPING));
    if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
      throw new InlayException(
          option.key() + " is '" + Excerpt.of(value) + "'. Set it to true or false.");
    }
    return value.equalsIgnoreCase("true");
  }
}
