package dev.inlay.internal.parquet.assemble;

import dev.inlay.internal.parquet.variant.EncodedVariant;
import dev.inlay.internal.parquet.variant.KeyDictionary;
import dev.inlay.internal.parquet.variant.Variant;
import dev.inlay.internal.vector.Vectors;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.function.Supplier;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * A binary column of a VARIANT. One that is seldom needed is read only for the batches that ask.
 */
final class EncodedColumn {
  private final Node node;
  private final Leaf leaf;
  private final BytesColumnVector vector =
      (BytesColumnVector) Vectors.create(DataType.of(Kind.BINARY), 1);
  private int slots;
  private boolean loaded;

  EncodedColumn(Node node, Leaf leaf) {
    this.node = node;
    this.leaf = leaf;
  }

  /** Carries a failure out through {@link Variant}'s methods. */
  static final class Unreadable extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final ColumnException reason;

    Unreadable(ColumnException reason) {
      this.reason = reason;
    }
  }

  void begin() {
    loaded = false;
    if (!leaf.isDeferred()) {
      start();
    }
  }

  private void start() {
    vector.reset();
    node.begin(vector);
  }

  /** Says how many slots the batch has here. */
  void finish(int count) {
    slots = count;
  }

  BytesColumnVector values() {
    if (!loaded) {
      load();
    }
    return vector;
  }

  private void load() {
    try {
      if (leaf.isDeferred()) {
        start();
        leaf.catchUp();
      }
      node.finish(slots);
      loaded = true;
    } catch (ColumnException e) {
      throw new Unreadable(e);
    }
  }

  /** Null if the slot is NULL. */
  @Nullable Variant variantAt(int slot, Supplier<KeyDictionary> dictionary) {
    BytesColumnVector bytes = values();
    int start = bytes.start[slot];
    return bytes.isNull[slot]
        ? null
        : new EncodedVariant(bytes.vector[slot], start, start + bytes.length[slot], dictionary);
  }
}
