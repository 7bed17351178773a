package dev.inlay.internal.hive.table;

import java.io.IOException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.antlr.runtime.tree.Tree;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.Context;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.parse.BaseSemanticAnalyzer;
import org.apache.hadoop.hive.ql.parse.EximUtil;
import org.apache.hadoop.hive.ql.parse.ParseException;
import org.apache.hadoop.hive.ql.parse.ParseUtils;
import org.apache.hadoop.hive.ql.session.SessionState;

/**
 * The statement on whose behalf Hive is calling the SerDe, which its arguments do not reveal.
 *
 * <p>Tokens are matched by name, because their numbers differ between Hive's versions.
 */
public final class CurrentStatement {
  private static final Pattern FIRST_WORD = Pattern.compile("(?:\\s++|--.*+)*+([A-Za-z]+)");

  private final HiveConf conf;
  private final String text;

  private CurrentStatement(HiveConf conf, String text) {
    this.conf = conf;
    this.text = text;
  }

  /** The statement, if it starts with one of the words. Tasks and the metastore have none. */
  public static Optional<CurrentStatement> startingWith(String... keywords) {
    if (SessionState.get() == null) {
      return Optional.empty();
    }
    HiveConf conf = SessionState.get().getConf();
    String text = String.valueOf(conf.getQueryString());
    Matcher first = FIRST_WORD.matcher(text);
    return first.lookingAt() && Stream.of(keywords).anyMatch(first.group(1)::equalsIgnoreCase)
        ? Optional.of(new CurrentStatement(conf, text))
        : Optional.empty();
  }

  /**
   * Shows the user why the SerDe refuses a table's new definition. In an ALTER TABLE, Hive swallows
   * the exception and says only that the table has no columns.
   */
  public static void showSwallowed(String reason) {
    if (startingWith("ALTER").isPresent()) {
      SessionState.getConsole().printError(reason);
    }
  }

  /** The LOCATION clause, made absolute as Hive does before it authorizes the path. */
  Optional<String> location() throws IOException {
    Optional<Tree> clause = find("TOK_TABLELOCATION");
    if (!clause.isPresent()) {
      return Optional.empty();
    }
    String written = BaseSemanticAnalyzer.unescapeSQLString(clause.get().getChild(0).getText());
    try {
      return Optional.of(EximUtil.relativeToAbsolutePath(conf, written));
    } catch (HiveException e) {
      throw new IOException(e);
    }
  }

  /** Whether this LOAD, IMPORT or CREATE puts data into the given {@code database.table}. */
  public boolean fills(String table) throws IOException {
    if (startingWith("CREATE").isPresent() && !find("TOK_QUERY").isPresent()) {
      return false;
    }
    // The target comes first. An IMPORT may leave it to the export.
    return find("TOK_TABNAME")
        .map(CurrentStatement::qualifiedName)
        .map(table::equalsIgnoreCase)
        .orElse(true);
  }

  private static String qualifiedName(Tree name) {
    String first = name.getChild(0).getText();
    String qualified =
        name.getChildCount() == 1
            ? SessionState.get().getCurrentDatabase() + "." + first
            : first + "." + name.getChild(1).getText();
    return qualified.replace("`", "");
  }

  private Optional<Tree> find(String token) throws IOException {
    try {
      return find(ParseUtils.parse(text, new Context(conf)), token);
    } catch (ParseException e) {
      // Hive has parsed the statement, so a redactor has changed this copy of it.
      return Optional.empty();
    }
  }

  private static Optional<Tree> find(Tree node, String token) {
    Optional<Tree> found = Optional.of(node).filter(self -> token.equals(self.getText()));
    for (int i = 0; i < node.getChildCount() && !found.isPresent(); i++) {
      found = find(node.getChild(i), token);
    }
    // A column may have a token's name, but then it has no children.
    return found.filter(match -> match.getChildCount() > 0);
  }
}
