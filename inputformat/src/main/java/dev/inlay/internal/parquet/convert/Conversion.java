package dev.inlay.internal.parquet.convert;

import dev.inlay.internal.parquet.decode.Values;

/** Rewrites a run of values in place. A dictionary is converted once, not once for each row. */
public interface Conversion {
  Conversion NONE = (values, count) -> {};

  /** Throws {@link ArithmeticException} if a value does not fit the new type. */
  void apply(Values values, int count);

  default Conversion then(Conversion next) {
    if (this == NONE || next == NONE) {
      return this == NONE ? next : this;
    }
    return (values, count) -> {
      apply(values, count);
      next.apply(values, count);
    };
  }
}
