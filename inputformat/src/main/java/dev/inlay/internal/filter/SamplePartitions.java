package dev.inlay.internal.filter;

import dev.inlay.internal.type.Scalars;
import dev.inlay.type.DataType;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whether a condition made of functions keeps every partition, by trying made-up ones.
 *
 * <p>No list of functions could tell {@code length(dt) > 0} from {@code substr(dt, 1, 4) > '2019'}.
 * The first is FALSE for no sample. The samples reach both ends of each usual spelling, so that any
 * real bound leaves some out. NULL and blank text are not among them: leaving those out is no
 * bound.
 */
final class SamplePartitions {
  private static final List<String> TEXTS = new ArrayList<>();

  static {
    for (int small = 0; small <= 60; small++) {
      TEXTS.add(Integer.toString(small));
    }
    Collections.addAll(TEXTS, "true", "false", "a", "zzzz", "A", "ZZZZ", "a-a_a.a", "z-z_z.z", "~");
    // Every month, and every day of the week.
    for (int step = 0; step < 13; step++) {
      TEXTS.add(LocalDate.of(2001, 1, 1).plusDays(29L * step).toString());
    }
    for (String end : new String[] {"1000-01-01 00:00:00", "9999-12-31 23:59:59"}) {
      for (int length : new int[] {4, 7, 10, 13, 16, 19}) {
        String start = end.substring(0, length);
        Collections.addAll(
            TEXTS,
            start,
            start.replaceAll("\\D", ""),
            start.replace(' ', '-'),
            start.replace('-', '/'));
      }
    }
    Collections.addAll(TEXTS, "0.5", "-1", "-120", "120", "-32000", "32000");
    Collections.addAll(
        TEXTS, "-2140000000", "2140000000", "-9000000000000000000", "9000000000000000000");
  }

  private SamplePartitions() {}

  /**
   * Whether the condition is TRUE for some samples of the columns, and FALSE for none. A sample for
   * which it is NULL or fails has the wrong spelling, and says nothing.
   */
  static boolean areAllKept(Condition condition, Collection<String> columns) {
    List<FieldPath> fields = condition.fieldsAmong(columns);
    List<List<Object>> samples =
        fields.stream().map(field -> valuesOf(field.type())).collect(Collectors.toList());
    if (samples.stream().anyMatch(List::isEmpty)) {
      return false;
    }
    Condition negation = condition.negate();
    int count = samples.stream().mapToInt(List::size).max().orElse(0);
    boolean keptAny = false;
    // Several fields take the same sample, and then samples that are further and further apart.
    for (int apart = 0; apart < (fields.size() > 1 ? count : 1); apart++) {
      for (int first = 0; first < count; first++) {
        Map<String, @Nullable Object> values = new HashMap<>();
        for (int i = 0; i < fields.size(); i++) {
          List<Object> choices = samples.get(i);
          values.put(fields.get(i).column(), choices.get((first + i * apart) % choices.size()));
        }
        boolean mayBeTrue = condition.mayHold(() -> values);
        boolean mayBeFalse = negation.mayHold(() -> values);
        if (mayBeFalse && !mayBeTrue) {
          return false;
        }
        keptAny |= mayBeTrue && !mayBeFalse;
      }
    }
    return keptAny;
  }

  private static List<Object> valuesOf(DataType type) {
    return TEXTS.stream()
        .map(text -> Scalars.parse(text, type))
        .filter(Objects::nonNull)
        .distinct()
        .collect(Collectors.toList());
  }
}
