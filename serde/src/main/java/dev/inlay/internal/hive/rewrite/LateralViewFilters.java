package dev.inlay.internal.hive.rewrite;

import dev.inlay.internal.hive.table.Syntax;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import org.antlr.runtime.tree.Tree;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * Keeps the filters after a LATERAL VIEW right on Hive 4.0 and 4.1.
 *
 * <p>Their cost-based optimizer gives the generated columns the table's alias, so the predicate
 * push-down that follows it offers every condition to both sides, and each side takes a column by
 * its internal name. That goes wrong in two ways. A condition on both sides is taken by neither,
 * but removed. And a condition on {@code explode(map)}'s second column, which is {@code value}
 * inside whatever the query calls it, is also applied to a table's column of that name.
 */
final class LateralViewFilters {
  private final StatementTables tables;
  private final ColumnNames names;

  private LateralViewFilters(StatementTables tables, ColumnNames names) {
    this.tables = tables;
    this.names = names;
  }

  static void repair(StatementTables tables, ColumnNames names, Configuration statement) {
    // Hive plans a statement with LATERAL VIEW OUTER without the cost-based optimizer.
    List<Tree> views = tables.findAll("TOK_LATERAL_VIEW");
    if (views.isEmpty()) {
      return;
    }
    StatementSettings.override(statement, "hive.ppd.remove.duplicatefilters", false);
    LateralViewFilters filters = new LateralViewFilters(tables, names);
    if (views.stream()
        .anyMatch(view -> filters.mayShareName(view) && !filters.followsFilter(view))) {
      // The cost-based optimizer has pushed the filters already, but only the later push-down
      // prunes the metastore's partitions.
      boolean prunes = tables.storedTables().stream().anyMatch(Table::isPartitioned);
      if (!prunes || !CostBasedOptimizer.turnOffIfSpare(tables, statement)) {
        StatementSettings.override(statement, "hive.optimize.ppd", false);
      }
    }
  }

  /** Whether the function may give a column the internal name of a table's column. */
  private boolean mayShareName(Tree view) {
    Tree call = view.getChild(0).getChild(0).getChild(0);
    List<TypeInfo> argument =
        call.getChildCount() == 2 ? names.typesOf(call.getChild(1)) : Collections.emptyList();
    boolean isList =
        !argument.isEmpty() && argument.stream().allMatch(ListTypeInfo.class::isInstance);
    switch (Syntax.identifier(call.getChild(0))) {
      case "explode":
        return isList ? isStored("col") : isStored("col", "key", "value");
      case "posexplode":
        return isList ? isStored("pos", "val") : isStored("pos", "val", "key", "value");
      case "inline":
        return !isList
            || argument.stream()
                .map(list -> ((ListTypeInfo) list).getListElementTypeInfo())
                .flatMap(element -> ColumnNames.fieldNames(element).stream())
                .anyMatch(this::isStored);
      case "stack":
      case "json_tuple":
      case "parse_url_tuple":
        return names.storedColumns().stream().anyMatch(name -> name.matches("(c|col)\\d+"));
      default:
        return true;
    }
  }

  private boolean isStored(String... columns) {
    return !Collections.disjoint(names.storedColumns(), Arrays.asList(columns));
  }

  /**
   * Whether the view's own query compares a partition column of its table with a constant. The
   * optimizer puts that filter in a subquery, whose columns have internal names of their own.
   */
  private boolean followsFilter(Tree view) {
    Tree source = view;
    while (Syntax.is(source, "TOK_LATERAL_VIEW")) {
      source = source.getChild(1);
    }
    Tree from = view;
    while (Syntax.is(from, "TOK_LATERAL_VIEW")) {
      from = from.getParent();
    }
    Table table = tables.tableOf(source);
    List<Tree> inserts = Syntax.children(from.getParent(), "TOK_INSERT");
    if (table == null || !Syntax.is(from, "TOK_FROM") || inserts.size() != 1) {
      return false;
    }
    Deque<Tree> conjuncts = new ArrayDeque<>(Syntax.children(inserts.get(0), "TOK_WHERE"));
    for (Tree conjunct = conjuncts.poll(); conjunct != null; conjunct = conjuncts.poll()) {
      if (Syntax.is(conjunct, "TOK_WHERE") || conjunct.getText().equalsIgnoreCase("and")) {
        conjuncts.addAll(Syntax.children(conjunct));
      } else if (comparesPartitionColumn(conjunct, table)) {
        return true;
      }
    }
    return false;
  }

  private boolean comparesPartitionColumn(Tree condition, Table table) {
    boolean compares =
        Syntax.is(condition, "=", "==", "<", "<=", ">", ">=")
            || Arrays.asList("in", "between").contains(Syntax.functionName(condition));
    return compares
        && Syntax.findAll(condition, "TOK_TABLE_OR_COL").size() == 1
        && Syntax.children(condition).stream()
            .anyMatch(
                operand ->
                    !names.typesOf(operand).isEmpty()
                        && table.isPartitionKey(ColumnNames.lastName(operand)));
  }
}
