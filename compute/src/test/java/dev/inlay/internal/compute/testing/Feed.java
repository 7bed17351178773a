package dev.inlay.internal.compute.testing;

import dev.inlay.internal.compute.expr.Column;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.vector.View;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Shows rows to a scope as a scan would: some batches have other rows in between. */
public final class Feed {
  public final Scope scope = Scope.root(null);
  private final SqlTable table;
  private final Random random;
  private final Map<Column, RandomVectors> layouts = new LinkedHashMap<>();
  private final Map<Column, View> views = new HashMap<>();

  public Feed(SqlTable table, Collection<Column> columns, Random random) {
    this.table = table;
    this.random = random;
    for (Column column : columns) {
      layouts.put(column, new RandomVectors(column.type, random, false));
      views.put(column, new View());
      scope.define(column, () -> views.get(column));
    }
  }

  public void show(List<? extends List<?>> rows) {
    List<List<?>> batch = new ArrayList<>();
    int[] selected = random.nextBoolean() ? new int[rows.size()] : null;
    List<List<Object>> others = table.rows(random, selected == null ? 0 : 16, layouts.keySet());
    for (int i = 0; i < rows.size(); i++) {
      if (selected != null) {
        if (random.nextInt(3) == 0) {
          batch.add(others.get(i % others.size()));
        }
        selected[i] = batch.size();
      }
      batch.add(rows.get(i));
    }
    layouts.forEach(
        (column, layout) -> {
          int index = table.columns.indexOf(column);
          Object first = rows.get(0).get(index);
          boolean repeats =
              !column.type.kind().isNested()
                  && rows.stream().allMatch(row -> Objects.equals(first, row.get(index)));
          ColumnVector vector =
              layout.of(
                  repeats
                      ? Collections.singletonList(first)
                      : batch.stream().map(row -> row.get(index)).toList());
          vector.isRepeating = repeats;
          views.get(column).ofColumn(vector, selected, rows.size());
        });
    scope.start(rows.size());
  }
}
