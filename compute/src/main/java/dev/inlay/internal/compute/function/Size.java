package dev.inlay.internal.compute.function;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Kernel;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.compute.expr.Uses;
import dev.inlay.internal.compute.store.Results;
import dev.inlay.internal.vector.Positions;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** The length of a list or map, which is -1 for NULL. */
final class Size extends Expr {
  private static final long serialVersionUID = 1L;

  Size(Expr collection) {
    super(DataType.of(Kind.INT), collection);
  }

  @Override
  public Kernel compile(Scope scope) throws HiveException {
    Kernel collection = scope.kernel(argument(0));
    Results results = new Results();
    return () -> {
      View collections = collection.evaluate();
      long[] lengths = ((MultiValuedColumnVector) collections.base).lengths;
      int[] slots = collections.slots;
      boolean[] isNull = collections.isNull;
      long[] out = results.longs(collections.size);
      for (int i = 0, count = collections.size; i < count; i++) {
        out[i] = lengths[slots[i]] | -Positions.bit(isNull[i]);
      }
      return results.view(null);
    };
  }

  @Override
  public void use(List<Object> part, Uses uses) {
    uses.size(argument(0));
  }

  @Override
  protected Expr with(List<Expr> others) {
    return new Size(others.get(0));
  }

  @Override
  protected String name() {
    return "size";
  }
}
