package dev.inlay.internal.scan;

import dev.inlay.InlayException;
import dev.inlay.internal.schema.Projection;
import dev.inlay.internal.table.Partition;
import dev.inlay.internal.vector.Constant;
import dev.inlay.type.DataType;
import org.jspecify.annotations.Nullable;

/** A top-level column that a reader fills, from the files or from the path. */
final class Column {
  final String name;
  final DataType type;
  final Projection used;

  /** The path field's value, or null if the column is in the files. */
  final @Nullable Constant pathField;

  Column(String name, DataType type, Projection used, Partition partition) throws InlayException {
    this.name = name;
    this.type = type;
    this.used = used;
    int key = partition.keys().indexOf(name);
    pathField = key < 0 ? null : new Constant(partition.value(key, type));
  }
}
