package dev.inlay.internal.type;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.InlayException;
import dev.inlay.type.DataType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypeParserTest {
  @Test
  void readsDdlAsPeopleTypeIt() throws InlayException {
    DataType columns =
        TypeParser.parseColumns(
            "  ID Integer,\r\n\t`odd, ``name` STRUCT < a b : Decimal( 5 ), `x:y`:map<char(2), ARRAY<numeric>> > ");

    assertThat(columns)
        .hasToString(
            "struct<id:int,`odd, ``name`:struct<`a b`:decimal(5,0),`x:y`:map<char(2),array<decimal(10,0)>>>>");
    assertThat(TypeParser.parseType(columns.toString())).isEqualTo(columns);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      a long                 | character 3, expected a type
      a array<int            | expected '>'
      a decimal(39,0)        | from 1 to 38
      a decimal(5,6)         | from 0 to 5
      a int, A int           | 'a', which is taken
      a int b int            | a comma or the end
      a map<array<int>,int>  | primitive map key
      `a int                 | expected '`'
      """)
  void saysWhatItExpected(String text, String message) {
    assertThatThrownBy(() -> TypeParser.parseColumns(text))
        .isInstanceOf(InlayException.class)
        .hasMessageContaining(message);
  }

  @Test
  void refusesEndlessNesting() {
    assertThatThrownBy(() -> TypeParser.parseType("array<".repeat(20_000)))
        .isInstanceOf(InlayException.class)
        .hasMessageContaining("255 levels");
  }
}
