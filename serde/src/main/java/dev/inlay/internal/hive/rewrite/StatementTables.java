package dev.inlay.internal.hive.rewrite;

import dev.inlay.internal.hive.table.Syntax;
import dev.inlay.internal.hive.table.TableDefinition;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.antlr.runtime.tree.Tree;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.parse.HiveSemanticAnalyzerHookContext;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.jspecify.annotations.Nullable;

/**
 * The tables that a statement reads, through any views, found before Hive analyses it.
 *
 * <p>Nothing has been authorized yet, so this never throws and never logs. It asks the metastore
 * once for each name. It does not see partitions that moved to Inlay ahead of their table, or
 * tables that only a row filter or a column mask names.
 */
public final class StatementTables {
  private final HiveSemanticAnalyzerHookContext context;
  private final Deque<Tree> unvisited = new ArrayDeque<>();
  private final Set<String> names = new HashSet<>();
  private final List<Table> inlayTables = new ArrayList<>();
  private boolean hasLateralView;
  private boolean incomplete;

  private StatementTables(HiveSemanticAnalyzerHookContext context) {
    this.context = context;
  }

  public static StatementTables of(HiveSemanticAnalyzerHookContext context, Tree statement) {
    StatementTables tables = new StatementTables(context);
    try {
      tables.resolve(Syntax.withoutExplain(statement));
    } catch (HiveException | RuntimeException | LinkageError e) {
      // If the cause lasts, Hive meets it too, and reports it in its own way.
      tables.incomplete = true;
    }
    return tables;
  }

  /** Whether the statement reads a table with Inlay's input format. It is true when in doubt. */
  public boolean readsInlay() {
    return incomplete || !inlayTables.isEmpty();
  }

  /** Whether the statement or one of its views has a LATERAL VIEW. It is true when in doubt. */
  boolean hasLateralView() {
    return incomplete || hasLateralView;
  }

  private void resolve(Tree statement) throws HiveException {
    if (scansItsTarget(statement)) {
      Table target = lookUp(Syntax.findAll(statement, "TOK_TABNAME").get(0));
      if (target != null && target.isMaterializedView()) {
        expand(target);
      }
    }
    for (Tree tree = statement; tree != null; tree = unvisited.poll()) {
      hasLateralView |=
          !Syntax.findAll(tree, "TOK_LATERAL_VIEW", "TOK_LATERAL_VIEW_OUTER").isEmpty();
      for (Tree reference : Syntax.findAll(tree, "TOK_TABREF")) {
        Table table = namesCte(reference) ? null : lookUp(reference.getChild(0));
        if (table != null && table.isView()) {
          expand(table);
        }
      }
    }
  }

  /** Hive turns these into queries that the tree does not show. */
  private static boolean scansItsTarget(Tree statement) {
    return Syntax.is(statement, "TOK_ANALYZE", "TOK_ALTER_MATERIALIZED_VIEW_REBUILD")
        || (Syntax.is(statement, "TOK_ALTER_MATERIALIZED_VIEW")
            && statement.getChild(1).getText().equals("TOK_ALTER_MATERIALIZED_VIEW_REBUILD"));
  }

  private static boolean namesCte(Tree reference) {
    String name = Syntax.tableName(reference.getChild(0));
    for (Tree scope = reference; scope != null; scope = scope.getParent()) {
      if (Syntax.is(scope, "TOK_QUERY")
          && Syntax.children(scope).stream()
              .filter(clause -> Syntax.is(clause, "TOK_CTE"))
              .flatMap(with -> Syntax.children(with).stream())
              .anyMatch(cte -> Syntax.identifier(cte.getChild(1)).equals(name))) {
        return true;
      }
    }
    return false;
  }

  /** The table or view, unless it is missing or was seen before. A temporary table comes first. */
  private @Nullable Table lookUp(Tree tableName) throws HiveException {
    String written = Syntax.tableName(tableName);
    String name =
        written.contains(".") ? written : SessionState.get().getCurrentDatabase() + "." + written;
    if (!names.add(name)) {
      return null;
    }
    String[] parts = name.split("\\.", -1);
    Table table = context.getHive().getTable(parts[0], parts[1], false);
    if (table != null && TableDefinition.INPUT_FORMAT.equals(table.getSd().getInputFormat())) {
      inlayTables.add(table);
    }
    return table;
  }

  private void expand(Table view) {
    Optional<Tree> query = Syntax.parse(view.getViewExpandedText(), context.getConf());
    query.ifPresent(unvisited::add);
    incomplete |= !query.isPresent();
  }
}
