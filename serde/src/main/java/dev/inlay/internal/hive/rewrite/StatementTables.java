package dev.inlay.internal.hive.rewrite;

import dev.inlay.internal.hive.table.Syntax;
import dev.inlay.internal.hive.table.TableDefinition;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
  private final Tree statement;
  private final Deque<Tree> unvisited = new ArrayDeque<>();
  private final Set<String> sought = new HashSet<>();
  private final Map<String, Table> storedTables = new LinkedHashMap<>();
  private final Map<String, Tree> viewQueries = new LinkedHashMap<>();
  private boolean incomplete;

  private StatementTables(HiveSemanticAnalyzerHookContext context, Tree statement) {
    this.context = context;
    this.statement = statement;
  }

  public static StatementTables of(HiveSemanticAnalyzerHookContext context, Tree statement) {
    StatementTables tables = new StatementTables(context, Syntax.withoutExplain(statement));
    try {
      tables.resolve();
    } catch (HiveException | RuntimeException e) {
      // If the cause lasts, Hive meets it too, and reports it in its own way.
      tables.incomplete = true;
    }
    return tables;
  }

  /** Whether the statement reads a table with Inlay's input format. It is true when in doubt. */
  public boolean readsInlay() {
    return incomplete
        || storedTables().stream()
            .anyMatch(table -> TableDefinition.INPUT_FORMAT.equals(table.getSd().getInputFormat()));
  }

  /** The statement's tree, without any EXPLAIN. */
  Tree statement() {
    return statement;
  }

  /** The tables that hold data, of any format. */
  Collection<Table> storedTables() {
    return storedTables.values();
  }

  /** Those tables, unless the statement is one that stores their statistics. */
  Collection<Table> queriedTables() {
    return Syntax.is(statement, "TOK_ANALYZE", "TOK_LOAD")
        ? Collections.emptyList()
        : storedTables();
  }

  Collection<Tree> viewQueries() {
    return viewQueries.values();
  }

  /** The nodes with one of the tokens, in the statement and in its views. */
  List<Tree> findAll(String... tokens) {
    return Stream.concat(Stream.of(statement), viewQueries().stream())
        .flatMap(tree -> Syntax.findAll(tree, tokens).stream())
        .collect(Collectors.toList());
  }

  /** The stored table that a source in a FROM clause names, if it does. */
  @Nullable Table tableOf(Tree source) {
    return namesTable(source) ? storedTables.get(qualified(source.getChild(0))) : null;
  }

  /** The query of the view that a source in a FROM clause names, if it does. */
  @Nullable Tree viewQueryOf(Tree source) {
    return namesTable(source) ? viewQueries.get(qualified(source.getChild(0))) : null;
  }

  private void resolve() throws HiveException {
    // Hive may turn these into queries that the tree does not show.
    boolean rebuilds =
        Syntax.is(statement, "TOK_ALTER_MATERIALIZED_VIEW_REBUILD")
            || (Syntax.is(statement, "TOK_ALTER_MATERIALIZED_VIEW")
                && statement.getChild(1).getText().equals("TOK_ALTER_MATERIALIZED_VIEW_REBUILD"));
    if (rebuilds || Syntax.is(statement, "TOK_ANALYZE", "TOK_LOAD")) {
      lookUp(qualified(Syntax.findAll(statement, "TOK_TABNAME").get(0)), rebuilds);
    }
    for (Tree tree = statement; tree != null; tree = unvisited.poll()) {
      for (Tree source : Syntax.findAll(tree, "TOK_TABREF")) {
        if (namesTable(source)) {
          lookUp(qualified(source.getChild(0)), false);
        }
      }
    }
  }

  /**
   * Whether a source is a table or a view, and not a subquery or the name that a WITH gives one.
   */
  private static boolean namesTable(Tree source) {
    if (!Syntax.is(source, "TOK_TABREF")) {
      return false;
    }
    String name = Syntax.tableName(source.getChild(0));
    for (Tree scope = source; scope != null; scope = scope.getParent()) {
      if (Syntax.children(scope, "TOK_CTE").stream()
          .flatMap(with -> Syntax.children(with).stream())
          .anyMatch(cte -> Syntax.identifier(cte.getChild(1)).equals(name))) {
        return false;
      }
    }
    return true;
  }

  private static String qualified(Tree tableName) {
    String written = Syntax.tableName(tableName);
    return written.contains(".")
        ? written
        : SessionState.get().getCurrentDatabase() + "." + written;
  }

  /** Hive's client finds a temporary table before a stored one of the same name. */
  private void lookUp(String name, boolean rebuilt) throws HiveException {
    String[] parts = name.split("\\.", -1);
    Table table = sought.add(name) ? context.getHive().getTable(parts[0], parts[1], false) : null;
    if (table == null) {
      return;
    }
    if (!table.isView() && !rebuilt) {
      storedTables.put(name, table);
      return;
    }
    Optional<Tree> query = Syntax.parse(table.getViewExpandedText(), context.getConf());
    if (query.isPresent()) {
      viewQueries.put(name, query.get());
      unvisited.add(query.get());
    } else {
      incomplete = true;
    }
  }
}
