package dev.inlay.internal.hive.policy;

import java.io.IOException;
import org.apache.hadoop.hive.ql.DriverContext;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.plan.api.StageType;

/**
 * Work that the hook adds to a statement, to be done in the server once that is authorized. The
 * hook itself runs earlier, when nothing about a table may be revealed.
 */
public abstract class ServerTask extends Task<String> {
  private static final long serialVersionUID = 1L;

  abstract void run() throws IOException, HiveException;

  /** The form that Hive 3 declares. */
  public final int execute(DriverContext unused) {
    return execute();
  }

  @Override
  public final int execute() {
    try {
      run();
      return 0;
    } catch (IOException | HiveException e) {
      setException(new SemanticException(e.getMessage(), e));
      return 1;
    }
  }

  @Override
  public final boolean canExecuteInParallel() {
    return false;
  }

  @Override
  public final StageType getType() {
    return StageType.DEPENDENCY_COLLECTION;
  }
}
