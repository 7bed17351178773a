package dev.inlay.internal.compute.function;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Kernel;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.compute.expr.Uses;
import dev.inlay.internal.compute.store.Results;
import dev.inlay.internal.vector.EntryFinder;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** The keys or the values of a map, as a list. A NULL map gives an empty list. */
final class MapSide extends Expr {
  private static final long serialVersionUID = 1L;

  private final boolean keys;

  MapSide(Expr map, boolean keys) {
    super(DataType.array(map.type.child(keys ? 0 : 1)), map);
    this.keys = keys;
  }

  @Override
  public Kernel compile(Scope scope) throws HiveException {
    Kernel map = scope.kernel(argument(0));
    Results offsets = new Results();
    Results lengths = new Results();
    SharedLists result = new SharedLists();
    View out = new View();
    return () -> {
      View maps = map.evaluate();
      MapColumnVector base = (MapColumnVector) maps.base;
      long[] starts = offsets.longs(maps.size);
      long[] sizes = lengths.longs(maps.size);
      for (int i = 0; i < maps.size; i++) {
        sizes[i] = EntryFinder.lengthAt(maps, base.lengths, i);
        starts[i] = base.offsets[maps.slots[i]] & (-sizes[i] >> 63);
      }
      return out.of(
          result.of(starts, sizes, keys ? base.keys : base.values, base.childCount), maps.size);
    };
  }

  @Override
  public void use(List<Object> part, Uses uses) {
    uses.size(argument(0));
    if (!keys) {
      uses.each(argument(0), Uses.ofEntries(part));
    }
  }

  @Override
  protected Expr with(List<Expr> others) {
    return new MapSide(others.get(0), keys);
  }

  @Override
  protected String name() {
    return keys ? "map_keys" : "map_values";
  }
}
