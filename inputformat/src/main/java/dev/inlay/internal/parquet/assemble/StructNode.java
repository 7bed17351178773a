package dev.inlay.internal.parquet.assemble;

import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;

/** A struct. Its nullness comes from the levels, never from its fields' values. */
final class StructNode extends SlotNode {
  /** A field that is not read still has a slot for each of the struct's. */
  private static final int BYTES_PER_UNREAD_FIELD = 12;

  private final Node[] fields;
  private final int bytesPerSlot;

  StructNode(String name, Slots slots, BatchWeight weight, Node[] fields) {
    super(name, slots, weight);
    this.fields = fields;
    bytesPerSlot =
        1
            + BYTES_PER_UNREAD_FIELD
                * (int) Arrays.stream(fields).filter(NullNode.class::isInstance).count();
  }

  @Override
  public void begin(ColumnVector target) {
    super.begin(target);
    for (int i = 0; i < fields.length; i++) {
      fields[i].begin(((StructColumnVector) target).fields[i]);
    }
  }

  @Override
  void append(int from, int to) {
    int count = slots.count(from, to);
    reserve(count, bytesPerSlot);
    slots.markNulls(from, to, vector, size);
    size += count;
  }

  @Override
  public void finish(int expected) throws ColumnException {
    super.finish(expected);
    for (Node field : fields) {
      field.finish(size);
    }
  }
}
