package dev.inlay.internal.type;

import dev.inlay.InlayException;
import dev.inlay.internal.Excerpt;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads Hive's type syntax. Hive's own parser is not on a MapReduce job's class path, and takes no
 * quoted names.
 */
public final class TypeParser {
  private static final int MAX_DEPTH = 255;
  private static final int MAX_CHAR_LENGTH = 255;
  private static final int MAX_VARCHAR_LENGTH = 65535;

  private final String text;
  private int at;

  private TypeParser(String text) {
    this.text = text;
  }

  /** Reads one type, such as {@code array<struct<sku:string,qty:int>>}. */
  public static DataType parseType(String text) throws InlayException {
    TypeParser parser = new TypeParser(text);
    return parser.last(parser.type(0));
  }

  /** Reads a column list, such as {@code id bigint, tags array<string>}, as a struct. */
  public static DataType parseColumns(String text) throws InlayException {
    TypeParser parser = new TypeParser(text);
    Map<String, DataType> columns = new LinkedHashMap<>();
    do {
      String name = parser.name(" \t\r\n,:");
      parser.accept(':');
      parser.addField(columns, name, 0);
    } while (parser.accept(','));
    return parser.last(DataType.struct(columns));
  }

  /** Reads a list of uses, such as {@code id, user.name, items[0].qty, attrs['k']}. */
  public static List<Use> parseUses(String text) throws InlayException {
    TypeParser parser = new TypeParser(text);
    List<Use> uses = new ArrayList<>();
    do {
      Use use = Use.of(parser.name(",.["));
      for (Object step = parser.step(); step != null; step = parser.step()) {
        use = use.then(step);
      }
      uses.add(use);
    } while (parser.accept(','));
    return parser.last(uses);
  }

  private @Nullable Object step() throws InlayException {
    if (accept('.')) {
      return name(",.[");
    }
    for (Use.Mark mark : Use.Mark.values()) {
      if (text.startsWith(mark.text, at)) {
        at += mark.text.length();
        return mark;
      }
    }
    if (!accept('[')) {
      return null;
    }
    Object subscript =
        accept('\'')
            ? quoted('\'')
            : Scalars.parse((accept('-') ? "-" : "") + word(), DataType.of(Kind.BIGINT));
    if (subscript == null) {
      throw expected("a number or a key in single quotes");
    }
    require(']');
    return new Use.Subscript(subscript);
  }

  /** The text up to a closing quote. A doubled quote stands for itself. */
  private String quoted(char quote) throws InlayException {
    StringBuilder content = new StringBuilder();
    while (at < text.length()
        && (text.charAt(at) != quote || text.startsWith("" + quote + quote, at))) {
      content.append(text.charAt(at));
      at += text.charAt(at) == quote ? 2 : 1;
    }
    require(quote);
    return content.toString();
  }

  private DataType type(int depth) throws InlayException {
    if (depth > MAX_DEPTH) {
      throw expected("at most " + MAX_DEPTH + " levels of nesting");
    }
    skipSpace();
    int start = at;
    String word = word().toUpperCase(Locale.ROOT);
    switch (word) {
      case "ARRAY":
        require('<');
        return closed(DataType.array(type(depth + 1)));
      case "MAP":
        return map(depth);
      case "STRUCT":
        return struct(depth);
      case "DECIMAL":
      case "NUMERIC":
        return decimal();
      case "CHAR":
        return text(Kind.CHAR, MAX_CHAR_LENGTH);
      case "VARCHAR":
        return text(Kind.VARCHAR, MAX_VARCHAR_LENGTH);
      case "INTEGER":
        return DataType.of(Kind.INT);
      default:
        for (Kind kind : Kind.values()) {
          if (kind.name().equals(word)) {
            return DataType.of(kind);
          }
        }
        at = start;
        throw expected("a type such as bigint, string, decimal(12,2) or array<int>");
    }
  }

  private DataType map(int depth) throws InlayException {
    require('<');
    DataType key = type(depth + 1);
    if (key.kind().isNested()) {
      throw expected("a primitive map key; read other maps as array<struct<key:K,value:V>>");
    }
    require(',');
    return closed(DataType.map(key, type(depth + 1)));
  }

  private DataType struct(int depth) throws InlayException {
    require('<');
    Map<String, DataType> fields = new LinkedHashMap<>();
    if (!accept('>')) {
      do {
        String name = name(":,<>");
        require(':');
        addField(fields, name, depth + 1);
      } while (accept(','));
      require('>');
    }
    return DataType.struct(fields);
  }

  private void addField(Map<String, DataType> fields, String name, int depth)
      throws InlayException {
    if (fields.containsKey(name)) {
      throw expected("a name other than '" + name + "', which is taken");
    }
    fields.put(name, type(depth));
  }

  private DataType decimal() throws InlayException {
    if (!accept('(')) {
      return DataType.decimal(10, 0);
    }
    int precision = number(1, DataType.MAX_PRECISION);
    int scale = accept(',') ? number(0, precision) : 0;
    require(')');
    return DataType.decimal(precision, scale);
  }

  private DataType text(Kind kind, int maxLength) throws InlayException {
    require('(');
    int length = number(1, maxLength);
    require(')');
    return DataType.sized(kind, length, 0);
  }

  private int number(int min, int max) throws InlayException {
    String digits = word();
    int value = digits.matches("[0-9]{1,6}") ? Integer.parseInt(digits) : -1;
    if (value < min || value > max) {
      at -= digits.length();
      throw expected("a number from " + min + " to " + max);
    }
    return value;
  }

  /** A name in backquotes, or the text up to one of the given characters. */
  private String name(String delimiters) throws InlayException {
    StringBuilder name = new StringBuilder();
    if (accept('`')) {
      return quoted('`').toLowerCase(Locale.ROOT);
    }
    while (at < text.length() && delimiters.indexOf(text.charAt(at)) < 0) {
      name.append(text.charAt(at++));
    }
    if (name.length() == 0) {
      throw expected("a name");
    }
    return name.toString().trim().toLowerCase(Locale.ROOT);
  }

  private String word() {
    skipSpace();
    int start = at;
    while (at < text.length() && Character.isLetterOrDigit(text.charAt(at))) {
      at++;
    }
    return text.substring(start, at);
  }

  private DataType closed(DataType type) throws InlayException {
    require('>');
    return type;
  }

  private <T> T last(T result) throws InlayException {
    skipSpace();
    if (at < text.length()) {
      throw expected("a comma or the end");
    }
    return result;
  }

  private void require(char symbol) throws InlayException {
    if (!accept(symbol)) {
      throw expected("'" + symbol + "'");
    }
  }

  private boolean accept(char symbol) {
    skipSpace();
    boolean found = at < text.length() && text.charAt(at) == symbol;
    at += found ? 1 : 0;
    return found;
  }

  private void skipSpace() {
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
  }

  private InlayException expected(String what) {
    return new InlayException(
        "Cannot read '"
            + Excerpt.around(text, at)
            + "': at character "
            + (at + 1)
            + ", expected "
            + Excerpt.of(what)
            + ".");
  }
}
