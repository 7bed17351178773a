package dev.inlay.internal.hive.rewrite;

import static dev.inlay.internal.hive.table.Syntax.node;

import dev.inlay.internal.hive.table.Syntax;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.antlr.runtime.tree.Tree;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.parse.ParseDriver;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveAuthorizer;
import org.apache.hadoop.hive.ql.session.SessionState;

/**
 * Hides expressions from the cost-based optimizer by editing the parse tree. Where an edit would
 * not last, or cannot reach into a view, that optimizer is turned off if the statement can do
 * without.
 */
abstract class TreeRepair {
  final StatementTables tables;

  TreeRepair(StatementTables tables) {
    this.tables = tables;
  }

  /** The nodes that the optimizer may get wrong, outer ones first. */
  abstract List<Tree> faultsIn(Tree query);

  abstract void mend(Tree fault);

  /** Those of the statement and of its views. None in a view's definition, which does not run. */
  final List<Tree> faults() {
    List<Tree> faults = new ArrayList<>();
    if (!Syntax.is(tables.statement(), "TOK_CREATEVIEW", "TOK_ALTERVIEW")) {
      faults.addAll(faultsIn(tables.statement()));
      tables.viewQueries().forEach(view -> faults.addAll(faultsIn(view)));
    }
    return faults;
  }

  /** Returns whether it turned the cost-based optimizer off. */
  final boolean apply(Configuration statement) {
    if (faults().isEmpty()) {
      return false;
    }
    Tree root = tables.statement();
    boolean inViews = tables.viewQueries().stream().anyMatch(view -> !faultsIn(view).isEmpty());
    // Hive parses the text again to apply masks and row filters, and for MERGE and its kin.
    HiveAuthorizer authorizer = SessionState.get().getAuthorizerV2();
    boolean keepsTree =
        Syntax.is(root, "TOK_QUERY", "TOK_CREATETABLE")
            && (authorizer == null || !authorizer.needTransform());
    // A view that is replaced by its query would no longer be authorized as a view.
    boolean mayInline = !statement.getBoolean("hive.security.authorization.enabled", false);
    boolean turnedOff = false;
    if (!keepsTree || (inViews && !mayInline)) {
      turnedOff = CostBasedOptimizer.turnOffIfSpare(tables, statement);
    } else if (inViews) {
      // The cache's key is cut from the statement's text, which a view's tokens are not part of.
      StatementSettings.override(statement, "hive.query.results.cache.enabled", false);
      inlineViews(root, Collections.emptyList());
    }
    faultsIn(root).forEach(this::mend);
    return turnedOff;
  }

  /** Puts a tree that is made around a node in that node's place. */
  static void wrap(Tree node, UnaryOperator<Tree> around) {
    Tree parent = node.getParent();
    int place = node.getChildIndex();
    parent.setChild(place, around.apply(node));
  }

  static Tree name(String identifier) {
    return Syntax.leaf("Identifier", identifier);
  }

  /** Puts each view's query in its place, where its tests can be renamed. */
  private void inlineViews(Tree query, List<Tree> enclosing) {
    for (Tree reference : Syntax.findAll(query, "TOK_TABREF")) {
      Tree view = tables.viewQueryOf(reference);
      Tree name = reference.getChild(0);
      Tree alias = (reference.getChildCount() == 1 ? name : reference);
      alias = alias.getChild(alias.getChildCount() - 1);
      // Hive refuses a view that is sampled, or that contains itself.
      if (view == null
          || reference.getChildCount() > 2
          || alias.getChildCount() > 0
          || enclosing.contains(view)) {
        continue;
      }
      Tree inlined = copy(view);
      List<Tree> path = new ArrayList<>(enclosing);
      path.add(view);
      inlineViews(inlined, path);
      reference
          .getParent()
          .setChild(reference.getChildIndex(), node("TOK_SUBQUERY", inlined, copy(alias)));
    }
  }

  private static Tree copy(Tree tree) {
    return (Tree) ParseDriver.adaptor.dupTree(tree);
  }
}
