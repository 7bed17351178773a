package dev.inlay.internal.compute.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.internal.compute.expr.Column;
import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Kernel;
import dev.inlay.internal.compute.expr.RowCall;
import dev.inlay.internal.compute.function.ScanConditions;
import dev.inlay.internal.compute.row.Inspectors;
import dev.inlay.internal.filter.Condition;
import dev.inlay.internal.filter.RowFilter;
import dev.inlay.internal.schema.Projection;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType.Kind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * Holds an expression to Hive's row evaluator on random batches. It must give the same values, also
 * with only the parts that it declares, and its scan condition must keep the rows that pass.
 */
public final class SameAsRowMode {
  private static final int[] BATCH_SIZES = {1, 40, 3, 90, 40, 1, 40, 130, 20, 40, 40, 40};

  private final SqlTable table;
  private final String sql;
  private final Expr expr;
  private final Random random;

  private SameAsRowMode(SqlTable table, String sql) throws Exception {
    this.table = table;
    this.sql = sql;
    expr = table.translate(sql);
    random = new Random(sql.hashCode() + Long.getLong("inlay.test.seed", 0));
  }

  /** Also checks that no part is left to the row evaluator. */
  public static void onKernels(SqlTable table, String sql) throws Exception {
    assertThat(check(table, sql).nodes()).as(sql).noneMatch(RowCall.class::isInstance);
  }

  public static Expr check(SqlTable table, String sql) throws Exception {
    SameAsRowMode comparison = new SameAsRowMode(table, sql);
    comparison.run();
    return comparison.expr;
  }

  /** Each text with each of the words in place of the mark. */
  public static Stream<String> each(String mark, String words, Stream<String> texts) {
    return texts
        .flatMap(text -> Arrays.stream(words.split(" ", -1)).map(word -> text.replace(mark, word)))
        .distinct();
  }

  private void run() throws Exception {
    SqlTable.RowMode hive = table.rowMode(sql);
    assertThat(Inspectors.hiveName(expr.type)).as(sql).isEqualTo(hive.inspector.getTypeName());
    Feed feed = new Feed(table, expr.columns(), random);
    Kernel kernel = feed.scope.kernel(expr);
    Projection used = table.projection(uses -> uses.whole(expr));
    int compared = 0;
    for (int size : BATCH_SIZES) {
      List<List<Object>> rows = new ArrayList<>();
      List<Object> expected = new ArrayList<>();
      for (List<Object> row : table.rows(random, size, expr.columns())) {
        if (addUnlessItFails(hive, row, expected)) {
          rows.add(row);
        }
      }
      if (rows.isEmpty()) {
        continue;
      }
      feed.show(rows);
      compare("", kernel.evaluate(), rows, expected);
      feed.show(rows.stream().map(row -> (List<?>) Plain.project(row, table.type, used)).toList());
      compare(" with only its declared parts", kernel.evaluate(), rows, expected);
      if (expr.type.kind() == Kind.BOOLEAN) {
        Condition condition = new ScanConditions(null).of(expr);
        checkKeeps(condition, true, rows, expected);
        checkKeeps(condition.negate(), false, rows, expected);
      }
      compared += rows.size();
    }
    assertThat(compared).as("rows on which Hive evaluates " + sql).isGreaterThan(30);
  }

  /** The rows that are left show that kernels fail only where Hive does. */
  private static boolean addUnlessItFails(
      SqlTable.RowMode hive, List<Object> row, List<Object> values) {
    try {
      return values.add(hive.value(row));
    } catch (HiveException refused) {
      return false;
    }
  }

  private void compare(String how, View result, List<List<Object>> rows, List<Object> expected) {
    List<Object> actual = Plain.values(result, expr.type);
    assertThat(actual.size()).isEqualTo(rows.size());
    for (int i = 0; i < rows.size(); i++) {
      if (!Objects.equals(actual.get(i), expected.get(i))) {
        throw new AssertionError(
            sql
                + how
                + " is "
                + actual.get(i)
                + ", and in Hive "
                + expected.get(i)
                + ", for "
                + describe(rows.get(i)));
      }
    }
  }

  private void checkKeeps(
      Condition condition, boolean wanted, List<List<Object>> rows, List<Object> expected) {
    ColumnVector[] vectors = new ColumnVector[table.columns.size()];
    for (Column column : expr.columns()) {
      int index = table.columns.indexOf(column);
      vectors[index] =
          new RandomVectors(column.type, random, true)
              .of(rows.stream().map(row -> row.get(index)).toList());
    }
    boolean[] matches = new boolean[rows.size()];
    new RowFilter(condition, table.type).test(vectors, rows.size(), matches);
    for (int i = 0; i < rows.size(); i++) {
      List<Object> row = rows.get(i);
      if (Objects.equals(expected.get(i), wanted)
          && !(matches[i] && condition.mayHold(() -> asPathFields(row)))) {
        throw new AssertionError(
            condition
                + " drops the "
                + (matches[i] ? "partition " : "row ")
                + describe(row)
                + ", where "
                + sql
                + " is "
                + wanted);
      }
    }
  }

  private Map<String, Object> asPathFields(List<Object> row) {
    Map<String, Object> fields = new HashMap<>();
    for (Column column : expr.columns()) {
      Object value = row.get(table.columns.indexOf(column));
      if (value instanceof BigDecimal decimal) {
        value = decimal.setScale(column.type.scale());
      } else if (value instanceof Double number && column.type.kind() == Kind.FLOAT) {
        value = number.floatValue();
      }
      if (!column.type.kind().isNested() && column.type.kind() != Kind.BINARY) {
        fields.put(column.name(), value);
      }
    }
    return fields;
  }

  private List<String> describe(List<Object> row) {
    return expr.columns().stream()
        .map(column -> column + "=" + row.get(table.columns.indexOf(column)))
        .toList();
  }
}
