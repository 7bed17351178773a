package dev.inlay.internal.parquet.variant;

import dev.inlay.internal.parquet.decode.Values;
import dev.inlay.internal.schema.StoredType;
import org.jspecify.annotations.Nullable;

/** One value in a VARIANT, encoded or shredded. It is valid for its batch. */
public interface Variant {
  /** What a value is. */
  enum Shape {
    NULL,
    SCALAR,
    ARRAY,
    OBJECT
  }

  Shape shape();

  /** Makes a scalar the first of the values, in the form of the type that is returned. */
  StoredType load(Values into);

  /** How many elements or members there are. */
  int size();

  /** An element or a member; null if it is missing. */
  @Nullable Variant child(int index);

  /** A member's name. The members come in any order. */
  Key key(int index);
}
