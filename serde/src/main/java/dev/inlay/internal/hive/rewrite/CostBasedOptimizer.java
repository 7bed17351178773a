package dev.inlay.internal.hive.rewrite;

import dev.inlay.internal.hive.table.Syntax;
import java.util.List;
import org.antlr.runtime.tree.Tree;
import org.apache.hadoop.conf.Configuration;

/** Knows which statements Hive can plan only with its cost-based optimizer. */
final class CostBasedOptimizer {
  private static final String[] NEEDED_FOR = {
    "TOK_INTERSECTALL",
    "TOK_INTERSECTDISTINCT",
    "TOK_EXCEPTALL",
    "TOK_EXCEPTDISTINCT",
    "TOK_SUBQUERY_EXPR",
    "TOK_QUALIFY",
    // The older planner refuses to aggregate a key of these.
    "TOK_ROLLUP_GROUPBY",
    "TOK_CUBE_GROUPBY",
    "TOK_GROUPING_SETS",
    "TOK_CREATE_MATERIALIZED_VIEW",
    "TOK_ALTER_MATERIALIZED_VIEW",
    "TOK_ALTER_MATERIALIZED_VIEW_REBUILD"
  };

  private CostBasedOptimizer() {}

  /** Turns it off for this statement, unless that might stop it from running. */
  static boolean turnOffIfSpare(StatementTables tables, Configuration statement) {
    boolean spare =
        tables.findAll(NEEDED_FOR).isEmpty()
            && tables.findAll("TOK_LATERAL_VIEW").stream()
                .allMatch(view -> Syntax.is(view.getParent(), "TOK_FROM", "TOK_LATERAL_VIEW"))
            && tables.findAll("TOK_INSERT").stream().allMatch(CostBasedOptimizer::isPlain);
    if (spare) {
      StatementSettings.override(statement, "hive.cbo.enable", false);
      if (!tables.findAll("<=>").isEmpty()) {
        // The older planner folds a null-safe comparison with a CASE as if it were =.
        StatementSettings.override(statement, "hive.optimize.constant.propagation", false);
      }
    }
    return spare;
  }

  /** The older planner sorts only by a column's name, and has no DISTINCT over other groupings. */
  private static boolean isPlain(Tree clauses) {
    List<Tree> selects = Syntax.children(clauses, "TOK_SELECT", "TOK_SELECTDI");
    if (selects.isEmpty()) {
      return true; // The INSERT of a MERGE.
    }
    Tree select = selects.get(0);
    if (Syntax.is(select, "TOK_SELECTDI")
        && !Syntax.findAll(
                clauses, "TOK_GROUPBY", "TOK_FUNCTION", "TOK_FUNCTIONSTAR", "TOK_FUNCTIONDI")
            .isEmpty()) {
      return false;
    }
    return Syntax.children(clauses, "TOK_ORDERBY", "TOK_SORTBY").stream()
        .flatMap(order -> Syntax.findAll(order, "TOK_NULLS_FIRST", "TOK_NULLS_LAST").stream())
        .allMatch(key -> isSelectedName(key.getChild(0), Syntax.children(select, "TOK_SELEXPR")));
  }

  private static boolean isSelectedName(Tree key, List<Tree> items) {
    return Syntax.is(key, "TOK_TABLE_OR_COL")
        && items.stream()
            .map(
                item ->
                    item.getChildCount() == 2
                        ? Syntax.identifier(item.getChild(1))
                        : ColumnNames.lastName(item.getChild(0)))
            .anyMatch(ColumnNames.lastName(key)::equals);
  }
}
