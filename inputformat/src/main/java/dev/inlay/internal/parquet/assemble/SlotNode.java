package dev.inlay.internal.parquet.assemble;

import dev.inlay.internal.parquet.decode.DecodeException;
import dev.inlay.internal.vector.Vectors;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;

/** A node whose slots come from one column's levels. */
abstract class SlotNode implements Node {
  private static final ColumnVector NOT_BEGUN = new LongColumnVector(0);

  private final String name;
  private final BatchWeight weight;
  final Slots slots;
  ColumnVector vector = NOT_BEGUN;

  /** Slots filled in this batch. */
  int size;

  SlotNode(String name, Slots slots, BatchWeight weight) {
    this.name = name;
    this.slots = slots;
    this.weight = weight;
  }

  @Override
  public void begin(ColumnVector target) {
    vector = target;
    size = 0;
  }

  /** Appends the slots that start in the window's entries {@code [from, to)}. */
  abstract void append(int from, int to);

  /** Makes room for more slots. This may replace the arrays of the vector, and of its fields. */
  final void reserve(int more, int bytesPerSlot) {
    weigh((long) more * bytesPerSlot);
    Vectors.reserve(vector, size + more);
  }

  final void weigh(long bytes) {
    weight.add(bytes);
  }

  @Override
  public void finish(int expected) throws ColumnException {
    if (size != expected) {
      throw failure(
          DecodeException.corrupt("its levels disagree with those of the columns beside it"));
    }
  }

  final ColumnException failure(Exception reason) {
    return new ColumnException(name, reason);
  }
}
