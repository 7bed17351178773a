package dev.inlay.internal.table;

import dev.inlay.InlayException;
import dev.inlay.InlayOption;
import dev.inlay.internal.filter.Condition;
import java.util.Collections;
import java.util.List;

/** The refusal of {@code inlay.require.partition.filter}. */
public final class Guard {
  private Guard() {}

  /** Says why the condition did not count, without quoting it: it may be a view's. */
  public static InlayException refusal(
      String table, List<String> fields, Condition condition, String remedy) {

    String why;
    if (Collections.disjoint(condition.columns(), fields)) {
      // Hive does not show a scan the conditions that call functions such as rand().
      why = "no condition that can be decided before the scan is on a partition field." + remedy;
    } else if (condition.partlyConfines(fields)) {
      why =
          "its condition on a partition field is joined by OR to others, and any partition could meet one of them.";
    } else if (condition.isUndecidableOn(fields)) {
      why =
          "its condition on a partition field is not deterministic, or needs a value that only the running query has, so it cannot prune.";
    } else {
      why =
          "its condition leaves out only NULL or single values, as far as Inlay can tell, or is one that Inlay cannot prune by.";
    }
    return new InlayException(
        InlayOption.REQUIRE_PARTITION_FILTER.key()
            + " refuses to scan all of "
            + table
            + ", whose partition fields are "
            + String.join(", ", fields)
            + ": "
            + why
            + " Add a condition such as "
            + fields.get(0)
            + " = '...'.");
  }
}
