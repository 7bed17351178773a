package dev.inlay.internal.filter;

import dev.inlay.InlayException;
import dev.inlay.internal.Excerpt;
import dev.inlay.internal.type.Scalars;
import dev.inlay.internal.type.TypeParser;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.List;
import java.util.stream.Collectors;
import net.sf.jsqlparser.expression.DateTimeLiteralExpression;
import net.sf.jsqlparser.expression.DoubleValue;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.expression.NullValue;
import net.sf.jsqlparser.expression.SignedExpression;
import net.sf.jsqlparser.expression.StringValue;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.schema.Column;

/** Reads the fields and literals of a SQL condition. */
final class SqlOperands {
  private static final String ESCAPES = "0bnrtZ";
  private static final String ESCAPED = "\0\b\n\r\t\032";

  private final SqlText source;
  private final DataType columns;
  private final boolean moreColumnsMayExist;

  SqlOperands(SqlText source, DataType columns, boolean moreColumnsMayExist) {
    this.source = source;
    this.columns = columns;
    this.moreColumnsMayExist = moreColumnsMayExist;
  }

  /**
   * Returns a {@link FieldPath}, a literal, {@link Condition#NULL} or {@link Condition#UNKNOWN}.
   */
  Object read(Expression operand) throws ParseException {
    Expression sql = source.ungrouped(operand);
    if (sql instanceof Column) {
      return name((Column) sql);
    }
    if (sql instanceof StringValue && ((StringValue) sql).getPrefix() == null) {
      return unescape(((StringValue) sql).getValue(), '\'');
    }
    Object value = null;
    if (sql instanceof LongValue || sql instanceof DoubleValue || sql instanceof SignedExpression) {
      value = Scalars.parseNumber(sql.toString());
    } else if (sql instanceof NullValue) {
      value = Condition.NULL;
    } else if (sql instanceof DateTimeLiteralExpression) {
      DateTimeLiteralExpression literal = (DateTimeLiteralExpression) sql;
      Kind kind =
          literal.getType() == DateTimeLiteralExpression.DateTime.DATE ? Kind.DATE : Kind.TIMESTAMP;
      value = Scalars.parse(literal.getValue().replace("'", ""), DataType.of(kind));
      if (value == null) {
        throw new ParseException(sql + " is not a valid " + DataType.of(kind));
      }
    }
    if (value == null) {
      throw unsupported(sql);
    }
    return value;
  }

  /** A literal that stands for a value of the given type. */
  Object literalOf(DataType type, Expression sql) throws ParseException {
    Object literal = read(sql);
    Kind kind =
        literal instanceof FieldPath || literal instanceof Condition
            ? null
            : Coercion.forLiteral(type.kind(), literal);
    Object value =
        kind == null || kind.isText() != type.kind().isText() ? null : Coercion.cast(literal, kind);
    if (value == null) {
      throw new ParseException(sql + " is not a literal of type " + type);
    }
    return value;
  }

  private Object name(Column sql) throws ParseException {
    String text = new Column(sql.getTable(), sql.getColumnName()).getFullyQualifiedName();
    if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
      return Boolean.valueOf(text);
    }
    if (text.startsWith("\"") && sql.getTable() == null) {
      // In Hive, double quotes make a string.
      return unescape(text.substring(1, text.length() - 1), '"');
    }
    List<String> names;
    try {
      names =
          TypeParser.parseUses(text).get(0).steps().stream()
              .map(Object::toString)
              .collect(Collectors.toList());
    } catch (InlayException e) {
      throw unsupported(sql);
    }
    int index = columns.indexOf(names.get(0));
    if (index < 0 && moreColumnsMayExist) {
      return Condition.UNKNOWN;
    }
    FieldPath field = index < 0 ? null : FieldPath.column(names.get(0), columns.child(index));
    List<String> choices = columns.names();
    for (int i = 1; i < names.size() && field != null; i++) {
      choices = field.type().names();
      field = field.field(names.get(i));
    }
    if (field == null) {
      throw new ParseException(
          "There is no column "
              + Excerpt.of(text)
              + (choices.isEmpty() ? "" : ". Choose from " + String.join(", ", choices)));
    }
    return sql.getArrayConstructor() == null ? field : subscript(field, sql);
  }

  private FieldPath subscript(FieldPath field, Column sql) throws ParseException {
    List<? extends Expression> keys = sql.getArrayConstructor().getExpressions();
    if (keys.size() == 1 && field.type().kind() == Kind.MAP) {
      return field.value(literalOf(field.type().child(0), keys.get(0)));
    }
    if (keys.size() == 1
        && field.type().kind() == Kind.ARRAY
        && keys.get(0).toString().matches("\\d{1,9}")) {
      return field.element(Integer.parseInt(keys.get(0).toString()));
    }
    throw unsupported(sql);
  }

  /** Hive's escapes. A backslash before a LIKE wildcard stays, for LIKE to read. */
  private static String unescape(String text, char quote) {
    StringBuilder plain = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char next = i + 1 < text.length() ? text.charAt(i + 1) : '%';
      if (text.startsWith("\\u", i)
          && text.substring(i + 2, Math.min(i + 6, text.length())).matches("\\p{XDigit}{4}")) {
        plain.append((char) Integer.parseInt(text.substring(i + 2, i + 6), 16));
        i += 5;
      } else if ((text.charAt(i) == '\\' && next != '%' && next != '_')
          || (text.charAt(i) == quote && next == quote)) {
        plain.append(ESCAPES.indexOf(next) < 0 ? next : ESCAPED.charAt(ESCAPES.indexOf(next)));
        i++;
      } else {
        plain.append(text.charAt(i));
      }
    }
    return plain.toString();
  }

  static ParseException unsupported(Expression sql) {
    return new ParseException(
        Excerpt.of(sql.toString())
            + " is not supported. Use comparisons, IN, BETWEEN, LIKE, IS NULL, array_contains, AND, OR and NOT on columns and literals");
  }
}
