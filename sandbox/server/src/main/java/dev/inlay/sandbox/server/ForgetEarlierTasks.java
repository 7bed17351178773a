package dev.inlay.sandbox.server;

import java.util.Map;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.hive.ql.exec.mr.ExecMapper;
import org.apache.hadoop.hive.ql.hooks.ExecuteWithHookContext;
import org.apache.hadoop.hive.ql.hooks.HookContext;
import org.apache.hadoop.hive.ql.io.IOContext;
import org.apache.hadoop.hive.ql.io.IOContextMap;

/**
 * Runs before each statement. A failed read, and an MR task that needs no more rows, each set a
 * static flag that makes later tasks drop their rows without an error. A cluster ends that JVM, but
 * here all tasks share the server's.
 */
public final class ForgetEarlierTasks implements ExecuteWithHookContext {
  @Override
  public void run(HookContext context) throws IllegalAccessException {
    ExecMapper.setDone(false);
    // Not IOContextMap.clear(): a compiled fetch task already holds one of the contexts.
    Map<?, ?> contexts =
        (Map<?, ?>) FieldUtils.readDeclaredStaticField(IOContextMap.class, "globalMap", true);
    contexts.values().forEach(each -> ((IOContext) each).setIOExceptions(false));
  }
}
