package dev.inlay.internal.hive.analyze;

import dev.inlay.internal.hive.compat.HiveVersions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.ConditionalTask;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.ExplainWork;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.MapredWork;
import org.apache.hadoop.hive.ql.plan.TezWork;

/** Finds every task of a statement: later stages, alternatives, and those that EXPLAIN shows. */
public final class QueryTasks {
  private QueryTasks() {}

  public static List<Task<?>> of(List<Task<?>> roots) {
    List<Task<?>> found = new ArrayList<>();
    Set<Task<?>> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Task<?>> pending = new ArrayDeque<>(roots);
    while (!pending.isEmpty()) {
      Task<?> task = pending.remove();
      if (seen.add(task)) {
        found.add(task);
        Optional.ofNullable(task.getChildTasks()).ifPresent(pending::addAll);
        Optional.ofNullable(task.getBackupTask()).ifPresent(pending::add);
        if (task instanceof ConditionalTask) {
          pending.addAll(((ConditionalTask) task).getListTasks());
        } else if (task.getWork() instanceof ExplainWork) {
          Optional.ofNullable(HiveVersions.rootTasks((ExplainWork) task.getWork()))
              .ifPresent(pending::addAll);
        }
      }
    }
    return found;
  }

  /** The map stages of an MR or Tez task; other tasks have none. */
  public static List<MapWork> mapWorks(Task<?> task) {
    Object work = task.getWork();
    List<? extends BaseWork> stages =
        work instanceof TezWork
            ? ((TezWork) work).getAllWork()
            : work instanceof MapredWork
                ? Collections.singletonList(((MapredWork) work).getMapWork())
                : Collections.<BaseWork>emptyList();
    return stages.stream()
        .filter(MapWork.class::isInstance)
        .map(MapWork.class::cast)
        .collect(Collectors.toList());
  }
}
