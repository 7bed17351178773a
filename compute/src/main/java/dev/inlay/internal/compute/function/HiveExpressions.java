package dev.inlay.internal.compute.function;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Literal;
import dev.inlay.internal.compute.expr.RowArguments;
import dev.inlay.internal.compute.expr.RowCall;
import dev.inlay.internal.compute.row.Inspectors;
import dev.inlay.internal.compute.row.RowExpressions;
import dev.inlay.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDynamicValueDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeFieldDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.serde2.objectinspector.ConstantObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.jspecify.annotations.Nullable;

/**
 * Turns Hive's expressions over one row into ours.
 *
 * <p>Types are those that Hive's row evaluator would find, which the plan's own do not always
 * match. A call with no kernel becomes a {@link RowCall}. It takes its safe arguments from kernels,
 * and keeps the others, since Hive evaluates an argument only when its function asks for it.
 */
public final class HiveExpressions {
  /** The row's columns, by lower-case name. */
  public interface Row {
    @Nullable Expr column(String name);

    /** The expression of a column that is constant, which some functions must be shown as such. */
    default @Nullable ExprNodeDesc constant(String name) {
      return null;
    }
  }

  private static final int LARGE_TREE = 2048;

  private final Row row;

  /** Null for a node whose type vectors cannot hold. It can still be part of a row call. */
  private final IdentityHashMap<ExprNodeDesc, @Nullable Expr> translated = new IdentityHashMap<>();

  public HiveExpressions(Row row) {
    this.row = row;
  }

  public Expr translate(ExprNodeDesc node) throws NotUnderstood {
    Expr expr = tryTranslate(node);
    if (expr == null) {
      throw new NotUnderstood("a value of type " + node.getTypeString());
    }
    return expr;
  }

  public List<Expr> translate(List<ExprNodeDesc> nodes) throws NotUnderstood {
    List<Expr> expressions = new ArrayList<>();
    for (ExprNodeDesc node : nodes) {
      expressions.add(translate(node));
    }
    return expressions;
  }

  /** The values of some expressions for Hive's own code, which is shown constants as such. */
  public RowArguments arguments(List<ExprNodeDesc> nodes) throws NotUnderstood {
    List<Expr> inputs = new ArrayList<>();
    List<ExprNodeDesc> expressions = new ArrayList<>();
    for (ExprNodeDesc node : nodes) {
      expressions.add(template(node, true, inputs));
    }
    return new RowArguments(new RowExpressions(expressions), inputs);
  }

  /** The node with no column in it, or null unless it has the same value for every row. */
  public @Nullable ExprNodeDesc asConstant(ExprNodeDesc node) {
    if (node instanceof ExprNodeColumnDesc) {
      return row.constant(nameOf((ExprNodeColumnDesc) node));
    }
    if (!(node instanceof ExprNodeGenericFuncDesc)) {
      return node instanceof ExprNodeConstantDesc ? node : null;
    }
    List<ExprNodeDesc> children = new ArrayList<>();
    for (ExprNodeDesc child : node.getChildren()) {
      ExprNodeDesc constant = asConstant(child);
      if (constant == null) {
        return null;
      }
      children.add(constant);
    }
    return RowExpressions.isDeterministic(node) ? withChildren(node, null, children) : null;
  }

  private static String nameOf(ExprNodeColumnDesc column) {
    return column.getColumn().toLowerCase(Locale.ROOT);
  }

  private @Nullable Expr tryTranslate(ExprNodeDesc node) throws NotUnderstood {
    if (!translated.containsKey(node)) {
      translated.put(node, translateNew(node));
    }
    return translated.get(node);
  }

  private @Nullable Expr translateNew(ExprNodeDesc node) throws NotUnderstood {
    if (node instanceof ExprNodeColumnDesc) {
      Expr column = row.column(nameOf((ExprNodeColumnDesc) node));
      if (column == null) {
        throw new NotUnderstood("the column " + node.getExprString());
      }
      return column;
    }
    if (node instanceof ExprNodeFieldDesc) {
      Expr outer = tryTranslate(((ExprNodeFieldDesc) node).getDesc());
      return outer == null
          ? rowCall(node, Inspectors.typeOf(node.getTypeString()))
          : Field.of(outer, ((ExprNodeFieldDesc) node).getFieldName());
    }
    if (node instanceof ExprNodeGenericFuncDesc) {
      return translateCall((ExprNodeGenericFuncDesc) node);
    }
    DataType type = Inspectors.typeOf(node.getTypeString());
    if (node instanceof ExprNodeConstantDesc) {
      Literal literal = type == null ? null : literal((ExprNodeConstantDesc) node, type);
      return literal != null ? literal : rowCall(node, type);
    }
    if (node instanceof ExprNodeDynamicValueDesc) {
      return rowCall(node, type);
    }
    throw new NotUnderstood("the expression " + node.getExprString());
  }

  private static @Nullable Literal literal(ExprNodeConstantDesc node, DataType type) {
    if (node.getValue() == null) {
      return new Literal(type, null);
    }
    ConstantObjectInspector constant = node.getWritableObjectInspector();
    return Literal.of(type, constant, constant.getWritableConstantValue());
  }

  private @Nullable Expr translateCall(ExprNodeGenericFuncDesc node) throws NotUnderstood {
    List<Expr> arguments = new ArrayList<>();
    for (ExprNodeDesc child : node.getChildren()) {
      Expr argument = tryTranslate(child);
      if (argument != null) {
        arguments.add(argument);
      }
    }
    String function = Functions.nameOf(node.getGenericUDF());
    DataType type = Inspectors.typeOf(node.getTypeString());
    if (type == null || function.isEmpty() || arguments.size() < node.getChildren().size()) {
      return rowCall(node, type);
    }
    type = typeAtRunTime(node, type, arguments);
    Expr bound = Functions.bind(new Call(function, type, arguments, node, this));
    return bound != null && bound.type.equals(type) && !multiplies(bound, arguments)
        ? bound
        : rowCall(node, type);
  }

  /** COALESCE and its kin name an argument twice, so a tree of them would double at each level. */
  private static boolean multiplies(Expr bound, List<Expr> arguments) {
    return bound.weight > LARGE_TREE
        && bound.weight > 1.5 * arguments.stream().mapToInt(argument -> argument.weight).sum();
  }

  /**
   * The optimizer folds constants to other precisions than it declares, and keeps the old types.
   */
  private DataType typeAtRunTime(
      ExprNodeGenericFuncDesc node, DataType declared, List<Expr> arguments) throws NotUnderstood {
    boolean mayDiffer = declared.precision() > 0;
    ObjectInspector[] inspectors = new ObjectInspector[arguments.size()];
    for (int i = 0; i < inspectors.length; i++) {
      ExprNodeDesc child = node.getChildren().get(i);
      mayDiffer |=
          !Inspectors.hiveName(arguments.get(i).type).equalsIgnoreCase(child.getTypeString());
    }
    if (!mayDiffer) {
      return declared;
    }
    try {
      for (int i = 0; i < inspectors.length; i++) {
        // Only the evaluator folds a call of constants, such as -1, and so knows its digits.
        ExprNodeDesc constant = asConstant(node.getChildren().get(i));
        inspectors[i] =
            constant == null
                ? Inspectors.of(arguments.get(i).type)
                : RowExpressions.inspectorOfConstant(constant);
      }
      DataType found =
          Inspectors.typeOf(
              FunctionRegistry.cloneGenericUDF(node.getGenericUDF())
                  .initialize(inspectors)
                  .getTypeName());
      return found == null ? declared : found;
    } catch (HiveException | RuntimeException e) {
      throw new NotUnderstood("the type of " + node.getExprString(), e);
    }
  }

  private @Nullable Expr rowCall(ExprNodeDesc node, @Nullable DataType type) throws NotUnderstood {
    if (type == null) {
      return null;
    }
    List<Expr> inputs = new ArrayList<>();
    ExprNodeDesc expression = open(node, true, inputs);
    return new RowCall(type, new RowExpressions(Collections.singletonList(expression)), inputs);
  }

  /** The node as Hive will evaluate it, over inputs that are added to the list. */
  private ExprNodeDesc open(ExprNodeDesc node, boolean alwaysRuns, List<Expr> inputs)
      throws NotUnderstood {
    if (node instanceof ExprNodeFieldDesc) {
      ExprNodeFieldDesc field = (ExprNodeFieldDesc) node;
      return new ExprNodeFieldDesc(
          node.getTypeInfo(),
          template(field.getDesc(), alwaysRuns, inputs),
          field.getFieldName(),
          field.getIsList());
    }
    if (!(node instanceof ExprNodeGenericFuncDesc)) {
      return node;
    }
    List<ExprNodeDesc> children = new ArrayList<>();
    for (ExprNodeDesc child : node.getChildren()) {
      // A function asks for its first argument. A nested one is cheaper to pass on than to store.
      boolean first = children.isEmpty() && child.getTypeInfo() instanceof PrimitiveTypeInfo;
      children.add(template(child, alwaysRuns && first, inputs));
    }
    return withChildren(node, null, children);
  }

  private ExprNodeDesc template(ExprNodeDesc node, boolean alwaysRuns, List<Expr> inputs)
      throws NotUnderstood {
    ExprNodeDesc constant = asConstant(node);
    if (constant != null) {
      return constant;
    }
    Expr expr = node instanceof ExprNodeDynamicValueDesc ? null : tryTranslate(node);
    if (expr == null || !(alwaysRuns || expr.isSafe() || node instanceof ExprNodeColumnDesc)) {
      return open(node, alwaysRuns, inputs);
    }
    if (!inputs.contains(expr)) {
      inputs.add(expr);
    }
    return RowExpressions.input(inputs.indexOf(expr), expr.type);
  }

  /** A call of the same function object. Null keeps the type. */
  static ExprNodeDesc withChildren(
      ExprNodeDesc call, @Nullable DataType type, List<ExprNodeDesc> children) {
    ExprNodeGenericFuncDesc original = (ExprNodeGenericFuncDesc) call;
    return new ExprNodeGenericFuncDesc(
        type == null ? call.getTypeInfo() : Inspectors.typeInfoOf(type),
        original.getGenericUDF(),
        original.getFuncText(),
        children);
  }
}
