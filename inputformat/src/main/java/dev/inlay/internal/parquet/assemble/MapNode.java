package dev.inlay.internal.parquet.assemble;

import dev.inlay.internal.schema.Projection;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;

/** A map: a list of keys and values in which no key is NULL or repeated. */
final class MapNode extends ListNode {
  private final DuplicateKeys duplicates = new DuplicateKeys();
  private final Node keys;

  MapNode(
      String name,
      Slots slots,
      BatchWeight weight,
      ColumnCursor cursor,
      Nesting inside,
      Node keys,
      Node values) {
    super(name, slots, weight, cursor, inside, Projection.NO_LIMIT, keys, values);
    this.keys = keys;
  }

  @Override
  public void finish(int expected) throws ColumnException {
    super.finish(expected);
    MapColumnVector maps = (MapColumnVector) vector;
    refuseNullKeys();
    duplicates.remove(
        maps, size, keys instanceof ValueNode ? ((ValueNode) keys).distinctText() : null);
  }
}
