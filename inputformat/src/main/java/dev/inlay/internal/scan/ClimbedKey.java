package dev.inlay.internal.scan;

import dev.inlay.InlayOption;
import dev.inlay.internal.schema.Binding;
import dev.inlay.internal.schema.FileField;
import dev.inlay.internal.schema.Inference;
import dev.inlay.internal.schema.Projection;
import dev.inlay.internal.schema.SchemaException;
import dev.inlay.internal.table.Partition;
import dev.inlay.internal.type.Scalars;
import dev.inlay.internal.vector.Constant;
import dev.inlay.internal.vector.Vectors;
import dev.inlay.type.DataType;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/**
 * Checks a path field that was found only by climbing against the file's column of that name. A
 * table at /lake/region=eu must not have its own region column replaced in silence.
 */
final class ClimbedKey {
  private final Partition partition;
  private final String name;
  private final DataType type;
  private final Binding binding;
  private final ColumnVector vector;
  private final ColumnVector expected;

  ClimbedKey(Partition partition, int key, FileField column) throws SchemaException {
    this.partition = partition;
    name = partition.keys().get(key);
    type = Inference.finish(Inference.typeOf(column));
    String text = partition.values().get(key);
    Object value = text == null ? null : Scalars.parse(text, type);
    if (type.kind().isNested() || (text != null && value == null)) {
      throw disagreement();
    }
    binding = Binding.of(name, type, column, Projection.ALL);
    vector = Vectors.create(type, VectorizedRowBatch.DEFAULT_SIZE);
    expected = Vectors.create(type, 1);
    new Constant(value).fill(expected, 1);
  }

  Binding binding() {
    return binding;
  }

  ColumnVector emptyVector() {
    vector.reset();
    return vector;
  }

  /** Checks the rows that have been read into the vector. */
  void check(int rows) throws SchemaException {
    for (int row = 0; row < rows; row++) {
      if (vector.isNull[row] != expected.isNull[0]
          || (!expected.isNull[0] && !Vectors.equal(vector, row, expected, 0))) {
        throw disagreement();
      }
    }
  }

  private SchemaException disagreement() {
    return new SchemaException(
        "its column "
            + name
            + " disagrees with the directory of that name at or above the input. Set "
            + InlayOption.ROOT.key()
            + " to "
            + partition.root()
            + " to use the directory's value, or to the input itself to use the file's.");
  }
}
