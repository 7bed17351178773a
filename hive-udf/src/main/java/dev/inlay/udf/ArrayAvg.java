package dev.inlay.udf;

import org.apache.hadoop.hive.ql.exec.Description;

/** {@code array_avg(list)}. */
@Description(
    name = "array_avg",
    value =
        "_FUNC_(array) - Returns the average of an array's non-null numbers, or NULL if it has none.",
    extended = "Example:\n  > SELECT _FUNC_(array(1, NULL, 3));\n  2.0")
public final class ArrayAvg extends ArrayTotal {
  @Override
  boolean isAverage() {
    return true;
  }
}
