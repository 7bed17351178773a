package dev.inlay.internal.hive.rewrite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.internal.compute.aggregate.Aggregates;
import dev.inlay.internal.compute.expr.Column;
import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Literal;
import dev.inlay.internal.compute.expr.RowArguments;
import dev.inlay.internal.compute.expr.RowCall;
import dev.inlay.internal.compute.function.Compare;
import dev.inlay.internal.compute.function.Field;
import dev.inlay.internal.compute.function.HiveExpressions;
import dev.inlay.internal.compute.function.NotUnderstood;
import dev.inlay.internal.compute.row.RowExpressions;
import dev.inlay.internal.compute.step.Exit;
import dev.inlay.internal.compute.step.Explode;
import dev.inlay.internal.compute.step.Filter;
import dev.inlay.internal.compute.step.GroupBy;
import dev.inlay.internal.compute.step.Step;
import dev.inlay.internal.filter.Comparison;
import dev.inlay.internal.hive.analyze.Joins;
import dev.inlay.internal.hive.analyze.MapJoin;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFSum;
import org.junit.jupiter.api.Test;

/** What moves before a map join, what stays after it, and what crosses it. */
class JoinRulesTest {
  private static final DataType BIGINT = DataType.of(Kind.BIGINT);
  private static final DataType PART = DataType.struct(Map.of("price", BIGINT));
  private static final Column ID = new Column("id", BIGINT);
  private static final Column QTY = new Column("qty", BIGINT);
  private static final Column BEST = new Column("best", PART);
  private static final Column PARTS = new Column("parts", DataType.array(PART));
  private static final Column ELEMENT = new Column("part", PART);

  private static Step emit(Expr... values) {
    return new Exit(0, List.of(), RowArguments.of(List.of(values)), "");
  }

  private static Step explode(Expr list, Step next) {
    return new Explode(
        list, false, new Column("index", DataType.of(Kind.INT)), ELEMENT, List.of(next));
  }

  private static Step filter(Expr left, Expr right, Step next) {
    return new Filter(new Compare(left, Comparison.LESS, right), List.of(next));
  }

  /** The value by way of Hive's row evaluator, which might fail. */
  private static Expr unsafe(Expr value) {
    return new RowCall(
        value.type,
        new RowExpressions(List.of(RowExpressions.input(0, value.type))),
        List.of(value));
  }

  private static Step sum(Expr value, Expr key) {
    Aggregates aggregates = new Aggregates(new HiveExpressions(name -> value));
    List<ExprNodeDesc> parameters = new ArrayList<>(List.of(RowExpressions.input(0, BIGINT)));
    try {
      Expr sum =
          aggregates.add(
              new AggregationDesc(
                  "sum",
                  new GenericUDAFSum.GenericUDAFSumLong(),
                  parameters,
                  false,
                  GenericUDAFEvaluator.Mode.PARTIAL1),
              parameters);
      return new GroupBy(
          List.of(List.of(key)),
          List.of(new Column("key", key.type)),
          aggregates.all(),
          null,
          false,
          List.of(emit(sum)));
    } catch (NotUnderstood e) {
      throw new AssertionError(e);
    }
  }

  /** The kinds of the steps, which may use only the table's columns and those of earlier steps. */
  private static String outline(List<Step> steps) {
    Set<Column> known = new HashSet<>(List.of(ID, QTY, BEST, PARTS));
    List<String> kinds = new ArrayList<>();
    for (Step step : steps.get(0).steps().toList()) {
      step.expressions().forEach(expr -> assertThat(known).containsAll(expr.columns()));
      if (step instanceof GroupBy) {
        known.clear();
      }
      known.addAll(step.columns());
      kinds.add(step.getClass().getSimpleName());
    }
    return String.join(" ", kinds);
  }

  @Test
  void anExplodeAndItsOwnFiltersMove() throws NotUnderstood {
    Expr price = Field.of(ELEMENT, 0);
    Step join =
        Joins.on(
            ID,
            small ->
                filter(
                    small,
                    QTY,
                    explode(PARTS, filter(price, small, filter(price, QTY, emit(price))))));
    assertThat(outline(ExplodeBeforeJoin.apply(List.of(join))))
        .isEqualTo("Explode Filter MapJoin Filter Filter Exit");
  }

  @Test
  void anExplodeThatMightFailStays() throws NotUnderstood {
    Step join =
        Joins.on(ID, small -> explode(unsafe(PARTS), filter(Field.of(ELEMENT, 0), QTY, emit(ID))));
    assertThat(outline(ExplodeBeforeJoin.apply(List.of(join))))
        .isEqualTo("MapJoin Explode Filter Exit");
  }

  @Test
  void aFilterOfOneBranchStays() throws NotUnderstood {
    Step join =
        Joins.on(ID, small -> emit(ID)).followedBy(List.of(filter(ID, QTY, emit(ID)), emit(QTY)));
    assertThat(outline(ExplodeBeforeJoin.apply(List.of(join))))
        .isEqualTo("MapJoin Filter Exit Exit");
  }

  @Test
  void theBigSideIsAggregatedByAllThatLaterStepsUse() throws NotUnderstood {
    Step join = Joins.on(ID, small -> filter(Field.of(BEST, 0), small, sum(QTY, small)));
    List<Step> steps = AggregateBeforeJoin.apply(List.of(join));
    assertThat(outline(steps)).isEqualTo("GroupBy MapJoin Filter GroupBy Exit");
    assertThat(((GroupBy) steps.get(0)).keySets).containsExactly(List.of(ID, Field.of(BEST, 0)));
  }

  @Test
  void anAggregateStaysIfItNeedsTheSmallSideOrMightFailOrHasANestedKey() throws NotUnderstood {
    for (Function<Column, Step> after :
        List.<Function<Column, Step>>of(
            small -> sum(small, ID), small -> sum(unsafe(QTY), small), small -> sum(QTY, BEST))) {
      assertThat(outline(AggregateBeforeJoin.apply(List.of(Joins.on(ID, after)))))
          .isEqualTo("MapJoin GroupBy Exit");
    }
  }

  @Test
  void onlyTheUsedPartsCrossAndARollBackRestoresTheJoin() throws NotUnderstood {
    Expr price = Field.of(BEST, 0);
    MapJoin join =
        Joins.on(ID, small -> filter(price, small, emit(price, unsafe(QTY), Literal.of(true))));
    MapJoinDesc description = join.operator.getConf();
    Supplier<String> state =
        () ->
            Arrays.asList(
                    description.getKeys(),
                    description.getExprs(),
                    description.getFilters(),
                    description.getRetainList(),
                    description.getOutputColumnNames(),
                    join.operator.getSchema())
                .toString();
    String before = state.get();

    ShrinkBeforeJoin shrunk = new ShrinkBeforeJoin(join);
    assertThat(shrunk.carried.keySet()).containsExactlyInAnyOrder(price, QTY);
    assertThat(shrunk.after.get(0).steps().flatMap(step -> step.expressions().stream()))
        .allSatisfy(expr -> assertThat(shrunk.outputs).containsAll(expr.columns()));

    Transaction changes = new Transaction();
    shrunk.describe(changes);
    assertThat(description.getOutputColumnNames()).containsExactly("small", "_in1", "_in2");
    changes.rollBack();
    assertThat(state.get()).isEqualTo(before);
  }
}
