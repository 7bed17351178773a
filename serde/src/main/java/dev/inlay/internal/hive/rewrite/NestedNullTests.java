package dev.inlay.internal.hive.rewrite;

import static dev.inlay.internal.hive.table.Syntax.leaf;
import static dev.inlay.internal.hive.table.Syntax.node;
import static dev.inlay.internal.hive.table.Syntax.operator;

import dev.inlay.internal.hive.table.Syntax;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.antlr.runtime.tree.Tree;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.parse.SemanticException;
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
final class NestedNullTests extends TreeRepair {
  private static final String PREFIX = "inlay_";
  private static final List<String> TESTS = Arrays.asList("isnull", "isnotnull");

  /** Their result has the type of an argument, or is flat. */
  private static final List<String> CONDITIONALS =
      Arrays.asList("if", "when", "case", "coalesce", "nvl");

  private final ColumnNames names;

  NestedNullTests(StatementTables tables, ColumnNames names) {
    super(tables);
    this.names = names;
  }

  void repair(Configuration statement) throws SemanticException {
    List<Tree> faults = faults();
    if (faults.isEmpty()) {
      return;
    }
    boolean propagatesNull = faults.stream().anyMatch(this::isNullOfNested);
    propagatesNull |= apply(statement);
    if (propagatesNull) {
      // The older planner makes such a column a NULL constant, whose size StatsUtils cannot take.
      StatementSettings.override(statement, "hive.optimize.constant.propagation", false);
    }
    register("isnull", GenericUDFOPNull.class);
    register("isnotnull", GenericUDFOPNotNull.class);
  }

  private static void register(String test, Class<?> function) throws SemanticException {
    if (FunctionRegistry.getTemporaryFunctionInfo(PREFIX + test) == null) {
      FunctionRegistry.registerTemporaryUDF(PREFIX + test, function);
    }
  }

  /** The calls that the optimizer may fold. It leaves a count over a window alone. */
  @Override
  List<Tree> faultsIn(Tree query) {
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

  @Override
  void mend(Tree call) {
    String function = Syntax.functionName(call);
    if (TESTS.contains(function)) {
      call.setChild(0, name(PREFIX + function));
    } else if (Syntax.is(call, "TOK_FUNCTIONDI")) {
      // The optimizer folds it after making it a GROUP BY, which it does only if every aggregate
      // is distinct. So this adds 0 * count(*).
      Tree zero =
          operator("STAR", "*", leaf("Number", "0"), node("TOK_FUNCTIONSTAR", name("count")));
      wrap(call, count -> operator("PLUS", "+", count, zero));
    } else {
      call.setChild(1, oneUnlessNull(call.getChild(1)));
    }
  }

  private static Tree oneUnlessNull(Tree value) {
    Tree test = node("TOK_FUNCTION", name(PREFIX + "isnotnull"), value);
    return node("TOK_FUNCTION", name("if"), test, leaf("Number", "1"), node("TOK_NULL"));
  }
}
