package dev.inlay.internal.filter;

import dev.inlay.internal.vector.EntryFinder;
import dev.inlay.internal.vector.Positions;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/**
 * A view of each field that a filter reads. It is found once a batch, however many terms use it.
 */
final class FieldViews {
  private interface Step {
    void take(ColumnVector[] vectors, int rows);
  }

  private final DataType columns;
  private final Map<FieldPath, View> views = new HashMap<>();
  private final Allowance allowance = new Allowance();

  /** Each comes after its parent's. */
  private final List<Step> steps = new ArrayList<>();

  FieldViews(DataType columns) {
    this.columns = columns;
  }

  Allowance allowance() {
    return allowance;
  }

  /** The view that will have the field's value for each row. */
  View of(FieldPath field) {
    View view = views.get(field);
    if (view == null) {
      view = new View();
      steps.add(stepTo(field, view));
      views.put(field, view);
    }
    return view;
  }

  void pointAt(ColumnVector[] vectors, int rows) {
    for (Step step : steps) {
      step.take(vectors, rows);
    }
  }

  private Step stepTo(FieldPath field, View out) {
    FieldPath parent = field.parent();
    if (parent == null) {
      int column = columns.indexOf(field.name());
      return (vectors, rows) -> out.ofColumn(vectors[column], null, rows);
    }
    View outer = of(parent);
    DataType type = typeInBatch(parent);
    if (type.kind() == Kind.STRUCT) {
      int index = type.indexOf(field.name());
      return (vectors, rows) -> out.field(outer, index);
    }
    if (type.kind() == Kind.ARRAY) {
      EntryFinder finder = new EntryFinder(false);
      long[] indexes = new long[VectorizedRowBatch.DEFAULT_SIZE];
      Arrays.fill(indexes, (Long) field.subscript());
      return (vectors, rows) -> {
        finder.atIndex(outer, indexes, Positions.none(rows));
        finder.pick(EntryFinder.valuesOf(outer.base), out);
      };
    }
    DataType key = type.child(0);
    ValueSearch search =
        new ValueSearch(Ranges.of(key, Comparison.EQUAL, field.subscript()).bind(key), allowance);
    return (vectors, rows) -> search.in(outer).pick(EntryFinder.valuesOf(outer.base), out);
  }

  /** A batch may hold only some fields of a struct. */
  private DataType typeInBatch(FieldPath field) {
    FieldPath parent = field.parent();
    DataType outer = parent == null ? columns : typeInBatch(parent);
    return outer.child(
        outer.kind() == Kind.STRUCT ? outer.indexOf(field.name()) : outer.children().size() - 1);
  }
}
