package dev.inlay.internal.filter;

import dev.inlay.InlayException;
import dev.inlay.internal.Excerpt;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.JdbcParameter;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.CCJSqlParserConstants;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.parser.StringProvider;
import net.sf.jsqlparser.parser.TokenMgrException;

/**
 * Hands the text of a filter to the SQL parser, and words its errors.
 *
 * <p>The parser looks ahead through every level of parentheses, and after a mistake it does so for
 * minutes. So it gets each group by itself: {@code a AND (b OR c)} is {@code b OR c}, and then
 * {@code a AND ?0}.
 */
final class SqlText {
  /** It bounds the recursion over a condition. */
  private static final int MAX_DEPTH = 255;

  /** No supported form nests lists, calls and subscripts further than {@code a IN (b[0])}. */
  private static final int MAX_CALL_DEPTH = 3;

  private static final int MAX_REASON = 500;

  private static final String COMMENT = "(?:--|//)[^\\r\\n]*+|/\\*.*?(?:\\*/|\\z)";
  private static final Pattern TOKEN =
      Pattern.compile(
          "'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|`[^`]*+`|==|\\d[\\w.]*+|[()\\]?]|"
              + COMMENT
              + "|(?i:AND|OR|NOT|BETWEEN|LIKE|ESCAPE|IS|NULL|TRUE|FALSE)\\b"
              + "|(?<call>\\[|\\w++(?:\\s|"
              + COMMENT
              + ")*+\\()|(?i:IN)\\b|\\w++(?=\\s*+')|(?<name>\\w++)",
          Pattern.DOTALL | Pattern.UNICODE_CHARACTER_CLASS);

  private final String text;
  private final Matcher token;
  private final List<Expression> groups = new ArrayList<>();

  SqlText(String text) {
    this.text = text;
    token = TOKEN.matcher(text);
  }

  /** The whole filter. Pass it, and each part of it, through {@link #ungrouped}. */
  Expression parse() throws InlayException {
    return parseGroup(0);
  }

  /** The content of a group in parentheses, or any other expression itself. */
  Expression ungrouped(Expression sql) {
    return sql instanceof JdbcParameter
        ? ungrouped(groups.get(((JdbcParameter) sql).getIndex()))
        : sql;
  }

  /** Names get quotes, since the parser reserves words that Hive does not, such as start. */
  private Expression parseGroup(int depth) throws InlayException {
    if (depth > MAX_DEPTH) {
      throw tooDeep();
    }
    StringBuffer flat = new StringBuffer();
    int calls = 0;
    while (token.find()) {
      String found = token.group();
      token.appendReplacement(flat, "");
      if (found.equals("(")) {
        groups.add(parseGroup(depth + 1));
        flat.append(" ?").append(groups.size() - 1).append(' ');
      } else if (found.equals(")") && calls == 0 && depth > 0) {
        return parseFlat(flat.toString());
      } else {
        calls += token.group("call") != null ? 1 : found.equals(")") || found.equals("]") ? -1 : 0;
        if (found.equals("?") || calls < 0 || calls > MAX_CALL_DEPTH) {
          throw failure(Excerpt.around(text, token.start()), "Unexpected " + found);
        }
        flat.append(
            token.group("name") != null ? "`" + found + "`" : found.equals("==") ? "=" : found);
      }
    }
    if (depth > 0) {
      throw failure("A parenthesis is not closed");
    }
    return parseFlat(token.appendTail(flat).toString());
  }

  private Expression parseFlat(String flat) throws InlayException {
    // The space is for an empty group: the parser cannot report the end of no text.
    CCJSqlParser parser =
        new CCJSqlParser(new StringProvider(flat + " "))
            .withBackslashEscapeCharacter(true)
            .withAllowComplexParsing(false);
    try {
      Expression expression = parser.Expression();
      if (parser.getNextToken().kind != CCJSqlParserConstants.EOF) {
        throw new ParseException("Unexpected " + parser.token.image);
      }
      return expression;
    } catch (ParseException | TokenMgrException e) {
      boolean isShort = Excerpt.of(text).equals(text);
      throw failure(
          isShort ? text : readable(Excerpt.around(flat, parser.token.absoluteEnd)),
          String.valueOf(e.getMessage())
              .replaceAll("\\s+", " ")
              .replaceAll(" at line \\d+, column \\d+| ?(Was expecting|after ?(:|prefix)).*", "")
              .replaceAll("[., ]+$", ""));
    }
  }

  static InlayException tooDeep() {
    return new InlayException(
        "The filter is nested deeper than the limit of "
            + MAX_DEPTH
            + " levels. Write a chain of AND or OR without parentheses, or use IN.");
  }

  /** The error for this filter. It has no cause, whose message could quote all of the text. */
  InlayException failure(String reason) {
    return failure(Excerpt.of(text), reason);
  }

  private static InlayException failure(String shown, String reason) {
    return new InlayException(
        "Cannot read the filter '"
            + shown
            + "': "
            + Excerpt.of(readable(reason), MAX_REASON)
            + ".");
  }

  private static String readable(String parsed) {
    return parsed.replace("`", "").replaceAll("\\?\\d+", "(...)");
  }
}
