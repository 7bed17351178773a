package dev.inlay.harness.queries;

import java.util.Arrays;
import java.util.List;

/** A flat type, with the values that the tables hold and the queries name. */
enum Scalar implements Type {
  BOOLEAN(Kind.BOOLEAN, "boolean", "true|false", "true"),
  TINYINT(Kind.INTEGER, "tinyint", "0|1|2|3|-1|-7|12|100", "-128|127"),
  SMALLINT(Kind.INTEGER, "smallint", "0|1|2|5|-2|130|300|-1000", "-32768|32767"),
  INT(Kind.INTEGER, "int", "0|1|2|3|4|7|-1|-3|40|1000|70000", "-2147483648|2147483647"),
  BIGINT(
      Kind.INTEGER,
      "bigint",
      "0|1|2|3|-5|99|5000000000|-4294967296",
      "-9223372036854775808|9223372036854775807|9007199254740993"),
  FLOAT(
      Kind.FLOATING,
      "float",
      "1|2.5|-1.5|0.1|3.3|100.125|-7",
      "NaN|-0.0|0.0|Infinity|3.4e38|16777216"),
  DOUBLE(
      Kind.FLOATING,
      "double",
      "1|2|2.5|-0.5|0.1|1234.5678|-3",
      "NaN|-0.0|0.0|Infinity|-Infinity|1e300|1e-300|3e9"),
  MONEY(
      Kind.DECIMAL, "decimal(9,2)", "0|1|2.5|-1.25|0.05|19.99|100|-0.01", "9999999.99|-9999999.99"),
  /** The widest decimal that fits a long. */
  PRECISE(
      Kind.DECIMAL,
      "decimal(18,4)",
      "0|1|2.5|0.0005|-3.3333|12345.675|-0.5",
      "99999999999999.9999|-99999999999999.9999"),
  WIDE(
      Kind.DECIMAL,
      "decimal(26,6)",
      "0|1|-2.5|0.000001|77.777777|9223372036854.775808",
      "99999999999999999999.999999|-12345678901234567890.5"),
  STRING(
      Kind.TEXT,
      "string",
      "a|b|ab|Ab|red,green|a,b,,c|12|-3.50|été",
      "| a |日本😀|a longer value, which shares no prefix with the rest"),
  VARCHAR(Kind.TEXT, "varchar(5)", "a|ab|12|été", "|ab  |longer than five"),
  CHAR(Kind.TEXT, "char(4)", "a|ab|12|été", "|ab |longer"),
  BINARY(Kind.BINARY, "binary", "a|ab|xyz|12", ""),
  DATE(Kind.DATE, "date", "2020-01-01|2020-02-29|2021-12-31|1999-07-04", "1969-12-31|2999-01-01"),
  TIMESTAMP(
      Kind.TIMESTAMP,
      "timestamp",
      "2020-01-01 00:00:00|2020-02-29 23:59:59.5|2021-12-31 07:00:00.123456",
      "1969-12-31 23:59:59.999|2200-06-01 12:00:00");

  /** Types that Hive mixes freely in one expression. */
  enum Kind {
    BOOLEAN,
    INTEGER,
    FLOATING,
    DECIMAL,
    TEXT,
    BINARY,
    DATE,
    TIMESTAMP;

    static final List<Kind> NUMBERS = List.of(INTEGER, FLOATING, DECIMAL);

    boolean includes(Type type) {
      return type instanceof Scalar scalar && scalar.kind == this;
    }

    List<Scalar> types() {
      return Arrays.stream(Scalar.values()).filter(this::includes).toList();
    }
  }

  private final Kind kind;
  private final String sql;
  private final String usual;
  private final String extreme;

  Scalar(Kind kind, String sql, String usual, String extreme) {
    this.kind = kind;
    this.sql = sql;
    this.usual = usual;
    this.extreme = extreme;
  }

  Kind kind() {
    return kind;
  }

  @Override
  public String sql() {
    return sql;
  }

  @Override
  public List<Type> children() {
    return List.of();
  }

  /** Few enough that conditions, keys and lookups often meet. */
  List<String> usualValues() {
    return List.of(usual.split("\\|", -1));
  }

  List<String> extremeValues() {
    return List.of(extreme.split("\\|", -1));
  }

  /** One of the usual values as users write it, so its own type may be narrower than this. */
  String literal(String value) {
    return switch (kind) {
      case BOOLEAN, INTEGER, DECIMAL -> value;
      case FLOATING -> value + "D";
      case TEXT -> "'" + value + "'";
      case BINARY -> "cast('" + value + "' AS binary)";
      case DATE, TIMESTAMP -> kind + " '" + value + "'";
    };
  }
}
