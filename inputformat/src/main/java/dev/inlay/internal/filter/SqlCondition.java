package dev.inlay.internal.filter;

import static java.util.Objects.requireNonNull;

import dev.inlay.InlayException;
import dev.inlay.internal.type.Scalars;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.NotExpression;
import net.sf.jsqlparser.expression.operators.conditional.AndExpression;
import net.sf.jsqlparser.expression.operators.conditional.OrExpression;
import net.sf.jsqlparser.expression.operators.relational.Between;
import net.sf.jsqlparser.expression.operators.relational.ComparisonOperator;
import net.sf.jsqlparser.expression.operators.relational.ExpressionList;
import net.sf.jsqlparser.expression.operators.relational.InExpression;
import net.sf.jsqlparser.expression.operators.relational.IsNullExpression;
import net.sf.jsqlparser.expression.operators.relational.LikeExpression;
import net.sf.jsqlparser.parser.ParseException;

/** Reads the text of {@code inlay.filter}, with Hive's coercions. */
public final class SqlCondition {
  private static final Map<String, Comparison> OPERATORS = new HashMap<>();

  static {
    OPERATORS.put("=", Comparison.EQUAL);
    OPERATORS.put("<>", Comparison.NOT_EQUAL);
    OPERATORS.put("!=", Comparison.NOT_EQUAL);
    OPERATORS.put("<", Comparison.LESS);
    OPERATORS.put("<=", Comparison.AT_MOST);
    OPERATORS.put(">", Comparison.GREATER);
    OPERATORS.put(">=", Comparison.AT_LEAST);
  }

  private final SqlText source;
  private final SqlOperands operands;

  private SqlCondition(SqlText source, SqlOperands operands) {
    this.source = source;
    this.operands = operands;
  }

  /** The condition over a table's columns. */
  public static Condition parse(String text, DataType columns) throws InlayException {
    return parse(text, columns, false);
  }

  /** The condition while only some columns are known. A test of another may hold for any row. */
  public static Condition parsePartly(String text, DataType knownColumns) throws InlayException {
    return parse(text, knownColumns, true);
  }

  private static Condition parse(String text, DataType columns, boolean moreColumnsMayExist)
      throws InlayException {
    SqlText source = new SqlText(text);
    SqlOperands operands = new SqlOperands(source, columns, moreColumnsMayExist);
    try {
      return new SqlCondition(source, operands).condition(source.parse());
    } catch (ParseException e) {
      throw source.failure(String.valueOf(e.getMessage()));
    } catch (StackOverflowError e) {
      throw SqlText.tooDeep();
    }
  }

  private Condition condition(Expression part) throws ParseException {
    Expression sql = source.ungrouped(part);
    if (sql instanceof NotExpression) {
      return condition(((NotExpression) sql).getExpression()).negate();
    }
    if (sql instanceof AndExpression || sql instanceof OrExpression) {
      return junction((BinaryExpression) sql);
    }
    if (sql instanceof ComparisonOperator
        && OPERATORS.containsKey(((ComparisonOperator) sql).getStringExpression())) {
      ComparisonOperator both = (ComparisonOperator) sql;
      return compare(
          both.getLeftExpression(),
          requireNonNull(OPERATORS.get(both.getStringExpression())),
          both.getRightExpression());
    }
    if (sql instanceof Between) {
      Between between = (Between) sql;
      return negateIf(
          between.isNot(),
          Condition.all(
              Arrays.asList(
                  compare(
                      between.getLeftExpression(),
                      Comparison.AT_LEAST,
                      between.getBetweenExpressionStart()),
                  compare(
                      between.getLeftExpression(),
                      Comparison.AT_MOST,
                      between.getBetweenExpressionEnd()))));
    }
    if (sql instanceof InExpression) {
      return negateIf(((InExpression) sql).isNot(), in((InExpression) sql));
    }
    if (sql instanceof IsNullExpression) {
      IsNullExpression test = (IsNullExpression) sql;
      return negateIf(
          test.isNot() || test.isUseNotNull(), isNull(operands.read(test.getLeftExpression())));
    }
    if (sql instanceof LikeExpression) {
      return negateIf(((LikeExpression) sql).isNot(), like((LikeExpression) sql));
    }
    if (sql instanceof net.sf.jsqlparser.expression.Function) {
      return arrayContains((net.sf.jsqlparser.expression.Function) sql);
    }
    return compare(operands.read(sql), Comparison.EQUAL, true, sql + " as a condition");
  }

  /** A long chain leans left, so it is walked in a loop. */
  private Condition junction(BinaryExpression chain) throws ParseException {
    List<Condition> parts = new ArrayList<>();
    Expression rest = chain;
    for (;
        rest.getClass() == chain.getClass();
        rest = ((BinaryExpression) rest).getLeftExpression()) {
      parts.add(condition(((BinaryExpression) rest).getRightExpression()));
    }
    parts.add(condition(rest));
    return chain instanceof AndExpression ? Condition.all(parts) : Condition.any(parts);
  }

  private static Condition negateIf(boolean not, Condition condition) {
    return not ? condition.negate() : condition;
  }

  private Condition compare(Expression left, Comparison comparison, Expression right)
      throws ParseException {
    return compare(operands.read(left), comparison, operands.read(right), left + " with " + right);
  }

  private static Condition compare(Object left, Comparison comparison, Object right, String text)
      throws ParseException {
    if (left == Condition.NULL || right == Condition.NULL) {
      return Condition.NULL;
    }
    Condition compared =
        left == Condition.UNKNOWN || right == Condition.UNKNOWN
            ? Condition.UNKNOWN
            : Comparisons.of(left, comparison, right);
    if (compared == null) {
      throw new ParseException(
          "The types do not allow "
              + text
              + (left instanceof FieldPath
                  ? ": " + left + " is " + ((FieldPath) left).type()
                  : ""));
    }
    return compared;
  }

  private Condition in(InExpression sql) throws ParseException {
    if (!(sql.getRightExpression() instanceof ExpressionList)) {
      throw SqlOperands.unsupported(sql);
    }
    List<Condition> choices = new ArrayList<>();
    for (Expression choice : (ExpressionList<?>) sql.getRightExpression()) {
      choices.add(compare(sql.getLeftExpression(), Comparison.EQUAL, choice));
    }
    return Condition.any(choices);
  }

  private static Condition isNull(Object operand) {
    if (operand instanceof FieldPath) {
      return FieldTest.isNull((FieldPath) operand);
    }
    return operand == Condition.UNKNOWN
        ? Condition.UNKNOWN
        : operand == Condition.NULL ? Condition.TRUE : Condition.FALSE;
  }

  private Condition like(LikeExpression sql) throws ParseException {
    Object left = operands.read(sql.getLeftExpression());
    Object pattern = operands.read(sql.getRightExpression());
    Object escape = sql.getEscape() == null ? "\\" : operands.read(sql.getEscape());
    if (left == Condition.UNKNOWN || pattern == Condition.NULL) {
      return pattern == Condition.NULL ? Condition.NULL : Condition.UNKNOWN;
    }
    if (sql.getLikeKeyWord() != LikeExpression.KeyWord.LIKE
        || !(left instanceof FieldPath)
        || ((FieldPath) left).type().kind().isNested()
        || !(pattern instanceof String)
        || !escape.toString().matches("\\p{ASCII}")) {
      throw SqlOperands.unsupported(sql);
    }
    FieldPath field = (FieldPath) left;
    FieldTest test = FieldTest.like(field, (String) pattern, escape.toString().charAt(0));
    if (field.type().kind().isText()) {
      return test;
    }
    Computed.Formula onText =
        values -> {
          Object value = values.get(0);
          return value == null
              ? Condition.NULL
              : negateIf(!test.passes(Scalars.format(value)), Condition.TRUE);
        };
    return new Computed(
        Collections.singletonList(field), onText, test.confines(test.columns()), false, null);
  }

  private Condition arrayContains(net.sf.jsqlparser.expression.Function call)
      throws ParseException {
    ExpressionList<?> arguments = call.getParameters();
    if (!call.getName().equalsIgnoreCase("array_contains")
        || arguments == null
        || arguments.size() != 2) {
      throw SqlOperands.unsupported(call);
    }
    Object list = operands.read(arguments.get(0));
    if (list == Condition.UNKNOWN) {
      return Condition.UNKNOWN;
    }
    if (!(list instanceof FieldPath) || ((FieldPath) list).type().kind() != Kind.ARRAY) {
      throw new ParseException(arguments.get(0) + " is not an array");
    }
    return FieldTest.contains(
        (FieldPath) list, operands.literalOf(((FieldPath) list).type().child(0), arguments.get(1)));
  }
}
