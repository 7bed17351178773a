package dev.inlay.internal.hive.table;

import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.antlr.runtime.tree.Tree;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.parse.EximUtil;
import org.apache.hadoop.hive.ql.parse.ImportSemanticAnalyzer;
import org.apache.hadoop.hive.ql.parse.LoadSemanticAnalyzer;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.jspecify.annotations.Nullable;

/**
 * The statement on whose behalf Hive is calling the SerDe, which its arguments do not reveal.
 *
 * <p>The hook is given the parse tree. Without the hook there is only the connection's copy of the
 * text, with its variables replaced, which Hive has passed through the site's redactors.
 */
public final class CurrentStatement {
  private static final Map<SessionState, CurrentStatement> LATEST =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final String identity;
  private final Statement statement;
  private final boolean seenByHook;
  private final Set<String> warnings = ConcurrentHashMap.newKeySet();
  private final Set<String> plannedTables = ConcurrentHashMap.newKeySet();

  private CurrentStatement(SessionState connection, Statement statement, boolean seenByHook) {
    this.seenByHook = seenByHook;
    this.identity = identity(connection);
    this.statement = statement;
  }

  private static String identity(SessionState connection) {
    return connection.getConf().get("hive.query.id") + " " + connection.getConf().getQueryString();
  }

  /** Takes the tree that Hive gave the hook, which saves parsing the text again. */
  public static void set(Tree tree) {
    SessionState connection = SessionState.get();
    LATEST.put(connection, new CurrentStatement(connection, Statement.of(tree), true));
  }

  /** The connection's latest statement. Tasks and a remote metastore have no connection. */
  public static Statement get() {
    SessionState connection = SessionState.get();
    return connection == null ? Statement.UNKNOWN : latest(connection).statement;
  }

  private static CurrentStatement latest(SessionState connection) {
    CurrentStatement latest = LATEST.get(connection);
    if (latest == null || !latest.identity.equals(identity(connection))) {
      HiveConf conf = connection.getConf();
      Optional<Tree> tree = Syntax.parse(String.valueOf(conf.getQueryString()), conf);
      latest =
          new CurrentStatement(
              connection, tree.map(Statement::of).orElse(Statement.UNKNOWN), false);
      LATEST.put(connection, latest);
    }
    return latest;
  }

  /** Shows the user a warning once, though Hive opens a table many times for one statement. */
  static void warn(String warning) {
    if (latest(SessionState.get()).warnings.add(warning)) {
      SessionState.getConsole().printError("Warning: " + warning);
    }
  }

  /** Hive's own UPDATE COLUMNS would change nothing, and not say so. */
  public static void warnIfItNeedsHook() {
    if (get().updatesColumns() && !latest(SessionState.get()).seenByHook) {
      warn("UPDATE COLUMNS changes nothing on an Inlay table without dev.inlay.hive.InlayHook.");
    }
  }

  /** Whether a query that the hook has not seen is opening this table for the first time. */
  public static boolean firstPlansWithoutHook(TableDefinition table) {
    CurrentStatement latest = latest(SessionState.get());
    return !latest.seenByHook
        && latest.statement.hasQuery()
        && latest.plannedTables.add(table.name());
  }

  /**
   * Whether a SerDe that was given this configuration serves a statement. Readers get a JobConf,
   * and the metastore a plain one, and both may run after the connection has gone on to another.
   */
  public static boolean isServedBy(@Nullable Configuration conf) {
    return SessionState.get() != null && (conf == null || conf instanceof HiveConf);
  }

  /**
   * Whether the statement would put data into the table that Hive is opening. A LOAD opens no table
   * but its target, so names play no part: a table's properties can change the one that we see.
   */
  public static boolean fills(String table) {
    Statement statement = get();
    if (statement.kind() == Statement.Kind.LOAD || (isInDoubt(statement) && isCalledByLoad())) {
      return true;
    }
    return statement.kind() == Statement.Kind.CREATE_AS_SELECT
        && statement.creates(table, SessionState.get().getCurrentDatabase());
  }

  /** A redactor can turn the text into another statement, or into none. */
  private static boolean isInDoubt(Statement statement) {
    return statement.equals(Statement.UNKNOWN)
        || !SessionState.get().getConf().getTrimmed("hive.exec.query.redactor.hooks", "").isEmpty();
  }

  /** The last resort, where Hive offers neither a tree nor an argument. */
  private static boolean isCalledByLoad() {
    return Arrays.stream(Thread.currentThread().getStackTrace())
        .map(StackTraceElement::getClassName)
        .anyMatch(
            caller ->
                caller.equals(LoadSemanticAnalyzer.class.getName())
                    || caller.equals(ImportSemanticAnalyzer.class.getName()));
  }

  /**
   * Shows the user why the SerDe refuses a table's new definition. In an ALTER TABLE, Hive swallows
   * the exception and says only that the table has no columns.
   */
  public static void showSwallowed(String reason) {
    if (get().kind() == Statement.Kind.ALTER) {
      SessionState.getConsole().printError(reason);
    }
  }

  /** A CREATE's LOCATION clause, made absolute as Hive does before it authorizes the path. */
  static Optional<String> location() throws IOException {
    Optional<String> written = get().location();
    if (!written.isPresent()) {
      return written;
    }
    try {
      return Optional.of(
          EximUtil.relativeToAbsolutePath(SessionState.get().getConf(), written.get()));
    } catch (HiveException e) {
      throw new IOException(e);
    }
  }
}
