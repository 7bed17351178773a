package dev.inlay.internal.filter;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is known of some rows without reading them. */
public interface Evidence {
  /** The columns that have one value in all the rows, as {@link Scalars}' objects or null. */
  Map<String, @Nullable Object> constants();

  /** False only if no row can pass a test of a field that is not constant. */
  default boolean mayPass(FieldTest test) {
    return true;
  }
}
