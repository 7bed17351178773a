package dev.inlay.internal.hive.rewrite;

import static dev.inlay.internal.hive.table.Syntax.node;

import dev.inlay.internal.hive.table.Syntax;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.antlr.runtime.tree.Tree;

/**
 * Keeps {@code coalesce(a / b, 0)} and {@code a / b IS NULL} right on Hive 4.
 *
 * <p>Its cost-based optimizer takes a quotient to be NULL only if an operand is, and so tests the
 * operands in its place. It knows nothing of {@code nvl}, so {@code nvl(a / b, NULL)} stays as it
 * is, and the pipeline takes that for {@code a / b}.
 */
final class DivisionByZero extends TreeRepair {
  private final boolean testsQuotients;

  DivisionByZero(StatementTables tables, ColumnNames names) {
    super(tables);
    // A later branch of a UNION gives its values the names of the first.
    boolean hasUnion = !tables.findAll("TOK_UNIONALL", "TOK_UNIONDISTINCT").isEmpty();
    Stream<Tree> tests =
        Stream.concat(
            tables.findAll("TOK_FUNCTION").stream()
                .filter(call -> Syntax.functionName(call).matches("isnull|isnotnull|coalesce")),
            tables.findAll("<=>", "=", "==", "<>", "!=", "<", "<=", ">", ">=").stream()
                .filter(DivisionByZero::testsForNull));
    testsQuotients =
        tests.anyMatch(
            test ->
                hasUnion
                    || !divisionsIn(test).isEmpty()
                    || Syntax.findAll(test, "TOK_TABLE_OR_COL", ".").stream()
                        .anyMatch(names::isAlias));
  }

  /** The optimizer makes a test for NULL of a value that is compared with itself. */
  private static boolean testsForNull(Tree comparison) {
    return Syntax.is(comparison, "<=>")
        || (comparison.getChildCount() == 2
            && comparison.getChild(0).toStringTree().equals(comparison.getChild(1).toStringTree()));
  }

  private static List<Tree> divisionsIn(Tree tree) {
    return Syntax.findAll(tree, "/").stream()
        .filter(division -> !division.getChild(1).getText().matches("[0.]*[1-9][\\d.]*[A-Za-z]*"))
        .collect(Collectors.toList());
  }

  @Override
  List<Tree> faultsIn(Tree query) {
    return testsQuotients ? divisionsIn(query) : Collections.emptyList();
  }

  @Override
  void mend(Tree division) {
    wrap(division, quotient -> node("TOK_FUNCTION", name("nvl"), quotient, node("TOK_NULL")));
  }
}
