package dev.inlay.sandbox.server;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.hive.ql.MapRedStats;
import org.apache.hadoop.hive.ql.QueryPlan;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.exec.tez.TezTask;
import org.apache.hadoop.hive.ql.hooks.ExecuteWithHookContext;
import org.apache.hadoop.hive.ql.hooks.HookContext;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.mapred.Counters;
import org.apache.tez.common.counters.TezCounter;

/** After each statement, writes Inlay's counters on either engine to the file {@value #FILE}. */
public final class RecordCounters implements ExecuteWithHookContext {
  public static final String FILE = "sandbox.counters.file";
  private static final String GROUP = "Inlay";

  @Override
  public void run(HookContext context) throws IOException, ReflectiveOperationException {
    String file = context.getConf().get(FILE, "");
    if (file.isEmpty()) {
      return;
    }
    Properties totals = new Properties();
    for (TezTask task : Utilities.getTezTasks(rootTasks(context.getQueryPlan()))) {
      if (task.getTezCounters() != null) {
        for (TezCounter counter : task.getTezCounters().getGroup(GROUP)) {
          add(totals, counter.getName(), counter.getValue());
        }
      }
    }
    Map<String, MapRedStats> jobs = SessionState.get().getMapRedStats();
    if (jobs != null) {
      for (MapRedStats job : jobs.values()) {
        for (Counters.Counter counter : job.getCounters().getGroup(GROUP)) {
          add(totals, counter.getName(), counter.getValue());
        }
      }
    }
    try (OutputStream out = Files.newOutputStream(Paths.get(file))) {
      totals.store(out, null);
    }
  }

  /** The getter's return type changed after Hive 3.1. */
  @SuppressWarnings("unchecked")
  private static List<Task<?>> rootTasks(QueryPlan plan) throws ReflectiveOperationException {
    return (List<Task<?>>) QueryPlan.class.getMethod("getRootTasks").invoke(plan);
  }

  private static void add(Properties totals, String name, long amount) {
    totals.setProperty(name, Long.toString(amount + Long.parseLong(totals.getProperty(name, "0"))));
  }
}
