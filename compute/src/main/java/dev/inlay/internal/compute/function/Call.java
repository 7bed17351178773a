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

  Call(String function, DataType type, List<Expr> arguments, ExprNodeGenericFuncDesc node) {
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

  /** Hive's own form of the call, with each argument as an input. */
  RowExpressions onRows() {
    List<ExprNodeDesc> inputs = new ArrayList<>();
    arguments.forEach(argument -> inputs.add(RowExpressions.input(inputs.size(), argument.type)));
    return new RowExpressions(
        Collections.singletonList(HiveExpressions.withChildren(node, type, inputs)));
  }
}
