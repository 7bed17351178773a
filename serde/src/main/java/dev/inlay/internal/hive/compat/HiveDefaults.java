package dev.inlay.internal.hive.compat;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;

/** Settings whose defaults differ between versions. A task's configuration may leave them out. */
public final class HiveDefaults {
  private HiveDefaults() {}

  /** It is false by default on Hive 3, and true on Hive 4. */
  public static boolean skipsTimestampConversion(Configuration job) {
    return HiveConf.getBoolVar(job, HiveConf.getConfVars("hive.parquet.timestamp.skip.conversion"));
  }
}
