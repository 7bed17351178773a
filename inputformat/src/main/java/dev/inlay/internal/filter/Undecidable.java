package dev.inlay.internal.filter;

import java.util.Collection;
import java.util.Collections;
import java.util.List;

/** Like {@link Condition#UNKNOWN}, but the guard can tell which fields it is on. */
final class Undecidable extends Condition {
  private final List<FieldPath> fields;

  Undecidable(List<FieldPath> fields) {
    this.fields = fields;
  }

  @Override
  public Condition negate() {
    return this;
  }

  @Override
  public boolean mayHold(Evidence evidence) {
    return true;
  }

  @Override
  public boolean confines(Collection<String> columns) {
    return false;
  }

  @Override
  public boolean isUndecidableOn(Collection<String> columns) {
    return !Collections.disjoint(columns(), columns);
  }

  @Override
  public boolean isOpen() {
    return true;
  }

  @Override
  public void addFields(Collection<FieldPath> all) {
    all.addAll(fields);
  }

  @Override
  public void addRowFields(Collection<FieldPath> all) {}

  @Override
  RowTest bind(FieldViews views) {
    return UNKNOWN.bind(views);
  }
}
