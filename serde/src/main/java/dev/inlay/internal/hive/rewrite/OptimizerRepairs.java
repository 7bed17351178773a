package dev.inlay.internal.hive.rewrite;

import org.apache.hadoop.conf.Configuration;

/** Steers a statement on Inlay tables around the faults of Hive's optimizer. */
public final class OptimizerRepairs {
  private OptimizerRepairs() {}

  public static void apply(StatementTables tables, Configuration statement) {
    if (tables.readsInlay() && tables.hasLateralView()) {
      // The cost-based optimizer gives exploded columns their table's alias. Predicate push-down
      // then removes a filter on both as pushed, though neither side could take it (HIVE-29084).
      StatementSettings.override(statement, "hive.ppd.remove.duplicatefilters", false);
    }
  }
}
