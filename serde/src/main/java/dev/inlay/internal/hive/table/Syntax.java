package dev.inlay.internal.hive.table;

import dev.inlay.internal.hive.compat.TokenTypes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.antlr.runtime.CommonToken;
import org.antlr.runtime.tree.Tree;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.Context;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.BaseSemanticAnalyzer;
import org.apache.hadoop.hive.ql.parse.ParseUtils;

/**
 * Reads and builds Hive's parse trees. Tokens are matched by name, because their numbers differ
 * between Hive's versions.
 */
public final class Syntax {
  private Syntax() {}

  /** The tree that Hive's own parser gives for the text, if it accepts it. */
  public static Optional<Tree> parse(String text, Configuration conf) {
    try {
      return Optional.of(ParseUtils.parse(text, new Context(conf)));
    } catch (Exception e) { // On Hive 3, the context can throw an IOException too.
      return Optional.empty();
    }
  }

  /** The statement that an EXPLAIN of any form explains, or else the statement itself. */
  public static Tree withoutExplain(Tree statement) {
    return is(statement, "TOK_EXPLAIN", "TOK_EXPLAIN_SQ_REWRITE")
        ? statement.getChild(0)
        : statement;
  }

  /** A column may have a token's name, but then it has no children. */
  public static boolean is(Tree node, String... tokens) {
    return node.getChildCount() > 0 && Arrays.asList(tokens).contains(node.getText());
  }

  public static List<Tree> children(Tree node) {
    List<Tree> children = new ArrayList<>();
    for (int i = 0; i < node.getChildCount(); i++) {
      children.add(node.getChild(i));
    }
    return children;
  }

  public static List<Tree> children(Tree node, String... tokens) {
    return children(node).stream().filter(child -> is(child, tokens)).collect(Collectors.toList());
  }

  /** The name of the function that a node calls, in lower case, or "" if it is no call. */
  public static String functionName(Tree node) {
    return is(node, "TOK_FUNCTION", "TOK_FUNCTIONDI") ? identifier(node.getChild(0)) : "";
  }

  /** The nodes with one of the tokens, outer ones first. A long chain of ORs is a deep tree. */
  public static List<Tree> findAll(Tree root, String... tokens) {
    List<Tree> found = new ArrayList<>();
    Deque<Tree> unvisited = new ArrayDeque<>();
    for (Tree node = root; node != null; node = unvisited.poll()) {
      if (is(node, tokens)) {
        found.add(node);
      }
      unvisited.addAll(children(node));
    }
    return found;
  }

  /** The value of a string literal. */
  static String literal(Tree node) {
    return BaseSemanticAnalyzer.unescapeSQLString(node.getText());
  }

  /** An identifier as the metastore stores it. */
  public static String identifier(Tree node) {
    return BaseSemanticAnalyzer.unescapeIdentifier(node.getText()).trim().toLowerCase(Locale.ROOT);
  }

  public static Tree node(String token, Tree... children) {
    return operator(token, token, children);
  }

  public static Tree operator(String token, String text, Tree... children) {
    Tree node = leaf(token, text);
    Arrays.stream(children).forEach(node::addChild);
    return node;
  }

  public static Tree leaf(String token, String text) {
    return new ASTNode(new CommonToken(TokenTypes.of(token), text));
  }

  /** A TOK_TABNAME as {@code table} or {@code database.table}. */
  public static String tableName(Tree name) {
    return children(name).stream().map(Syntax::identifier).collect(Collectors.joining("."));
  }
}
