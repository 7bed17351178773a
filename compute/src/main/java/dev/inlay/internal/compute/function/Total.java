package dev.inlay.internal.compute.function;

import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** The sum or average of one list's non-null elements, for the row function and for the kernel. */
public final class Total {
  private final boolean average;
  private final TypeInfo resultType;
  private final HiveDecimalWritable decimal = new HiveDecimalWritable(0);
  private int count;
  private long whole;

  /** How many times {@link #whole} has wrapped upwards, less the times downwards. */
  private long wraps;

  private double floating;

  public Total(boolean average, TypeInfo resultType) {
    this.average = average;
    this.resultType = resultType;
  }

  public void clear() {
    count = 0;
    whole = 0;
    wraps = 0;
    floating = 0;
    decimal.setFromLong(0);
  }

  public void add(long value) {
    long sum = whole + value;
    if (((whole ^ sum) & (value ^ sum)) < 0) {
      wraps += Long.signum(value);
    }
    whole = sum;
    count++;
  }

  public void add(double value) {
    floating += value;
    count++;
  }

  public void add(HiveDecimalWritable value) {
    decimal.mutateAdd(value);
    count++;
  }

  /** Like SQL's sum and avg, the result is NULL if there are no values. */
  public boolean isNull() {
    return count == 0;
  }

  public long asLong() throws HiveException {
    if (wraps != 0) {
      throw overflow();
    }
    return whole;
  }

  public double asDouble() {
    double sum = floating + (double) whole + (double) wraps * 0x1p64;
    return average ? sum / count : sum;
  }

  /** Call once for each list. */
  public HiveDecimalWritable asDecimal() throws HiveException {
    if (average) {
      decimal.mutateDivide(HiveDecimal.create(count));
    }
    DecimalTypeInfo type = (DecimalTypeInfo) resultType;
    if (!decimal.isSet() || !decimal.mutateEnforcePrecisionScale(type.precision(), type.scale())) {
      throw overflow();
    }
    return decimal;
  }

  private HiveException overflow() {
    return new HiveException(
        "The sum of a list does not fit "
            + resultType
            + ". Explode the list, and sum it as a wider type.");
  }
}
