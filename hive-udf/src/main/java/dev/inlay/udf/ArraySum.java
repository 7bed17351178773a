package dev.inlay.udf;

import org.apache.hadoop.hive.ql.exec.Description;

/** {@code array_sum(list)}. */
@Description(
    name = "array_sum",
    value =
        "_FUNC_(array) - Returns the sum of an array's non-null numbers, or NULL if it has none.",
    extended = "Example:\n  > SELECT _FUNC_(array(1, NULL, 3));\n  4")
public final class ArraySum extends ArrayTotal {
  @Override
  boolean isAverage() {
    return false;
  }
}
