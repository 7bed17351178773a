package dev.inlay.type;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A Hive type. A table's schema is a struct. Field names are lower case. */
public final class DataType {
  public static final int MAX_PRECISION = 38;

  /** The most digits whose unscaled value always fits a long. */
  public static final int MAX_LONG_PRECISION = 18;

  private static final Pattern PLAIN_NAME = Pattern.compile("\\w+");

  /** The families of types. */
  public enum Kind {
    /** A column that holds only nulls; it merges with any other type. */
    VOID,
    BOOLEAN,
    TINYINT,
    SMALLINT,
    INT,
    BIGINT,
    FLOAT,
    DOUBLE,
    DECIMAL,
    STRING,
    CHAR,
    VARCHAR,
    BINARY,
    DATE,
    TIMESTAMP,
    ARRAY,
    MAP,
    STRUCT;

    public boolean isInteger() {
      return this == TINYINT || this == SMALLINT || this == INT || this == BIGINT;
    }

    public boolean isFloating() {
      return this == FLOAT || this == DOUBLE;
    }

    public boolean isNumber() {
      return isInteger() || isFloating() || this == DECIMAL;
    }

    public boolean isText() {
      return this == STRING || this == CHAR || this == VARCHAR;
    }

    public boolean isNested() {
      return this == ARRAY || this == MAP || this == STRUCT;
    }
  }

  private final Kind kind;
  private final int precision;
  private final int scale;
  private final List<String> names;
  private final List<DataType> children;

  /** The children again, for callers that ask for one with every value. */
  private final DataType[] childArray;

  private final Map<String, Integer> positions = new HashMap<>();

  private DataType(
      Kind kind, int precision, int scale, List<String> names, List<DataType> children) {
    this.kind = kind;
    this.precision = precision;
    this.scale = scale;
    this.names = Collections.unmodifiableList(names);
    this.children = Collections.unmodifiableList(children);
    childArray = children.toArray(new DataType[0]);
    for (int i = 0; i < names.size(); i++) {
      positions.put(names.get(i), i);
    }
  }

  /** A type that takes no parameter. */
  public static DataType of(Kind kind) {
    return sized(kind, 0, 0);
  }

  public static DataType decimal(int precision, int scale) {
    return sized(Kind.DECIMAL, precision, scale);
  }

  public static DataType sized(Kind kind, int precision, int scale) {
    return new DataType(kind, precision, scale, Collections.emptyList(), Collections.emptyList());
  }

  public static DataType array(DataType element) {
    return new DataType(
        Kind.ARRAY, 0, 0, Collections.emptyList(), Collections.singletonList(element));
  }

  public static DataType map(DataType key, DataType value) {
    return new DataType(Kind.MAP, 0, 0, Collections.emptyList(), Arrays.asList(key, value));
  }

  /** A struct of the given lower-case names, in the map's order. */
  public static DataType struct(Map<String, DataType> fields) {
    return new DataType(
        Kind.STRUCT, 0, 0, new ArrayList<>(fields.keySet()), new ArrayList<>(fields.values()));
  }

  public Kind kind() {
    return kind;
  }

  /** A decimal's digits, or the length of a CHAR or VARCHAR. */
  public int precision() {
    return precision;
  }

  public int scale() {
    return scale;
  }

  /** The digits before the point that an integer or decimal type can need. */
  public int wholeDigits() {
    return kind.isInteger() ? Long.toString(maxValue()).length() : precision - scale;
  }

  /** The largest value of an integer type; the smallest is its complement. */
  public long maxValue() {
    switch (kind) {
      case TINYINT:
        return Byte.MAX_VALUE;
      case SMALLINT:
        return Short.MAX_VALUE;
      case INT:
        return Integer.MAX_VALUE;
      default:
        return Long.MAX_VALUE;
    }
  }

  /** A struct's field names. */
  public List<String> names() {
    return names;
  }

  /** A struct's field types, an array's element type, or a map's key and value types. */
  public List<DataType> children() {
    return children;
  }

  public DataType child(int index) {
    return childArray[index];
  }

  /** The position of a struct's field, in any letter case, or -1. */
  public int indexOf(String name) {
    Integer exact = positions.get(name);
    return exact != null ? exact : positions.getOrDefault(name.toLowerCase(Locale.ROOT), -1);
  }

  /** A copy of a struct's fields, in order. */
  public Map<String, DataType> fields() {
    Map<String, DataType> fields = new LinkedHashMap<>();
    for (int i = 0; i < names.size(); i++) {
      fields.put(names.get(i), children.get(i));
    }
    return fields;
  }

  /** This nested type with each child replaced. */
  public DataType mapChildren(UnaryOperator<DataType> change) {
    return new DataType(
        kind, precision, scale, names, children.stream().map(change).collect(Collectors.toList()));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (this == other || !(other instanceof DataType)) {
      return this == other;
    }
    DataType that = (DataType) other;
    return kind == that.kind
        && precision == that.precision
        && scale == that.scale
        && names.equals(that.names)
        && children.equals(that.children);
  }

  @Override
  public int hashCode() {
    return Objects.hash(kind, precision, scale, names, children);
  }

  /** The type as DDL writes it. */
  @Override
  public String toString() {
    return toString(name -> PLAIN_NAME.matcher(name).matches() ? name : quote(name));
  }

  /** The type as DDL writes it, with field names spelt by the caller. */
  public String toString(UnaryOperator<String> spell) {
    String base = kind.name().toLowerCase(Locale.ROOT);
    if (kind == Kind.DECIMAL) {
      return base + "(" + precision + "," + scale + ")";
    }
    if (!kind.isNested()) {
      return precision == 0 ? base : base + "(" + precision + ")";
    }
    StringJoiner text = new StringJoiner(",", base + "<", ">");
    for (int i = 0; i < children.size(); i++) {
      text.add((names.isEmpty() ? "" : spell.apply(names.get(i)) + ":") + child(i).toString(spell));
    }
    return text.toString();
  }

  /** A name in backquotes, as Hive reads it. */
  public static String quote(String name) {
    return "`" + name.replace("`", "``") + "`";
  }
}
