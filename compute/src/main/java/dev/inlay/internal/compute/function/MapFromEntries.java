package dev.inlay.internal.compute.function;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Uses;
import dev.inlay.internal.compute.row.RowExpressions;
import dev.inlay.type.DataType;
import java.util.List;

/** A map from a list of keys and values. A lookup in it builds no map: see {@link #lookUp}. */
final class MapFromEntries extends Shortcut {
  private static final long serialVersionUID = 1L;

  MapFromEntries(DataType type, List<Expr> list, RowExpressions onRows) {
    super(type, list, onRows);
  }

  /** The value of the last entry that has the key. */
  Expr lookUp(Expr key) {
    Expr entries = argument(0);
    return Field.of(new Subscript(entries, new LastIndexOf(Field.of(entries, 0), key)), 1);
  }

  @Override
  Attempt attempt() {
    return values -> null;
  }

  @Override
  public void use(List<Object> part, Uses uses) {
    List<String> fields = argument(0).type.child(0).names();
    uses.each(argument(0), Uses.within(Uses.WHOLE, fields.get(0)));
    uses.each(argument(0), Uses.within(Uses.ofEntries(part), fields.get(1)));
  }

  @Override
  protected Expr with(List<Expr> others) {
    return new MapFromEntries(type, others, onRows);
  }

  @Override
  protected String name() {
    return "map_from_entries";
  }
}
