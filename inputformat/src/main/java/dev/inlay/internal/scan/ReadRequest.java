package dev.inlay.internal.scan;

import static java.util.Objects.requireNonNull;

import dev.inlay.InlayException;
import dev.inlay.InlayOption;
import dev.inlay.internal.Options;
import dev.inlay.internal.filter.Condition;
import dev.inlay.internal.filter.FieldPath;
import dev.inlay.internal.schema.Projection;
import dev.inlay.internal.schema.SchemaException;
import dev.inlay.internal.type.Use;
import dev.inlay.internal.vector.Vectors;
import dev.inlay.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/** What a task wants in its batches. */
public final class ReadRequest {
  final DataType table;
  final DataType batch;
  final Projection used;
  final Condition filter;

  /** The columns and fields that a test of rows reads. */
  final DataType filterColumns;

  /** Whether only rows that match may be returned. Otherwise the engine filters them again. */
  final boolean exact;

  final boolean byPosition;
  final boolean fieldsByPosition;
  final boolean everyInt96IsInstant;
  private final boolean skips;

  private ReadRequest(
      DataType table,
      DataType batch,
      Projection used,
      Condition filter,
      boolean exact,
      Options options)
      throws InlayException {
    this.table = table;
    this.batch = batch;
    this.used = used;
    this.filter = filter;
    this.exact = exact;
    byPosition = options.isOn(InlayOption.COLUMNS_BY_POSITION);
    fieldsByPosition = options.matchesFieldsByPosition();
    everyInt96IsInstant = options.takesEveryInt96AsInstant();
    skips = options.isOn(InlayOption.SKIPPING);
    List<FieldPath> fields = new ArrayList<>();
    filter.addRowFields(fields);
    filterColumns =
        project(
                table,
                fields.stream()
                    .map(field -> field.use().inEveryEntry())
                    .collect(Collectors.toList()))
            .prune(table);
  }

  static Projection project(DataType table, List<Use> uses) throws InlayException {
    try {
      return Projection.of(table, uses);
    } catch (SchemaException e) {
      throw new InlayException("Cannot choose the columns to read: " + e.getMessage(), e);
    }
  }

  /** Batches of some of the table's fields, with exactly the rows that match. */
  static ReadRequest exact(
      DataType table, DataType batch, Projection used, Condition filter, Options options)
      throws InlayException {
    return new ReadRequest(table, batch, used, filter, true, options);
  }

  /** Batches laid out like the table, in which unused fields are NULL and any row may not match. */
  public static ReadRequest advisory(
      DataType table, List<Use> uses, Condition filter, Options options) throws InlayException {
    List<Use> wholeColumns =
        uses.stream().map(use -> Use.of(use.column())).collect(Collectors.toList());
    return new ReadRequest(
        table,
        table,
        project(table, options.isOn(InlayOption.SKIPPING) ? uses : wholeColumns),
        filter,
        false,
        options);
  }

  /**
   * What the filter reads of a used column of the batch. It is null if the filter reads none of it,
   * or needs more than the batch holds.
   */
  @Nullable DataType testedInBatch(int column) {
    String name = batch.names().get(column);
    int tested = filterColumns.indexOf(name);
    return tested >= 0
            && requireNonNull(used.field(name)).keepsAllEntries()
            && covers(batch.child(column), filterColumns.child(tested))
        ? filterColumns.child(tested)
        : null;
  }

  /** Whether one pruned form of a type has all the fields of another. */
  private static boolean covers(DataType type, DataType needed) {
    for (int i = 0; i < needed.children().size(); i++) {
      int child = needed.names().isEmpty() ? i : type.indexOf(needed.names().get(i));
      if (child < 0 || !covers(type.child(child), needed.child(i))) {
        return false;
      }
    }
    return true;
  }

  /** Whether there is a filter by which rows may be skipped. */
  boolean skipsRows() {
    return skips && filter != Condition.TRUE;
  }

  /** The type of the batch's first vectors. */
  public DataType batchType() {
    return batch;
  }

  /**
   * An empty batch with a vector for each used column, and null for the others. Unless the request
   * is exact, its strings may be dictionary ids.
   */
  public VectorizedRowBatch createBatch() {
    VectorizedRowBatch created = new VectorizedRowBatch(batch.names().size());
    for (int column = 0; column < created.numCols; column++) {
      if (used.field(batch.names().get(column)) != null) {
        created.cols[column] =
            exact
                ? TestedStrings.create(batch.child(column), testedInBatch(column))
                : Vectors.createWithIds(batch.child(column), 1);
      }
    }
    created.size = 0;
    return created;
  }
}
