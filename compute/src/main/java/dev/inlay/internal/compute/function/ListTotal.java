package dev.inlay.internal.compute.function;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Kernel;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.compute.row.Inspectors;
import dev.inlay.internal.compute.store.Store;
import dev.inlay.internal.vector.EntryFinder;
import dev.inlay.internal.vector.SlotOrder;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;

/** {@code array_sum} and {@code array_avg}. */
final class ListTotal extends Expr {
  private static final long serialVersionUID = 1L;

  private final boolean average;

  ListTotal(DataType type, Expr list, boolean average) {
    super(type, list);
    this.average = average;
  }

  @Override
  public Kernel compile(Scope scope) throws HiveException {
    Kernel list = scope.kernel(argument(0));
    DataType element = argument(0).type.child(0);
    Total total = new Total(average, Inspectors.typeInfoOf(type));
    HiveDecimalWritable spare = new HiveDecimalWritable(0);
    Store results = Store.lasting(type);
    View elements = new View();
    View out = new View();
    return () -> {
      View lists = list.evaluate();
      ListColumnVector base = (ListColumnVector) lists.base;
      elements.of(base.child, base.childCount);
      results.reset(lists.size);
      for (int row = 0; row < lists.size; row++) {
        total.clear();
        int first = (int) base.offsets[lists.slots[row]];
        add(
            elements,
            element,
            first,
            first + EntryFinder.lengthAt(lists, base.lengths, row),
            total,
            spare);
        store(total, results, row);
      }
      return out.of(results.vector(), lists.size);
    };
  }

  private static void add(
      View elements, DataType type, int from, int to, Total total, HiveDecimalWritable spare) {
    for (int i = from; i < to; i++) {
      if (elements.isNull[i]) {
        continue;
      }
      int slot = elements.slots[i];
      if (elements.base instanceof DoubleColumnVector) {
        total.add(((DoubleColumnVector) elements.base).vector[slot]);
      } else if (type.kind() != Kind.DECIMAL) {
        total.add(((LongColumnVector) elements.base).vector[slot]);
      } else {
        total.add(SlotOrder.decimalAt(elements.base, slot, type, spare));
      }
    }
  }

  private void store(Total total, Store results, int row) throws HiveException {
    if (total.isNull()) {
      results.setNull(row);
    } else if (type.kind() == Kind.BIGINT) {
      results.setLong(row, total.asLong());
    } else if (type.kind() == Kind.DOUBLE) {
      results.setDouble(row, total.asDouble());
    } else {
      results.setDecimal(row, total.asDecimal());
    }
  }

  /** Only a sum of the widest numbers can overflow, which is an error. */
  @Override
  public boolean isSafe() {
    boolean mayOverflow =
        type.precision() == DataType.MAX_PRECISION
            || (!average && argument(0).type.child(0).kind() == Kind.BIGINT);
    return !mayOverflow && super.isSafe();
  }

  @Override
  protected Expr with(List<Expr> others) {
    return new ListTotal(type, others.get(0), average);
  }

  @Override
  protected String name() {
    return average ? "array_avg" : "array_sum";
  }
}
