package dev.inlay.internal.hive.rewrite;

import dev.inlay.internal.filter.Condition;
import dev.inlay.internal.hive.analyze.Plan;
import dev.inlay.internal.hive.analyze.ScanFilters;
import dev.inlay.internal.hive.compat.TokenTypes;
import dev.inlay.internal.hive.compat.TypeChecker;
import dev.inlay.internal.hive.table.Syntax;
import dev.inlay.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.antlr.runtime.tree.Tree;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.parse.ParseDriver;
import org.apache.hadoop.hive.ql.parse.RowResolver;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/**
 * What a statement asks of a table's rows, as far as its parse tree shows before Hive analyses it.
 * This serves only to estimate: each read of the table gives the WHERE and the ONs of its own
 * query.
 */
final class WrittenFilters {
  private static final String[] INNER_JOINS = {"TOK_JOIN", "TOK_CROSSJOIN"};

  private WrittenFilters() {}

  static Condition on(Table table, DataType columns, StatementTables tables) {
    return Condition.any(
        tables.findAll("TOK_TABREF").stream()
            .filter(source -> table.equals(tables.tableOf(source)))
            .map(source -> on(source, table, columns))
            .collect(Collectors.toList()));
  }

  private static Condition on(Tree source, Table table, DataType columns) {
    Tree last = source.getChild(source.getChildCount() - 1);
    String alias = last.getChildCount() == 0 ? Syntax.identifier(last) : table.getTableName();
    RowResolver row = new RowResolver();
    for (FieldSchema column : table.getSd().getCols()) {
      TypeInfo type = TypeInfoUtils.getTypeInfoFromTypeString(column.getType());
      row.put(alias, column.getName(), new ColumnInfo(column.getName(), type, alias, false));
    }
    return Condition.all(
        testsAbove(source).stream()
            .flatMap(test -> conjuncts(test).stream())
            // Hive edits the trees that it translates.
            .map(test -> TypeChecker.translate(copyOf(test), row))
            .map(test -> ScanFilters.conditionOf(test, columns, null))
            .collect(Collectors.toList()));
  }

  /** Stops at an outer join that can replace the source's columns by NULLs. */
  private static List<Tree> testsAbove(Tree source) {
    List<Tree> tests = new ArrayList<>();
    Tree at = source;
    for (; !Syntax.is(at, "TOK_FROM"); at = at.getParent()) {
      Tree parent = at.getParent();
      if (parent == null) {
        return tests;
      } else if (Syntax.is(parent, INNER_JOINS)) {
        Syntax.children(parent).stream().skip(2).forEach(tests::add);
      } else if (!Syntax.is(parent, "TOK_FROM", "TOK_LATERAL_VIEW", "TOK_LATERAL_VIEW_OUTER")
          && !(Syntax.is(parent, "TOK_LEFTOUTERJOIN", "TOK_LEFTSEMIJOIN")
              && at.getChildIndex() == 0)
          && !(Syntax.is(parent, "TOK_RIGHTOUTERJOIN") && at.getChildIndex() == 1)) {
        return tests;
      }
    }
    List<Tree> outputs = Syntax.children(at.getParent(), "TOK_INSERT");
    if (outputs.size() == 1) {
      Syntax.children(outputs.get(0), "TOK_WHERE").forEach(where -> tests.add(where.getChild(0)));
    }
    return tests;
  }

  private static List<Tree> conjuncts(Tree test) {
    return Plan.<Tree>reachable(
            Collections.singleton(test),
            node -> isAnd(node) ? Syntax.children(node) : Collections.emptyList())
        .stream()
        .filter(node -> !isAnd(node))
        .collect(Collectors.toList());
  }

  private static boolean isAnd(Tree node) {
    return node.getType() == TokenTypes.of("KW_AND");
  }

  private static Tree copyOf(Tree tree) {
    return (Tree) ParseDriver.adaptor.dupTree(tree);
  }
}
