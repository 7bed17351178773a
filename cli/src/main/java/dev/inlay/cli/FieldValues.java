package dev.inlay.cli;

import dev.inlay.internal.type.Scalars;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The values that one path field has in a table. */
final class FieldValues {
  private static final List<Kind> CANDIDATES =
      Arrays.asList(Kind.INT, Kind.BIGINT, Kind.DATE, Kind.BOOLEAN);

  private final Set<String> values = new TreeSet<>();
  private boolean hasNull;

  void add(@Nullable String value) {
    if (value == null) {
      hasNull = true;
    } else {
      values.add(value);
    }
  }

  int count() {
    return values.size();
  }

  boolean hasNull() {
    return hasNull;
  }

  /** The least and the greatest value, as numbers if they all are; empty if there is none. */
  List<String> range() {
    Comparator<String> order =
        values.stream().allMatch(value -> Scalars.parseNumber(value) != null)
            ? Comparator.comparing(BigDecimal::new)
            : Comparator.naturalOrder();
    return values.isEmpty()
        ? Collections.emptyList()
        : Arrays.asList(Collections.min(values, order), Collections.max(values, order));
  }

  /** A type other than string only if every value prints back unchanged, so that 04 stays 04. */
  DataType type() {
    for (Kind kind : values.isEmpty() ? Collections.<Kind>emptyList() : CANDIDATES) {
      DataType type = DataType.of(kind);
      if (values.stream()
          .allMatch(
              value ->
                  Optional.ofNullable(Scalars.parse(value, type))
                      .map(Scalars::format)
                      .equals(Optional.of(value)))) {
        return type;
      }
    }
    return DataType.of(Kind.STRING);
  }
}
