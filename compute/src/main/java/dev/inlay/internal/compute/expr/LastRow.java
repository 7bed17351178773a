package dev.inlay.internal.compute.expr;

import dev.inlay.internal.compute.store.Store;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * A copy of what an expansion takes from the last row of a batch. Hive joins the rows that a table
 * function makes as it closes to the last row that went in.
 */
public final class LastRow {
  private final List<Kernel> sources = new ArrayList<>();
  private final List<Store> copies = new ArrayList<>();
  private boolean inUse;

  /** A kernel that gives the source's values, or the copy as row 0 once that is in use. */
  Kernel keep(DataType type, Kernel source) {
    Store copy = Store.lasting(type);
    copy.reset(1);
    copy.setNull(0);
    sources.add(source);
    copies.add(copy);
    View out = new View();
    return () -> inUse ? out.of(copy.vector(), 1) : source.evaluate();
  }

  public void copy(int row) throws HiveException {
    for (int i = 0; i < sources.size(); i++) {
      copies.get(i).reset(1);
      copies.get(i).set(0, sources.get(i).evaluate(), row);
    }
  }

  public void use() {
    inUse = true;
  }
}
