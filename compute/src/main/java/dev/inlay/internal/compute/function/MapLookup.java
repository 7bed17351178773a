package dev.inlay.internal.compute.function;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Kernel;
import dev.inlay.internal.compute.expr.Literal;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.compute.expr.Uses;
import dev.inlay.internal.filter.FieldPath;
import dev.inlay.internal.type.Use;
import dev.inlay.internal.vector.EntryFinder;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.List;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/** A map's value for a key, which is NULL if the map lacks the key. */
final class MapLookup extends Expr {
  private static final long serialVersionUID = 1L;

  private MapLookup(Expr map, Expr key) {
    super(map.type.child(1), map, key);
  }

  static @Nullable Expr bind(Call call) {
    DataType keyType = call.argument(0).type.child(0);
    // Whether NaN or -0.0 is found depends on the class of Hive's map.
    Expr key =
        keyType.kind().isFloating() || keyType.kind().isNested()
            ? null
            : Convert.implicitly(call.argument(1), keyType);
    if (key == null) {
      return null;
    }
    Expr map = call.argument(0);
    return Conditional.unlessNull(
        key,
        map,
        map instanceof MapFromEntries
            ? ((MapFromEntries) map).lookUp(key)
            : new MapLookup(map, key));
  }

  /** The key if it is a constant that the reader can seek; otherwise null. */
  private @Nullable Object constant() {
    Kind kind = argument(1).type.kind();
    return kind == Kind.STRING || kind.isInteger() ? Literal.valueOf(argument(1)) : null;
  }

  @Override
  public Kernel compile(Scope scope) throws HiveException {
    EntrySearch search = new EntrySearch(argument(0), argument(1), false, scope);
    View out = new View();
    return () -> {
      View maps = search.run();
      return search.finder.pick(EntryFinder.valuesOf(maps.base), out);
    };
  }

  @Override
  public void use(List<Object> part, Uses uses) {
    Object key = constant();
    argument(0).use(Uses.within(part, key == null ? Use.Mark.EACH : new Use.Subscript(key)), uses);
    uses.whole(argument(1));
  }

  @Override
  public @Nullable FieldPath asPath() {
    FieldPath map = argument(0).asPath();
    Object key = constant();
    return map == null || key == null ? null : map.value(key);
  }

  @Override
  protected Expr with(List<Expr> others) {
    return new MapLookup(others.get(0), others.get(1));
  }

  @Override
  protected String name() {
    return "[]";
  }

  @Override
  public String toString() {
    return argument(0) + "[" + argument(1) + "]";
  }
}
