package dev.inlay.internal.filter;

import dev.inlay.type.DataType;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** A condition bound to the columns of a batch. Not thread-safe. */
public final class RowFilter {
  private final FieldViews views;
  private final RowTest test;

  public RowFilter(Condition condition, DataType columns) {
    views = new FieldViews(columns);
    test = condition.bind(views);
  }

  /** Sets, for each of the first rows, whether the condition is TRUE. */
  public void test(ColumnVector[] vectors, int rows, boolean[] matches) {
    views.pointAt(vectors, rows);
    test.test(rows, matches);
  }
}
