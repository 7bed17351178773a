package dev.inlay.internal.filter;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A SQL condition with no NOT in it.
 *
 * <p>{@link #negate} pushes a NOT into the leaves, which keeps SQL's three-valued logic: where a
 * condition is NULL, so is its negation. The only question left is then whether it is TRUE.
 */
public abstract class Condition {
  public static final Condition TRUE = Fixed.of(true, "TRUE");
  public static final Condition FALSE = Fixed.of(false, "FALSE");
  public static final Condition NULL = Fixed.of(false, "NULL");

  /** Something that only the engine can judge. It and its negation may hold for any row. */
  public static final Condition UNKNOWN = Fixed.of(true, "UNKNOWN");

  Condition() {}

  public static Condition all(List<Condition> parts) {
    return Junction.of(true, parts);
  }

  public static Condition any(List<Condition> parts) {
    return Junction.of(false, parts);
  }

  /**
   * A condition on these fields that cannot be decided before the scan, such as {@code dt <
   * rand()}. It keeps what {@link #UNKNOWN} keeps, and lets the guard give the reason.
   */
  public static Condition undecidable(List<FieldPath> fields) {
    return new Undecidable(fields);
  }

  public abstract Condition negate();

  /** False only if the evidence shows that this is TRUE for no row. */
  public abstract boolean mayHold(Evidence evidence);

  /**
   * Whether this keeps a scan to some values of the given columns. Leaving out a few values or NULL
   * does not count.
   */
  public abstract boolean confines(Collection<String> columns);

  /** Whether any one part of this, taken alone, {@link #confines} the columns. */
  public boolean partlyConfines(Collection<String> columns) {
    return confines(columns);
  }

  /** Whether a part of this that is on one of the columns is {@link #undecidable}. */
  public boolean isUndecidableOn(Collection<String> columns) {
    return false;
  }

  /** Values of one of the columns for which this may hold, whatever the others' values are. */
  Ranges alwaysKept(FieldPath key, Collection<String> columns) {
    return Collections.disjoint(columns(), columns) && !confines(columns)
        ? Ranges.NONE.complement()
        : Ranges.NONE;
  }

  /** Whether part of this is a function, whose form does not show what it keeps. */
  boolean isComputed() {
    return false;
  }

  /** Those of the columns that this depends on. */
  final List<FieldPath> fieldsAmong(Collection<String> columns) {
    Set<FieldPath> fields = new LinkedHashSet<>();
    addFields(fields);
    fields.removeIf(field -> !field.isColumn() || !columns.contains(field.column()));
    return new ArrayList<>(fields);
  }

  /** Adds the fields that this depends on. */
  public abstract void addFields(Collection<FieldPath> fields);

  /** Adds the fields that a {@link RowFilter} of this reads. */
  public void addRowFields(Collection<FieldPath> fields) {
    addFields(fields);
  }

  /** Whether part of this is {@link #UNKNOWN}. */
  public boolean isOpen() {
    return this == UNKNOWN;
  }

  /** Prepares to test each batch that the views are pointed at. */
  abstract RowTest bind(FieldViews views);

  /** The top-level columns that this depends on. */
  public final Set<String> columns() {
    List<FieldPath> fields = new ArrayList<>();
    addFields(fields);
    return fields.stream()
        .map(FieldPath::column)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** A condition that is the same for every row. */
  private static final class Fixed extends Condition {
    private final boolean keepsRows;
    private final String name;

    private Fixed(boolean keepsRows, String name) {
      this.keepsRows = keepsRows;
      this.name = name;
    }

    static Condition of(boolean keepsRows, String name) {
      return new Fixed(keepsRows, name);
    }

    @Override
    public Condition negate() {
      return this == TRUE ? FALSE : this == FALSE ? TRUE : this;
    }

    @Override
    public boolean mayHold(Evidence evidence) {
      return keepsRows;
    }

    @Override
    public boolean confines(Collection<String> columns) {
      return !keepsRows;
    }

    @Override
    public void addFields(Collection<FieldPath> fields) {}

    @Override
    RowTest bind(FieldViews views) {
      return (rows, matches) -> Arrays.fill(matches, 0, rows, keepsRows);
    }

    @Override
    public String toString() {
      return name;
    }
  }
}
