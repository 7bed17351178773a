package dev.inlay.internal.filter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.InlayException;
import dev.inlay.internal.table.Guard;
import dev.inlay.internal.type.TypeParser;
import dev.inlay.type.DataType;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which conditions count for the partition guard. */
class ConfinementTest {
  private static final List<String> KEYS = List.of("dt", "h", "flag");
  private static final FieldPath DT = FieldPath.column("dt", DataType.of(DataType.Kind.STRING));
  private static final FieldPath H = FieldPath.column("h", DataType.of(DataType.Kind.INT));

  /** A function as Hive's side hands it over. Where it fails, its result is unknown. */
  private static Condition function(List<FieldPath> fields, Predicate<List<Object>> test) {
    Computed.Formula formula =
        values -> {
          try {
            return test.test(values) ? Condition.TRUE : Condition.FALSE;
          } catch (RuntimeException e) {
            return Condition.UNKNOWN;
          }
        };
    return new Computed(fields, formula, true, true, Condition.UNKNOWN);
  }

  private static Condition onDt(Predicate<String> test) {
    return function(List.of(DT), values -> test.test((String) values.get(0)));
  }

  @Test
  void functionsThatKeepEveryPartitionDoNotCount() {
    Condition isShort = onDt(dt -> dt.length() < 5);

    assertThat(
            List.of(
                onDt(dt -> !dt.isEmpty()),
                onDt(String::isBlank).negate(),
                onDt(dt -> dt.length() < 100),
                onDt(dt -> dt.matches(".*")),
                onDt(dt -> LocalDate.parse(dt).getYear() > 0),
                function(List.of(H), values -> Math.abs((Long) values.get(0)) >= 0),
                function(List.of(DT, H), values -> values.toString().length() > 2),
                Condition.any(List.of(isShort, isShort.negate()))))
        .noneMatch(condition -> condition.confines(KEYS));
  }

  @Test
  void functionsThatConfineCount() {
    assertThat(
            List.of(
                onDt(dt -> dt.startsWith("2020-01")),
                onDt(dt -> dt.substring(0, 4).compareTo("2020") >= 0),
                onDt(dt -> dt.substring(0, 4).compareTo("2020") <= 0),
                onDt(dt -> Long.parseLong(dt) <= 20201231),
                onDt(dt -> LocalDate.parse(dt).getDayOfWeek().getValue() != 3),
                onDt(dt -> LocalDate.parse(dt).getMonthValue() < 12),
                onDt(dt -> Integer.parseInt(dt.substring(40)) == 1),
                function(List.of(H), values -> (Long) values.get(0) % 24 < 23),
                function(List.of(DT, H), values -> values.get(0).equals(values.get(1).toString())),
                Condition.any(
                    List.of(onDt(dt -> dt.endsWith("01")), onDt(dt -> dt.endsWith("15"))))))
        .allMatch(condition -> condition.confines(KEYS));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      h <= 1 OR h >= 2                          | false
      h <= 1 OR h >= 3                          | true
      h <= 2147483647                           | false
      h > -1e10                                 | false
      h >= 0                                    | true
      flag IN (true, false)                     | false
      flag                                      | true
      dt < 5 OR dt >= 5                         | false
      dt NOT IN (1, 2)                          | false
      dt IN (1, 2)                              | true
      dt < 'b' AND id = 1 OR dt >= 'b'          | false
      dt < 'b' AND id = 1 OR dt >= 'c'          | true
      dt < 'b' AND h = 1 OR dt >= 'b'           | true
      dt LIKE '_%'                              | false
      """)
  void formDecidesForComparisons(String filter, boolean confines) throws InlayException {
    DataType columns = TypeParser.parseColumns("id int, dt string, h int, flag boolean");

    assertThat(SqlCondition.parse(filter, columns).confines(KEYS)).isEqualTo(confines);
  }

  @Test
  void reasonIsTrueForAConditionThatIsNotDeterministic() {
    Condition random = Condition.undecidable(List.of(DT));

    assertThat(random.negate().mayHold(() -> java.util.Map.of("dt", "a"))).isTrue();
    assertThat(Guard.refusal("t", KEYS, random, "")).hasMessageContaining("not deterministic");
    assertThat(Guard.refusal("t", List.of("h"), random, "")).hasMessageContaining("no condition");
    assertThat(Guard.refusal("t", KEYS, Condition.UNKNOWN, ""))
        .hasMessageContaining("no condition that can be decided before the scan");
  }
}
