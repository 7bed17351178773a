package dev.inlay.internal.hive.rewrite;

import static dev.inlay.internal.hive.table.Syntax.leaf;
import static dev.inlay.internal.hive.table.Syntax.node;
import static dev.inlay.internal.hive.table.Syntax.operator;

import dev.inlay.internal.hive.table.Syntax;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.antlr.runtime.tree.Tree;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.parse.ParseDriver;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveAuthorizer;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNotNull;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNull;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * Keeps IS NULL, IS NOT NULL and count of an array, a map or a struct right on Hive 3.
 *
 * <p>Its cost-based optimizer takes such values to be never NULL, and folds the test away. It knows
 * the tests by name, so we call Hive's own classes by other names. The plan that runs is then the
 * usual one, and renaming a test of a flat value by mistake changes no answer.
 */
final class NestedNullTests {
  private static final String PREFIX = "inlay_";
  private static final List<String> TESTS = Arrays.asList("isnull", "isnotnull");

  /** Their result has the type of an argument, or is flat. */
  private static final List<String> CONDITIONALS =
      Arrays.asList("if", "when", "case", "coalesce", "nvl");

  private final ColumnNames names;

  private NestedNullTests(StatementTables tables) {
    names = new ColumnNames(tables);
  }

  static void repair(StatementTables tables, Configuration statement) throws SemanticException {
    NestedNullTests tests = new NestedNullTests(tables);
    Tree root = tables.statement();
    List<Tree> own = tests.in(root);
    List<Tree> inViews =
        tables.viewQueries().stream()
            .flatMap(view -> tests.in(view).stream())
            .collect(Collectors.toList());
    if ((own.isEmpty() && inViews.isEmpty())
        || Syntax.is(root, "TOK_CREATEVIEW", "TOK_ALTERVIEW")) {
      return;
    }
    boolean propagatesNull =
        own.stream().anyMatch(tests::isNullOfNested)
            || inViews.stream().anyMatch(tests::isNullOfNested);

    // Hive parses the text again to apply masks and row filters, and for MERGE and its kin.
    HiveAuthorizer authorizer = SessionState.get().getAuthorizerV2();
    boolean keepsTree =
        Syntax.is(root, "TOK_QUERY", "TOK_CREATETABLE")
            && (authorizer == null || !authorizer.needTransform());
    // A view that is replaced by its query would no longer be authorized as a view.
    boolean mayInline = !statement.getBoolean("hive.security.authorization.enabled", false);
    if (!keepsTree || (!inViews.isEmpty() && !mayInline)) {
      propagatesNull |= CostBasedOptimizer.turnOffIfSpare(tables, statement);
    } else if (!inViews.isEmpty()) {
      inlineViews(root, tables, Collections.emptyList());
    }
    if (propagatesNull) {
      // The older planner makes such a column a NULL constant, whose size StatsUtils cannot take.
      StatementSettings.override(statement, "hive.optimize.constant.propagation", false);
    }
    register("isnull", GenericUDFOPNull.class);
    register("isnotnull", GenericUDFOPNotNull.class);
    tests.in(root).forEach(tests::hide);
  }

  private static void register(String test, Class<?> function) throws SemanticException {
    if (FunctionRegistry.getTemporaryFunctionInfo(PREFIX + test) == null) {
      FunctionRegistry.registerTemporaryUDF(PREFIX + test, function);
    }
  }

  /** The calls that the optimizer may fold. It leaves a count over a window alone. */
  private List<Tree> in(Tree query) {
    return Syntax.findAll(query, "TOK_FUNCTION", "TOK_FUNCTIONDI").stream()
        .filter(
            call ->
                TESTS.contains(Syntax.functionName(call))
                    || Syntax.functionName(call).equals("count"))
        .filter(
            call ->
                Syntax.findAll(call, "TOK_WINDOWSPEC").stream()
                    .noneMatch(window -> window.getParent().equals(call)))
        .filter(call -> !arguments(call).stream().allMatch(this::isFlat))
        .collect(Collectors.toList());
  }

  private boolean isNullOfNested(Tree call) {
    return Syntax.functionName(call).equals("isnull")
        && !names.typesOf(call.getChild(1)).stream().allMatch(PrimitiveTypeInfo.class::isInstance);
  }

  private boolean isFlat(Tree expression) {
    if (Syntax.is(expression, "TOK_TABLE_OR_COL", ".")) {
      List<TypeInfo> types = names.typesOf(expression);
      return !types.isEmpty() && types.stream().allMatch(PrimitiveTypeInfo.class::isInstance);
    }
    if (CONDITIONALS.contains(Syntax.functionName(expression))) {
      return arguments(expression).stream().allMatch(this::isFlat);
    }
    // What remains are literals and operators.
    return !Syntax.is(expression, "[", "TOK_FUNCTION", "TOK_FUNCTIONDI", "TOK_SUBQUERY_EXPR");
  }

  private static List<Tree> arguments(Tree call) {
    return Syntax.children(call).subList(1, call.getChildCount());
  }

  private void hide(Tree call) {
    String function = Syntax.functionName(call);
    if (TESTS.contains(function)) {
      call.setChild(0, name(PREFIX + function));
    } else if (Syntax.is(call, "TOK_FUNCTIONDI")) {
      // The optimizer folds it after making it a GROUP BY, which it does only if every aggregate
      // is distinct. So this adds 0 * count(*).
      Tree parent = call.getParent();
      int place = call.getChildIndex();
      Tree zero =
          operator("STAR", "*", leaf("Number", "0"), node("TOK_FUNCTIONSTAR", name("count")));
      parent.setChild(place, operator("PLUS", "+", call, zero));
    } else {
      call.setChild(1, oneUnlessNull(call.getChild(1)));
    }
  }

  private static Tree oneUnlessNull(Tree value) {
    Tree test = node("TOK_FUNCTION", name(PREFIX + "isnotnull"), value);
    return node("TOK_FUNCTION", name("if"), test, leaf("Number", "1"), node("TOK_NULL"));
  }

  /** Puts each view's query in its place, where its tests can be renamed. */
  private static void inlineViews(Tree query, StatementTables tables, List<Tree> enclosing) {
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
      inlineViews(inlined, tables, path);
      reference
          .getParent()
          .setChild(reference.getChildIndex(), node("TOK_SUBQUERY", inlined, copy(alias)));
    }
  }

  private static Tree copy(Tree tree) {
    return (Tree) ParseDriver.adaptor.dupTree(tree);
  }

  private static Tree name(String identifier) {
    return leaf("Identifier", identifier);
  }
}
