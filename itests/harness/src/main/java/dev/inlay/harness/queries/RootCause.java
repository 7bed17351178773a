package dev.inlay.harness.queries;

import dev.inlay.harness.Session;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.util.StringUtils;

/** Cuts a failure's stack traces down to the exception that began it. */
final class RootCause {
  private static final String CAUSE = "Caused by: ";
  private static final int FRAMES = 5;

  private RootCause() {}

  /** The failure must be that of the session's last statement. */
  static String of(SQLException failure, Session hive) {
    String trace = StringUtils.stringifyException(failure);
    boolean inMrJob = trace.matches("(?s).*return code -?\\d+ from \\S*\\.mr\\..*");
    List<String> lines = (inMrJob ? hive.serverLog() : trace).lines().toList();
    int root = -1;
    for (int line = 0; line < lines.size(); line++) {
      if (lines.get(line).startsWith(CAUSE)) {
        root = line;
      } else if (root >= 0 && endsTheFirstTrace(lines.get(line))) {
        break;
      }
    }
    return lines.stream()
        .skip(Math.max(root, 0))
        .limit(1 + FRAMES)
        .map(line -> line.substring(0, Math.min(line.length(), 400)))
        .collect(Collectors.joining("\n"));
  }

  /** Tez puts a task's trace in brackets, and the log's next entry starts with a date. */
  private static boolean endsTheFirstTrace(String line) {
    return line.matches("(\\]|\\d{4}-\\d\\d-\\d\\d ).*");
  }
}
