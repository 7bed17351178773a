package dev.inlay.internal.parquet.skip;

import dev.inlay.internal.filter.FieldTest;
import dev.inlay.internal.parquet.page.FloatFields;
import org.jspecify.annotations.Nullable;

/** The believed statistics of a chunk or a page. */
final class Summary {
  /** For any of the counts. parquet-java writes it too, with statistics turned off. */
  static final long UNKNOWN = FloatFields.UNCOUNTED;

  final @Nullable Bounds bounds;
  final long nulls;
  private final StoredColumn column;
  private final long entries;
  private final long nans;

  Summary(StoredColumn column, @Nullable Bounds bounds, long entries, long nulls, long nans) {
    this.column = column;
    this.bounds = bounds;
    this.entries = entries;
    this.nulls = nulls;
    this.nans = nans;
  }

  static Summary nothing(StoredColumn column) {
    return new Summary(column, null, UNKNOWN, UNKNOWN, UNKNOWN);
  }

  /** False if the statistics contradict one another or the schema. */
  boolean isPossible() {
    return nulls >= UNKNOWN
        && nans >= UNKNOWN
        && (nulls <= 0 || column.leaf.maxDefinition() > 0)
        && (entries == UNKNOWN || Math.max(0, nans) <= entries - Math.max(0, nulls))
        && (bounds == null || !(bounds.isReversed() || hasOnlyNullAndNan()));
  }

  boolean isAllNull() {
    return nulls > 0 && nulls == entries;
  }

  private boolean hasOnlyNullAndNan() {
    return isAllNull() || (nans > 0 && nans + Math.max(0, nulls) == entries);
  }

  /** Writers disagree on whether a NULL parent counts, so only a column's count proves none. */
  boolean nullMayPass(FieldTest test) {
    return test.passesNull() && !(nulls == 0 && test.field().isColumn());
  }

  boolean valueMayPass(FieldTest test) {
    if (!test.passesSomeValue() || isAllNull()) {
      return false;
    }
    // Writers leave NaN out of the bounds.
    if (nans != 0 && column.passesNan(test)) {
      return true;
    }
    return !hasOnlyNullAndNan() && (bounds == null || column.mayPassWithin(test, bounds));
  }
}
