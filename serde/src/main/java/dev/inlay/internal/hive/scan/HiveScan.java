package dev.inlay.internal.hive.scan;

import dev.inlay.InlayException;
import dev.inlay.filter.Condition;
import dev.inlay.internal.hive.table.TableDefinition;
import dev.inlay.type.Use;
import java.util.List;

/** One table, as one query reads it. */
interface HiveScan {
  TableDefinition table();

  /** What a split must carry for its task to find this scan again. */
  String id();

  /** The parts of the columns that the query uses. */
  List<Use> uses() throws InlayException;

  /** What a row must meet to be of use, for each place where the query names the table. */
  List<Condition> filters();

  /** What a row must meet to be of any use. Hive tests it again. */
  default Condition filter() {
    return Condition.any(filters());
  }

  /** Whether a filter of the query would be sure to show in {@link #filter}. */
  boolean seesFilters();

  /** Whether the hook has applied the guard. */
  boolean isChecked();
}
