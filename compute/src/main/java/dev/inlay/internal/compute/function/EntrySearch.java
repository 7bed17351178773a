package dev.inlay.internal.compute.function;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Kernel;
import dev.inlay.internal.compute.expr.Literal;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.vector.EntryFinder;
import dev.inlay.internal.vector.SlotOrder;
import dev.inlay.internal.vector.SlotTest;
import dev.inlay.internal.vector.Vectors;
import dev.inlay.internal.vector.View;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/** Seeks a value among the elements of each list, or the keys of each map. */
final class EntrySearch {
  final EntryFinder finder;

  private final Kernel collection;
  private final Kernel value;
  private final SlotOrder order;
  private final @Nullable SlotTest isConstant;

  EntrySearch(Expr collection, Expr value, boolean last, Scope scope) throws HiveException {
    finder = new EntryFinder(last);
    this.collection = scope.kernel(collection);
    this.value = scope.kernel(value);
    order = SlotOrder.of(value.type);
    isConstant = Literal.valueOf(value) == null ? null : equalTo((Literal) value, order);
  }

  private static SlotTest equalTo(Literal literal, SlotOrder order) {
    ColumnVector constant = literal.toVector();
    return constant instanceof BytesColumnVector
        ? (vector, slot) -> Vectors.equal(vector, slot, constant, 0)
        : (vector, slot) -> order.compare(vector, slot, constant, 0) == 0;
  }

  /** Leaves the match of each row in the finder, and returns the lists or maps. */
  View run() throws HiveException {
    View collections = collection.evaluate();
    if (isConstant != null) {
      finder.passing(collections, isConstant);
    } else {
      finder.equalTo(collections, value.evaluate(), order);
    }
    return collections;
  }
}
