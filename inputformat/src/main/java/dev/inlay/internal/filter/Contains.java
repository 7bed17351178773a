package dev.inlay.internal.filter;

import dev.inlay.internal.vector.View;
import java.util.Collection;

/** Whether some element of a list passes a test, or whether none does. */
final class Contains extends Condition {
  private final FieldPath list;
  private final FieldTest element;
  private final boolean wanted;

  Contains(FieldPath list, FieldTest element, boolean wanted) {
    this.list = list;
    this.element = element;
    this.wanted = wanted;
  }

  @Override
  public Condition negate() {
    return new Contains(list, element, !wanted);
  }

  @Override
  public boolean mayHold(Evidence evidence) {
    return !wanted || evidence.mayPass(element);
  }

  @Override
  public boolean confines(Collection<String> columns) {
    return false;
  }

  @Override
  public void addFields(Collection<FieldPath> fields) {
    fields.add(list);
  }

  @Override
  RowTest bind(FieldViews views) {
    View lists = views.of(list);
    ValueSearch search = new ValueSearch(element.slotTest(), views.allowance());
    return (rows, matches) -> {
      boolean[] missing = search.in(lists).missing();
      for (int row = 0; row < rows; row++) {
        matches[row] = missing[row] != wanted;
      }
    };
  }
}
