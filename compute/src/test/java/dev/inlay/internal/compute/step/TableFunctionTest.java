package dev.inlay.internal.compute.step;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.internal.compute.expr.Column;
import dev.inlay.internal.compute.expr.Literal;
import dev.inlay.internal.compute.expr.RowArguments;
import dev.inlay.internal.compute.row.Frozen;
import dev.inlay.internal.compute.testing.SqlTable;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.UDTFDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTFInline;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Table functions in their row form. */
class TableFunctionTest {
  private static final SqlTable TABLE =
      new SqlTable("id bigint, s string, items array<struct<qty:int,tags:array<string>>>");
  private static final List<List<List<Object>>> BATCHES =
      Task.batches(TABLE, 2, 1, 1000, 1000, 3, 900, 40);

  /**
   * Makes no row until it closes, and then counts down from the number of rows that it was given.
   */
  public static final class CountDown extends GenericUDTF {
    private long rows;

    @Override
    public StructObjectInspector initialize(StructObjectInspector arguments) {
      return ObjectInspectorFactory.getStandardStructObjectInspector(
          List.of("n"), List.of(PrimitiveObjectInspectorFactory.javaLongObjectInspector));
    }

    @Override
    public void process(Object[] arguments) {
      rows++;
    }

    @Override
    public void close() throws HiveException {
      for (; rows >= 0; rows--) {
        forward(new Object[] {rows});
      }
    }
  }

  private static Step call(
      GenericUDTF function, boolean outer, List<Column> columns, List<Step> next) {
    return new TableFunction(
        new Frozen<>(UDTFDesc.class, new UDTFDesc(function, outer)),
        RowArguments.of(List.of(TABLE.column("items"))),
        columns,
        next);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void inlineGivesTheFieldsOfEachElement(boolean outer) throws Exception {
    List<List<Object>> expected = new ArrayList<>();
    for (List<Object> row : Task.rowsOf(BATCHES)) {
      List<?> items = row.get(2) == null ? List.of() : (List<?>) row.get(2);
      for (Object item : items.isEmpty() && outer ? Collections.singletonList(null) : items) {
        List<?> fields = item == null ? Arrays.asList(null, null) : (List<?>) item;
        expected.add(Arrays.asList(row.get(1), fields.get(0), fields.get(1)));
      }
    }
    List<Column> made =
        TABLE.column("items").type.child(0).children().stream()
            .map(type -> new Column("made", type))
            .toList();
    Step step =
        call(
            new GenericUDTFInline(),
            outer,
            made,
            Task.emit(List.of(TABLE.column("s"), made.get(0), made.get(1))));
    assertThat(new Task().run(TABLE, List.of(step), BATCHES)).isEqualTo(expected);
  }

  private static List<List<Object>> countDown(List<List<List<Object>>> batches) throws Exception {
    Column number = new Column("n", DataType.of(Kind.BIGINT));
    List<Step> emit =
        Task.emit(
            List.of(
                number,
                TABLE.column("s"),
                TABLE.translate("id + 1"),
                TABLE.translate("reverse(s)")));
    Step step =
        call(new CountDown(), false, List.of(number), List.of(new Filter(Literal.of(true), emit)));
    return new Task()
        .run(TABLE, List.of(new Filter(TABLE.translate("id = 7777"), List.of(step))), batches);
  }

  @Test
  void rowsMadeAtCloseJoinTheLastRowThatWentIn() throws Exception {
    List<List<Object>> passing =
        new ArrayList<>(Collections.nCopies(1500, Arrays.asList(7777L, "early", null)));
    passing.add(Arrays.asList(7777L, "last", null));
    assertThat(countDown(List.of(passing, BATCHES.get(1))))
        .isEqualTo(
            LongStream.rangeClosed(0, 1501)
                .mapToObj(i -> List.of(1501 - i, "last", 7778L, "tsal"))
                .toList());
  }

  @Test
  void rowsMadeAtCloseJoinNullsIfNoRowWentIn() throws Exception {
    assertThat(countDown(List.of())).containsExactly(Arrays.asList(0L, null, null, null));
  }
}
