package dev.inlay.internal.compute.function;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.row.RowExpressions;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;

/** A call of one of Hive's functions, which a function of ours may take over. */
final class Call {
  /** The simple name of Hive's class. */
  final String function;

  final DataType type;
  final List<Expr> arguments;
  private final ExprNodeGenericFuncDesc node;
  private final HiveExpressions expressions;

  Call(
      String function,
      DataType type,
      List<Expr> arguments,
      ExprNodeGenericFuncDesc node,
      HiveExpressions expressions) {
    this.expressions = expressions;
    this.function = function;
    this.type = type;
    this.arguments = arguments;
    this.node = node;
  }

  Expr argument(int index) {
    return arguments.get(index);
  }

  Kind kindOf(int index) {
    return arguments.get(index).type.kind();
  }

  GenericUDF udf() {
    return node.getGenericUDF();
  }

  /**
   * Hive's own form of the call, with each argument as an input. A constant stays one, since its
   * digits decide the type of a decimal result.
   */
  RowExpressions onRows() {
    List<ExprNodeDesc> inputs = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      ExprNodeDesc constant = expressions.asConstant(node.getChildren().get(i));
      inputs.add(constant != null ? constant : RowExpressions.input(i, argument(i).type));
    }
    return new RowExpressions(
        Collections.singletonList(HiveExpressions.withChildren(node, type, inputs)));
  }
}
