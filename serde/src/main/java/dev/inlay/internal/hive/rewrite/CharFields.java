package dev.inlay.internal.hive.rewrite;

import static dev.inlay.internal.hive.table.Syntax.node;

import dev.inlay.internal.hive.compat.TokenTypes;
import dev.inlay.internal.hive.table.Syntax;
import java.util.List;
import java.util.stream.Collectors;
import org.antlr.runtime.tree.Tree;

/**
 * Keeps comparisons of a struct's CHAR field with a string constant right.
 *
 * <p>The cost-based optimizer pads the constant with spaces, and then compares the two as strings,
 * for which the field has none. A cast of the field leaves the constant alone.
 */
final class CharFields extends TreeRepair {
  private final ColumnNames names;

  CharFields(StatementTables tables, ColumnNames names) {
    super(tables);
    this.names = names;
  }

  @Override
  List<Tree> faultsIn(Tree query) {
    return Syntax.findAll(query, ".", "TOK_TABLE_OR_COL").stream()
        .filter(field -> names.isCharField(field) && isComparedWithText(field.getParent()))
        .collect(Collectors.toList());
  }

  private static boolean isComparedWithText(Tree parent) {
    return (Syntax.is(parent, "=", "==", "<>", "!=", "<", "<=", ">", ">=", "<=>")
            || Syntax.functionName(parent).matches("in|between|case"))
        && Syntax.children(parent).stream()
            .anyMatch(operand -> operand.getType() == TokenTypes.of("StringLiteral"));
  }

  @Override
  void mend(Tree field) {
    wrap(field, value -> node("TOK_FUNCTION", node("TOK_STRING"), value));
  }
}
