package dev.inlay.internal.parquet.assemble;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.vector.Vectors;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** A field that the file lacks or the scan does not use. */
final class NullNode implements Node {
  private @Nullable ColumnVector vector;

  @Override
  public void begin(ColumnVector target) {
    vector = target;
  }

  @Override
  public void finish(int slots) {
    Vectors.fillWithNulls(requireNonNull(vector), slots);
  }
}
