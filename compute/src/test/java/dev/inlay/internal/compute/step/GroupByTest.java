package dev.inlay.internal.compute.step;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.internal.compute.aggregate.Aggregates;
import dev.inlay.internal.compute.expr.Column;
import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.testing.HiveObjects;
import dev.inlay.internal.compute.testing.SqlTable;
import dev.inlay.type.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Hive's reducer makes the same of our partial results as of its own evaluator's. */
@SuppressWarnings("deprecation") // Evaluators still take the old type of buffer.
class GroupByTest {
  private static final SqlTable TABLE =
      new SqlTable(
          "k int, p boolean, ti tinyint, l bigint, f float, d double, m decimal(7,2), n decimal(18,6),"
              + " w decimal(27,4), s string, v varchar(3), c char(3), b binary, dt date, ts timestamp, texts array<string>,"
              + " item struct<a:string,w:decimal(20,1),l:array<int>>");
  private static final List<List<List<Object>>> BATCHES =
      Task.batches(TABLE, 4, 1, 150, 80, 2, 150, 150, 80, 80, 80, 80);

  private final Task task = new Task();

  /** An aggregate of one expression, or of none for "*". */
  private record Call(String name, String argument) {
    List<ExprNodeDesc> parameters() throws HiveException {
      return argument.equals("*") ? List.of() : List.of(TABLE.parse(argument));
    }

    ObjectInspector[] inspectors() throws HiveException {
      return argument.equals("*")
          ? new ObjectInspector[0]
          : new ObjectInspector[] {TABLE.rowMode(argument).inspector};
    }

    GenericUDAFEvaluator evaluator() throws HiveException {
      return FunctionRegistry.getGenericUDAFEvaluator(
          name, Arrays.asList(inspectors()), false, argument.equals("*"));
    }

    /** Hive's own partial result for each group. */
    Map<Object, List<Object>> partials(Map<Object, List<List<Object>>> groups)
        throws HiveException {
      GenericUDAFEvaluator evaluator = evaluator();
      ObjectInspector partial = evaluator.init(GenericUDAFEvaluator.Mode.PARTIAL1, inspectors());
      SqlTable.RowMode value = argument.equals("*") ? null : TABLE.rowMode(argument);
      Map<Object, List<Object>> partials = new HashMap<>();
      for (Map.Entry<Object, List<List<Object>>> group : groups.entrySet()) {
        GenericUDAFEvaluator.AggregationBuffer buffer = evaluator.getNewAggregationBuffer();
        for (List<Object> row : group.getValue()) {
          evaluator.aggregate(
              buffer, value == null ? new Object[0] : new Object[] {value.object(row)});
        }
        partials.put(
            group.getKey(),
            Collections.singletonList(HiveObjects.plain(evaluator.evaluate(buffer), partial)));
      }
      return partials;
    }

    Map<Object, Object> reduce(Map<Object, List<Object>> partials, DataType type)
        throws HiveException {
      GenericUDAFEvaluator evaluator = evaluator();
      ObjectInspector result =
          evaluator.init(
              GenericUDAFEvaluator.Mode.FINAL, new ObjectInspector[] {HiveObjects.inspector(type)});
      Map<Object, Object> results = new HashMap<>();
      for (Map.Entry<Object, List<Object>> group : partials.entrySet()) {
        GenericUDAFEvaluator.AggregationBuffer buffer = evaluator.getNewAggregationBuffer();
        for (Object partial : group.getValue()) {
          evaluator.aggregate(buffer, new Object[] {HiveObjects.of(partial, type)});
        }
        results.put(group.getKey(), HiveObjects.plain(evaluator.evaluate(buffer), result));
      }
      return results;
    }
  }

  private List<List<Object>> check(
      Call call, List<List<String>> keySets, List<List<List<Object>>> batches) throws Exception {
    Map<Object, List<List<Object>>> groups = new HashMap<>();
    List<List<Expr>> keys = new ArrayList<>();
    for (List<String> set : keySets) {
      List<Expr> values = new ArrayList<>();
      List<SqlTable.RowMode> byHive = new ArrayList<>();
      for (String key : set) {
        values.add(TABLE.translate(key));
        byHive.add(TABLE.rowMode(key));
      }
      keys.add(values);
      if (set.isEmpty()) {
        groups.put(List.of(), new ArrayList<>());
      }
      for (List<Object> row : Task.rowsOf(batches)) {
        List<Object> key = new ArrayList<>();
        for (SqlTable.RowMode each : byHive) {
          key.add(each.value(row));
        }
        groups.computeIfAbsent(key, unused -> new ArrayList<>()).add(row);
      }
    }
    Aggregates aggregates = new Aggregates(TABLE.expressions());
    Expr partial =
        aggregates.add(
            new AggregationDesc(
                call.name,
                call.evaluator(),
                new ArrayList<>(call.parameters()),
                false,
                GenericUDAFEvaluator.Mode.PARTIAL1),
            call.parameters());
    List<Column> columns = keys.get(0).stream().map(key -> new Column("key", key.type)).toList();
    Step step =
        new GroupBy(
            keys,
            columns,
            aggregates.all(),
            columns.isEmpty() ? List.of() : null,
            false,
            Task.emit(Stream.concat(columns.stream(), Stream.of(partial)).toList()));
    assertThat(step.rowWork().isEmpty())
        .as("has a kernel")
        .isEqualTo(
            call.name.equals("count")
                || (call.name.matches("sum|avg|min|max")
                    && !call.argument.matches("item|texts|concat.*")));

    List<List<Object>> emitted = task.run(TABLE, List.of(step), batches);
    Map<Object, List<Object>> ours = new HashMap<>();
    emitted.forEach(
        row ->
            ours.computeIfAbsent(row.subList(0, columns.size()), unused -> new ArrayList<>())
                .add(row.get(columns.size())));
    assertThat(call.reduce(ours, partial.type))
        .containsExactlyInAnyOrderEntriesOf(call.reduce(call.partials(groups), partial.type));
    if (task.memory == Long.MAX_VALUE) {
      assertThat(emitted.size()).isEqualTo(groups.size());
    }
    return emitted;
  }

  private static Stream<Call> calls(String names, String arguments) {
    return Arrays.stream(names.split(" ", -1))
        .flatMap(
            name ->
                Arrays.stream(arguments.split(" ", -1)).map(argument -> new Call(name, argument)));
  }

  /** Those whose result does not depend on how the rows are split into parts. */
  static Stream<Call> exactCalls() {
    return Stream.of(
            calls("count", "* s item item.l texts[1]"),
            calls("sum", "ti l m n w m*n 1"),
            calls("avg", "ti m n w"),
            calls("min max", "p ti l f d m w s v c b dt ts upper(s) w+1 texts"),
            calls("collect_set collect_list", "s k item texts reverse(s)"))
        .flatMap(calls -> calls);
  }

  static Stream<Call> allCalls() {
    return Stream.of(exactCalls(), calls("sum avg", "f d l concat(k)"), calls("variance", "ti d"))
        .flatMap(calls -> calls);
  }

  @ParameterizedTest
  @MethodSource("allCalls")
  void byAKey(Call call) throws Exception {
    check(call, List.of(List.of("k", "p")), BATCHES);
  }

  @ParameterizedTest
  @MethodSource("allCalls")
  void ofNoRows(Call call) throws Exception {
    check(call, List.of(List.of()), List.of());
  }

  @ParameterizedTest
  @MethodSource("exactCalls")
  void withLittleMemory(Call call) throws Exception {
    task.memory = 20_000;
    check(call, List.of(List.of("k", "s")), BATCHES);
    assertThat(task.emittedEarly).isPositive();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "p",
        "ti",
        "l",
        "f",
        "d",
        "m",
        "w",
        "s",
        "v",
        "c",
        "b",
        "dt",
        "ts",
        "texts",
        "item",
        "item.a",
        "texts[0]",
        "upper(s)",
        "split(s,'b')",
        "if(p,'a','b')",
        "s v c",
        "1 s",
        "item.l w ts",
        "struct(s,k)",
        "w*2"
      })
  void byAnyKeys(String keys) throws Exception {
    check(new Call("sum", "l"), List.of(List.of(keys.split(" ", -1))), BATCHES);
  }

  @ParameterizedTest
  @ValueSource(longs = {Long.MAX_VALUE, 1})
  void byGroupingSets(long memory) throws Exception {
    task.memory = memory;
    String noText = "cast(null as string)";
    String noNumber = "cast(null as int)";
    check(
        new Call("max", "v"),
        List.of(
            List.of("s", "k", "0"), List.of("s", noNumber, "1"), List.of(noText, noNumber, "3")),
        BATCHES);
  }

  @Test
  void passesRowsOnOnceKeysHaveNotRepeated() throws Exception {
    List<List<Object>> distinct = Task.batches(TABLE, 5, 100).get(0);
    IntStream.range(0, 100).forEach(i -> distinct.get(i).set(0, (long) i));
    List<List<Object>> equal = Collections.nCopies(100, distinct.get(0));
    task.memory = 1;
    List<List<List<Object>>> batches = new ArrayList<>(Collections.nCopies(10, equal));
    batches.add(0, distinct);

    // Eight times as many rows are passed on, and then each batch is one group again.
    assertThat(check(new Call("count", "*"), List.of(List.of("k")), batches))
        .hasSize(100 + 800 + 2);
  }
}
