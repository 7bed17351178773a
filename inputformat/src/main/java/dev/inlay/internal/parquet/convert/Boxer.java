package dev.inlay.internal.parquet.convert;

import dev.inlay.internal.parquet.decode.Values;

/** Reads one value as an object. Only rare conversions go this slow way. */
interface Boxer<T> {
  T box(Values values, int index);
}
