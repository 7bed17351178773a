package dev.inlay.internal.compute.step;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.RowArguments;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.compute.testing.Feed;
import dev.inlay.internal.compute.testing.HiveObjects;
import dev.inlay.internal.compute.testing.Plain;
import dev.inlay.internal.compute.testing.SqlTable;
import dev.inlay.internal.schema.Projection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;

/** Runs steps over batches of plain rows, and collects the rows that leave them. */
final class Task implements Host {
  long memory = Long.MAX_VALUE;
  int wanted = Integer.MAX_VALUE;

  /** How many rows had left when the input ended. */
  int emittedEarly;

  private final List<List<Object>> emitted = new ArrayList<>();

  static List<Step> emit(List<? extends Expr> values) {
    return List.of(new Exit(0, List.of(), RowArguments.of(List.copyOf(values)), ""));
  }

  static List<List<List<Object>>> batches(SqlTable table, long seed, int... sizes) {
    Random random = new Random(seed);
    return Arrays.stream(sizes).mapToObj(size -> table.rows(random, size, table.columns)).toList();
  }

  static List<List<Object>> rowsOf(List<List<List<Object>>> batches) {
    return batches.stream().flatMap(List::stream).toList();
  }

  /** The steps get only the parts that they declare. */
  List<List<Object>> run(SqlTable table, List<Step> steps, List<List<List<Object>>> batches)
      throws Exception {
    Projection used = table.projection(uses -> steps.forEach(step -> step.use(uses)));
    Feed feed =
        new Feed(
            table,
            table.columns.stream().filter(column -> used.field(column.name()) != null).toList(),
            new Random(1));
    Stage first = Step.start(steps, feed.scope, this);
    for (List<List<Object>> batch : batches) {
      feed.show(batch.stream().map(row -> (List<?>) Plain.project(row, table.type, used)).toList());
      first.push();
    }
    emittedEarly = emitted.size();
    first.finish();
    return emitted;
  }

  @Override
  public Stage open(Exit exit, Scope scope) throws HiveException {
    RowArguments.Rows rows = exit.values.start(scope);
    ObjectInspector[] inspectors = rows.inspectors();
    return new Stage() {
      @Override
      public void push() throws HiveException {
        assertThat(scope.size()).isPositive();
        rows.load();
        for (int row = 0; row < scope.size(); row++) {
          Object[] objects = rows.at(row);
          emitted.add(
              IntStream.range(0, objects.length)
                  .mapToObj(i -> HiveObjects.plain(objects[i], inspectors[i]))
                  .toList());
        }
      }

      @Override
      public void finish() {}
    };
  }

  @Override
  public long memoryForGroups() {
    return memory;
  }

  @Override
  public boolean isDone() {
    return emitted.size() >= wanted;
  }
}
