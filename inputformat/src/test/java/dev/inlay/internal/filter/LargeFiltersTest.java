package dev.inlay.internal.filter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.InlayException;
import dev.inlay.testing.ParquetJava;
import dev.inlay.testing.Scan;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.parquet.example.data.Group;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Filters that programs write, under the build's heap of 256 MB. */
class LargeFiltersTest {
  private static final int ENTRIES = 4000;

  @TempDir static Path table;

  /** Each of the strings is there three times, and their dictionary has 2 MB. */
  @BeforeAll
  static void writeTable() throws IOException {
    ParquetJava.write(
        table.resolve("f"),
        "required int32 id; required binary s (STRING); required binary n (STRING);",
        builder -> builder.withDictionaryPageSize(4 << 20),
        IntStream.range(0, 3 * ENTRIES)
            .<Consumer<Group>>mapToObj(
                id ->
                    row ->
                        row.append("id", id)
                            .append("s", "k" + id / 3 + "-".repeat(500))
                            .append("n", id % 2 == 0 ? "0" + id : "x"))
            .toList());
  }

  private static String joined(int count, String term, String separator) {
    return IntStream.range(0, count)
        .mapToObj(i -> term.replace("#", Integer.toString(i)))
        .collect(Collectors.joining(separator));
  }

  private static Scan where(String filter) {
    return Scan.of(table).with("inlay.columns", "id").with("inlay.filter", filter);
  }

  private static List<Object> ids(IntStream ids) {
    return ids.<Object>mapToObj(id -> List.of((long) id)).toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"s LIKE 'k#-%'", "(s > 'k#-' AND s < 'k#.' AND id >= 0)"})
  void memoryDoesNotGrowWithStringTerms(String term) throws IOException {
    assertThat(where(joined(300, term, " OR ")).rows()).isEqualTo(ids(IntStream.range(0, 900)));
  }

  /** A table of 200,000 ids for each term would take more than the heap. */
  @Test
  void memoryDoesNotGrowWithSearchesOfLists(@TempDir Path lists) throws IOException {
    ParquetJava.write(
        lists.resolve("f"),
        "required int32 id; repeated binary tags (STRING);",
        builder -> builder.withDictionaryPageSize(4 << 20),
        IntStream.range(0, 2000)
            .<Consumer<Group>>mapToObj(
                id ->
                    row -> {
                      row.add("id", id);
                      IntStream.range(0, 200).forEach(i -> row.add("tags", id + "-" + i / 2));
                    })
            .toList());

    assertThat(
            Scan.of(lists)
                .with("inlay.columns", "id")
                .with("inlay.filter", joined(300, "array_contains(tags, '#-7')", " OR "))
                .rows())
        .isEqualTo(ids(IntStream.range(0, 300)));
  }

  @Test
  void numbersBesideAStringColumnAreOneTest() throws IOException {
    String list = "(" + joined(2000, "#", ", ") + ")";
    List<FieldPath> tested = new ArrayList<>();
    SqlCondition.parse("n IN " + list, Scan.of(table).columns()).addRowFields(tested);

    assertThat(tested).hasSize(1);
    assertThat(where("n IN " + list).rows())
        .isEqualTo(ids(IntStream.range(0, 2000).filter(id -> id % 2 == 0)));
    assertThat(where("n NOT IN " + list).rows())
        .as("text that is no number is NULL")
        .isEqualTo(ids(IntStream.range(2000, 3 * ENTRIES).filter(id -> id % 2 == 0)));
    assertThat(where("n IN (2, 'x', DATE '2020-01-01') AND id < 4").rows())
        .isEqualTo(ids(IntStream.of(1, 2, 3)));
  }

  @Test
  void depthHasALimit() throws IOException {
    assertThat(where("(".repeat(255) + "id = 5" + ")".repeat(255)).text()).isEqualTo("[5]");
    assertThat(where("id = 5 AND s <> '" + "(".repeat(300) + "'").text()).isEqualTo("[5]");
    assertThatThrownBy(where("(".repeat(256) + "id = 5" + ")".repeat(256))::splits)
        .isInstanceOf(InlayException.class)
        .hasMessageContaining("limit of 255 levels");
  }

  /** Given such text whole, the parser can take exponential time. */
  @ParameterizedTest
  @CsvSource({"(, id =, )", "id[, 1, ]", "f(, id =, )", "id IN (, 1 1, )"})
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void deepMistakesAreRefused(String open, String inner, String close) {
    assertThatThrownBy(where(open.repeat(200) + inner + close.repeat(200))::splits)
        .isInstanceOf(InlayException.class)
        .hasMessageStartingWith("Cannot read the filter");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      inlay.filter  | id = #   | ~ OR ~ | id = 1 oops         | id = 1 oops
      inlay.filter  | id = #   | ~ OR ~ | id = = 2            | id = = 2
      inlay.filter  | id = #   | ~ OR ~ | nope = 1            | no column nope
      inlay.filter  | #        | ~ + ~  | id                  | is not supported
      inlay.filter  | a#       | _      | x                   | no column
      inlay.schema  | c# int   | ~, ~   | bad strng           | bad strng
      inlay.columns | id       | ~, ~   | s[oops]             | s[oops]
      inlay.columns | a#       | _      | x                   | no column
      inlay.layout  | {a#}     | /      | oops                | {year}/{month}
      inlay.skipping | #       | _      | x                   | true or false
      """)
  void errorsQuoteLittleOfLongText(
      String key, String term, String separator, String fault, String message) {
    String half = joined(term.equals("#") ? 500 : 5000, term, separator);

    assertThatThrownBy(
            Scan.of(table).with(key, half + separator + fault + separator + half)::splits)
        .isInstanceOf(InlayException.class)
        .hasMessageContaining(message)
        .satisfies(failure -> assertThat(failure.getMessage()).hasSizeLessThan(900));
  }
}
