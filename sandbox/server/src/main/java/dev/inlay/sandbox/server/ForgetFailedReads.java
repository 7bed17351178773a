package dev.inlay.sandbox.server;

import java.util.Map;
import org.apache.hadoop.hive.ql.hooks.ExecuteWithHookContext;
import org.apache.hadoop.hive.ql.hooks.HookContext;
import org.apache.hadoop.hive.ql.io.IOContextMap;

/**
 * Runs before each statement. A failed read sets a static flag that makes later tasks discard their
 * rows without an error. A cluster ends that JVM, but here all tasks share the server's.
 */
public final class ForgetFailedReads implements ExecuteWithHookContext {
  @Override
  public void run(HookContext context) throws IllegalAccessException {
    // Not IOContextMap.clear(): a compiled fetch task already holds one of the contexts.
    Map<?, ?> contexts =
        (Map<?, ?>)
            org.apache.commons.lang3.reflect.FieldUtils.readDeclaredStaticField(
                IOContextMap.class, "globalMap", true);
    contexts
        .values()
        .forEach(each -> ((org.apache.hadoop.hive.ql.io.IOContext) each).setIOExceptions(false));
  }
}
