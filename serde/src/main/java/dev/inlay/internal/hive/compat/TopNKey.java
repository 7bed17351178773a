package dev.inlay.internal.hive.compat;

import java.util.List;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.jspecify.annotations.Nullable;

/** The description of Hive 4's Top N Key operator, which Hive 3 lacks. */
public final class TopNKey {
  public final int limit;
  public final List<ExprNodeDesc> keys;
  public final String directions;
  public final String nullOrders;

  /** Whether it keeps the first rows of each partition of a window. */
  public final boolean isPartitioned;

  private TopNKey(Object description) {
    limit = HiveVersions.<Integer>get(description, "getTopN");
    keys = HiveVersions.get(description, "getKeyColumns");
    directions = HiveVersions.get(description, "getColumnSortOrder");
    nullOrders = HiveVersions.get(description, "getNullOrder");
    isPartitioned = !HiveVersions.<List<?>>get(description, "getPartitionKeyColumns").isEmpty();
  }

  /** Null for the description of any other operator. */
  public static @Nullable TopNKey of(@Nullable Object description) {
    return description != null
            && description.getClass().getName().equals("org.apache.hadoop.hive.ql.plan.TopNKeyDesc")
        ? new TopNKey(description)
        : null;
  }
}
