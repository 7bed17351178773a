package dev.inlay.internal.hive.exec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.internal.compute.expr.Column;
import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Literal;
import dev.inlay.internal.compute.expr.RowArguments;
import dev.inlay.internal.compute.expr.RowCall;
import dev.inlay.internal.compute.function.IsNull;
import dev.inlay.internal.compute.row.RowExpressions;
import dev.inlay.internal.compute.step.Exit;
import dev.inlay.internal.compute.step.Explode;
import dev.inlay.internal.compute.step.Filter;
import dev.inlay.internal.compute.step.Step;
import dev.inlay.internal.type.TypeParser;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A pipeline as the plan carries it, and as EXPLAIN shows it. */
class PipelineTest {
  private static final Column ID = new Column("id", DataType.of(Kind.BIGINT));

  private static List<Step> emit(Expr... values) {
    return List.of(new Exit(0, List.of("out"), RowArguments.of(List.of(values)), "to the sink"));
  }

  private static Pipeline carried(Column input, List<Step> steps) throws Exception {
    return Pipeline.decode(
        new Pipeline(Pipeline.Input.JOINED_ROWS, Map.of(input, 3), List.of(), steps, 2).encode());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "decimal(38,10)",
        "char(3)",
        "varchar(9)",
        "void",
        "array<void>",
        "map<date,array<binary>>",
        "struct<`a b`:int,`x``y`:struct<`é,:<>`:timestamp>,`select`:float,`1`:boolean>"
      })
  void typesSurvive(String text) throws Exception {
    Column column = new Column("c", TypeParser.parseType(text));
    assertThat(carried(column, List.of()).columns.get(0).type).isEqualTo(column.type);
  }

  @Test
  void constantsSurvive() throws Exception {
    Expr[] constants = {
      new Literal(DataType.decimal(30, 2), new BigDecimal("-1234567890123456789012.50")),
      new Literal(DataType.of(Kind.DOUBLE), -0.0),
      new Literal(DataType.of(Kind.STRING), "é\0'"),
      new Literal(DataType.of(Kind.TIMESTAMP), LocalDateTime.of(1, 1, 1, 0, 0, 0, 1)),
      new Literal(DataType.array(ID.type), null)
    };
    assertThat(carried(ID, emit(constants)).steps.get(0).expressions()).containsExactly(constants);
  }

  @Test
  void stepsStillNameTheColumnsThatOthersSupply() throws Exception {
    Column list = new Column("same", DataType.array(ID.type));
    Column index = new Column("same", DataType.of(Kind.INT));
    Column element = new Column("same", ID.type);
    Expr test = new IsNull(element);
    assertThat(Set.of(test).contains(new IsNull(element)))
        .as("equal, and now with its hash remembered")
        .isTrue();

    Pipeline copy =
        carried(
            list,
            List.of(
                new Explode(
                    list, true, index, element, List.of(new Filter(test, emit(index, list))))));

    Step explode = copy.steps.get(0);
    Step filter = explode.next.get(0);
    assertThat(explode.expressions()).containsExactly(copy.columns.get(0));
    assertThat(filter.expressions()).containsExactly(new IsNull(explode.columns().get(1)));
    assertThat(filter.next.get(0).expressions())
        .containsExactly(explode.columns().get(0), copy.columns.get(0));
    assertThat(List.of(copy.input, copy.positions, copy.groupings))
        .containsExactly(Pipeline.Input.JOINED_ROWS, List.of(3), 2);
  }

  @Test
  void eachBranchSaysWhereItStarts() {
    Step fork =
        new Filter(
            new IsNull(ID),
            List.of(new Filter(Literal.of(true), emit(ID)), emit(Literal.of(false)).get(0)));
    assertThat(new PipelineText(List.of(fork)).lines)
        .containsExactly(
            Map.entry("1", "filter id is null"),
            Map.entry("2", "from 1, filter true"),
            Map.entry("3", "emit [id] to the sink"),
            Map.entry("4", "from 1, emit [false] to the sink"));
  }

  @Test
  void theNumbersOfStepsSortAsText() {
    List<Step> steps = emit(ID);
    for (int i = 0; i < 11; i++) {
      steps = List.of(new Filter(Literal.of(true), steps));
    }
    assertThat(List.copyOf(new PipelineText(steps).lines.keySet()))
        .hasSize(12)
        .startsWith("01")
        .isSorted();
  }

  @Test
  void eachRowCallIsListedOnceWithItsInputsWrittenIn() throws Exception {
    Column odd = new Column("$1\\_input0", ID.type);
    Expr call =
        new RowCall(
            ID.type,
            new RowExpressions(List.of(RowExpressions.input(1, ID.type))),
            List.of(ID, odd));
    List<Step> steps = List.of(new Filter(new IsNull(call), emit(call)));
    assertThat(new PipelineText(carried(ID, steps).steps).onRows).containsExactly("$1\\_input0");
    assertThat(new PipelineText(emit(ID)).onRows).isEmpty();
  }
}
