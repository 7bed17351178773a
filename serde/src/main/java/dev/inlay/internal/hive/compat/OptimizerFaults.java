package dev.inlay.internal.hive.compat;

import org.apache.hadoop.hive.ql.parse.CalcitePlanner;
import org.apache.hive.common.util.HiveVersionInfo;

/** Which wrong answers the cost-based optimizer of the running Hive can give. */
public final class OptimizerFaults {
  private OptimizerFaults() {}

  /** Hive 3 gives Calcite every array, map and struct as a type that is never NULL. */
  public static boolean takesNestedAsNotNull() {
    return HiveVersionInfo.getVersion().startsWith("3.");
  }

  /** From Hive 4, Calcite assumes that a division by zero fails, where Hive gives NULL. */
  public static boolean takesQuotientsAsNotNull() {
    return !HiveVersions.IS_HIVE_3;
  }

  /**
   * From when it first planned lateral views until 4.2 (HIVE-29084), it gives their columns the
   * alias of the table. Vendors number their builds freely, so the start is found by its class.
   */
  public static boolean misnamesLateralViews() {
    return CalcitePlanner.class.getResource("relnodegen/LateralViewPlan.class") != null
        && HiveVersionInfo.getVersion().matches("(3|4\\.[01])\\..*");
  }
}
