package dev.inlay.harness.queries;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.harness.queries.Query.Match;
import dev.inlay.harness.queries.Query.Output;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The comparison forgives what two right answers can differ in, and nothing else. */
class AnswerTest {
  private static Optional<String> difference(
      Match match, boolean ordered, List<String> expected, List<String> actual) {
    Query query = new Query(List.of(new Output("x", match)), List.of(), "", ordered);
    return new Answer(query, actual).differenceFrom(new Answer(query, expected));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          EXACT     | 2.50        | 2.5             | true
          EXACT     | 100.00      | 100             | true
          EXACT     | 100.00      | 1               | false
          EXACT     | 5.00        | 0.05            | false
          EXACT     | 0.0         | -0.0            | false
          EXACT     | [1,2]       | [2,1]           | false
          ANY_ZERO  | 0.0         | -0.0            | true
          ANY_ZERO  | NaN         | 0.0             | false
          CLOSE     | 0.3         | 0.3000000000001 | true
          CLOSE     | 0.3         | 0.3000001       | false
          CLOSE     | Infinity    | 1.0E300         | false
          CLOSE     | 1.5         | NaN             | false
          CLOSE     | NULL        | 0.0             | false
          ANY_ORDER | ["b","a,c"] | ["a,c","b"]     | true
          ANY_ORDER | ["b","a,c"] | ["a,b","c"]     | false
          ANY_ORDER | [1,1,2]     | [2,1]           | false
          ANY_ORDER | []          | NULL            | false
          """)
  void cells(Match match, String expected, String actual, boolean agree) {
    assertThat(difference(match, false, List.of(expected), List.of(actual)).isEmpty())
        .isEqualTo(agree);
  }

  @Test
  void orderCountsOnlyWhereTheQueryAsksForOne() {
    assertThat(difference(Match.EXACT, false, List.of("1", "2"), List.of("2", "1"))).isEmpty();
    assertThat(difference(Match.EXACT, true, List.of("1", "2"), List.of("2", "1"))).isPresent();
  }

  @Test
  void aRepeatedRowIsADifference() {
    assertThat(difference(Match.EXACT, false, List.of("1"), List.of("1", "1")))
        .contains("should have 1 rows, has 2");
  }
}
