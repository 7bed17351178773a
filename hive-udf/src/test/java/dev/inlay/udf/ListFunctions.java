package dev.inlay.udf;

import dev.inlay.internal.compute.testing.SqlTable;

/** The list functions, under the names that the init script gives them. */
final class ListFunctions {
  private ListFunctions() {}

  static void register() {
    SqlTable.register("array_transform", ArrayTransform.class);
    SqlTable.register("array_filter", ArrayFilter.class);
    SqlTable.register("array_exists", ArrayExists.class);
    SqlTable.register("array_sum", ArraySum.class);
    SqlTable.register("array_avg", ArrayAvg.class);
    SqlTable.register("map_from_entries", MapFromEntries.class);
    SqlTable.register("flatten", Flatten.class);
  }
}
