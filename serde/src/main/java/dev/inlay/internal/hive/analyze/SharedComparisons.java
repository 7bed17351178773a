package dev.inlay.internal.hive.analyze;

import static java.util.Objects.requireNonNull;

import dev.inlay.filter.Comparison;
import dev.inlay.filter.Condition;
import dev.inlay.filter.FieldPath;
import dev.inlay.filter.FieldTest;
import dev.inlay.type.DataType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.jspecify.annotations.Nullable;

/**
 * The comparisons that mean the same in Inlay and in both of Hive's modes. That leaves out implicit
 * casts, CHAR and VARCHAR, FLOAT, and zeros and NaN of DOUBLE.
 */
final class SharedComparisons {
  private static final Map<String, Comparison> OPERATORS = new HashMap<>();

  static {
    OPERATORS.put("GenericUDFOPEqual", Comparison.EQUAL);
    OPERATORS.put("GenericUDFOPNotEqual", Comparison.NOT_EQUAL);
    OPERATORS.put("GenericUDFOPLessThan", Comparison.LESS);
    OPERATORS.put("GenericUDFOPEqualOrLessThan", Comparison.AT_MOST);
    OPERATORS.put("GenericUDFOPGreaterThan", Comparison.GREATER);
    OPERATORS.put("GenericUDFOPEqualOrGreaterThan", Comparison.AT_LEAST);
  }

  private final Map<String, DataType> columns;

  SharedComparisons(Map<String, DataType> columns) {
    this.columns = columns;
  }

  /** The condition, which is open where it is not understood. */
  Condition convert(ExprNodeDesc node) {
    String function = Expressions.functionOf(node);
    List<ExprNodeDesc> arguments = node.getChildren();
    Comparison comparison = OPERATORS.get(function);
    if (comparison != null) {
      return arguments.get(0) instanceof ExprNodeConstantDesc
          ? compare(arguments.get(1), comparison.mirror(), arguments.get(0))
          : compare(arguments.get(0), comparison, arguments.get(1));
    }
    switch (function) {
      case "GenericUDFIn":
        return Condition.any(
            arguments.stream()
                .skip(1)
                .map(choice -> compare(arguments.get(0), Comparison.EQUAL, choice))
                .collect(Collectors.toList()));
      case "GenericUDFBetween":
        Condition between =
            Condition.all(
                Arrays.asList(
                    compare(arguments.get(1), Comparison.AT_LEAST, arguments.get(2)),
                    compare(arguments.get(1), Comparison.AT_MOST, arguments.get(3))));
        return Boolean.TRUE.equals(Expressions.literalOf(arguments.get(0)))
            ? between.negate()
            : between;
      case "GenericUDFOPNull":
        return onField(arguments.get(0), FieldTest::isNull);
      case "GenericUDFOPNotNull":
        return onField(arguments.get(0), FieldTest::isNull).negate();
      case "UDFLike":
        return onField(
            arguments.get(0), field -> like(field, Expressions.literalOf(arguments.get(1))));
      case "GenericUDFArrayContains":
        return onField(
            arguments.get(0), list -> contains(list, Expressions.literalOf(arguments.get(1))));
      default:
        return onField(node, flag -> FieldTest.compare(flag, Comparison.EQUAL, true));
    }
  }

  private Condition onField(ExprNodeDesc node, Function<FieldPath, Condition> test) {
    FieldPath field = Expressions.fieldOf(node, columns);
    return field == null ? Condition.UNKNOWN : test.apply(field);
  }

  private Condition compare(ExprNodeDesc left, Comparison comparison, ExprNodeDesc right) {
    Object literal = Expressions.literalOf(right);
    return onField(
        left,
        field -> {
          if (literal == null || !Expressions.needsNoCast(field.type(), literal)) {
            return Condition.UNKNOWN;
          }
          Condition test = FieldTest.compare(field, comparison, literal);
          if (field.type().kind() != DataType.Kind.DOUBLE) {
            return test;
          }
          // Hive's two modes disagree on NaN, so it must survive both this and its negation.
          Condition isNaN = FieldTest.compare(field, Comparison.EQUAL, Double.NaN);
          return Condition.any(
              Arrays.asList(
                  Condition.all(Arrays.asList(test, isNaN.negate())),
                  Condition.all(Arrays.asList(isNaN, Condition.UNKNOWN))));
        });
  }

  /** Hive's modes and versions differ on escapes, on _, and on line ends within a pattern. */
  private static Condition like(FieldPath field, @Nullable Object pattern) {
    boolean plain =
        field.type().kind() == DataType.Kind.STRING
            && pattern instanceof String
            && ((String) pattern).matches("%?[^%_\\\\]*%?");
    return plain
        ? FieldTest.like(field, (String) requireNonNull(pattern), '\\')
        : Condition.UNKNOWN;
  }

  private static Condition contains(FieldPath list, @Nullable Object literal) {
    DataType element = list.type().child(0);
    boolean exact =
        literal != null
            && element.kind() != DataType.Kind.DOUBLE
            && Expressions.needsNoCast(element, literal);
    return exact ? FieldTest.contains(list, requireNonNull(literal)) : Condition.UNKNOWN;
  }
}
