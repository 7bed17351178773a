package dev.inlay.filter;

import dev.inlay.type.DataType;
import dev.inlay.type.Dictionaries;
import java.util.Collection;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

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
  public RowTest bind(DataType columns, Dictionaries dictionaries) {
    FieldPath.Locator locator = list.bind(columns, dictionaries);
    OncePerEntry elements = new OncePerEntry(element.slotTest(), dictionaries);
    int[] slots = new int[VectorizedRowBatch.DEFAULT_SIZE];
    return (vectors, rows, matches) -> {
      ListColumnVector lists = (ListColumnVector) locator.locate(vectors, rows, slots);
      FieldPath.dropNulls(lists, rows, slots);
      ValueSet.SlotTest test = elements.on(lists.child);
      for (int row = 0; row < rows; row++) {
        matches[row] =
            wanted == (slots[row] >= 0 && test.find(lists, slots[row], lists.child) >= 0);
      }
    };
  }
}
