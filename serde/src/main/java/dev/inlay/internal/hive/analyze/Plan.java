package dev.inlay.internal.hive.analyze;

import dev.inlay.internal.hive.compat.HiveVersions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.ConditionalTask;
import org.apache.hadoop.hive.ql.exec.FetchTask;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.ExplainWork;
import org.apache.hadoop.hive.ql.plan.FetchWork;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.MapredLocalWork;
import org.apache.hadoop.hive.ql.plan.MapredWork;
import org.apache.hadoop.hive.ql.plan.MergeJoinWork;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.plan.TezEdgeProperty;
import org.apache.hadoop.hive.ql.plan.TezWork;
import org.jspecify.annotations.Nullable;

/** Every task and stage of a statement: later ones, alternatives, and those that EXPLAIN shows. */
public final class Plan {
  /** The stages of one MR or Tez task. */
  public static final class Job {
    public final Task<?> task;
    public final List<BaseWork> stages;

    private Job(Task<?> task, List<BaseWork> stages) {
      this.task = task;
      this.stages = stages;
    }

    public boolean isOnTez() {
      return task.getWork() instanceof TezWork;
    }

    /** The stages of this job that take a stage's output. */
    public List<BaseWork> consumersOf(BaseWork stage) {
      return isOnTez()
          ? ((TezWork) task.getWork()).getChildren(stage)
          : stages.subList(stages.indexOf(stage) + 1, stages.size());
    }

    /**
     * The first operator of the reducer that a sink shuffles to, or null if that is not certain.
     */
    @Nullable Operator<?> reducerOf(ReduceSinkDesc sink, BaseWork stage) {
      ReduceWork reducer = reducingStageOf(sink, stage);
      return reducer == null ? null : reducer.getReducer();
    }

    @Nullable ReduceWork reducingStageOf(ReduceSinkDesc sink, BaseWork stage) {
      for (BaseWork consumer : consumersOf(stage)) {
        boolean shuffled =
            !isOnTez()
                || (consumer.getName().equals(sink.getOutputName())
                    && ((TezWork) task.getWork()).getEdgeType(stage, consumer)
                        == TezEdgeProperty.EdgeType.SIMPLE_EDGE);
        BaseWork main =
            consumer instanceof MergeJoinWork
                    && ((MergeJoinWork) consumer).getBaseWorkList().isEmpty()
                ? ((MergeJoinWork) consumer).getMainWork()
                : consumer;
        if (shuffled && main instanceof ReduceWork) {
          return (ReduceWork) main;
        }
      }
      return null;
    }
  }

  private final List<Job> jobs = new ArrayList<>();
  private final List<ScanSite> scans = new ArrayList<>();

  /** Hive shows the fetch task only once the statement runs. */
  public Plan(List<Task<?>> roots, @Nullable FetchTask fetch) {
    addFetch(fetch);
    for (Task<?> task : withFollowers(roots)) {
      Object work = task.getWork();
      if (work instanceof ExplainWork) {
        addFetch((FetchTask) ((ExplainWork) work).getFetchTask());
      } else if (work instanceof MapredLocalWork) {
        addLocal((MapredLocalWork) work);
      } else if (work instanceof TezWork) {
        addJob(new Job(task, ((TezWork) work).getAllWork()));
      } else if (work instanceof MapredWork) {
        MapredWork stages = (MapredWork) work;
        addJob(
            new Job(
                task,
                Stream.of(stages.getMapWork(), stages.getReduceWork())
                    .filter(Objects::nonNull)
                    .collect(Collectors.<BaseWork>toList())));
      }
    }
  }

  /** The tasks, and all that may run after them or in their place. */
  public static Set<Task<?>> withFollowers(List<Task<?>> tasks) {
    return reachable(
        tasks,
        task -> {
          List<Task<?>> followers = new ArrayList<>();
          Optional.ofNullable(task.getChildTasks()).ifPresent(followers::addAll);
          Optional.ofNullable(task.getBackupTask()).ifPresent(followers::add);
          if (task instanceof ConditionalTask) {
            followers.addAll(((ConditionalTask) task).getListTasks());
          } else if (task.getWork() instanceof ExplainWork) {
            Optional.ofNullable(HiveVersions.rootTasks((ExplainWork) task.getWork()))
                .ifPresent(followers::addAll);
          }
          return followers;
        });
  }

  public static Set<Operator<?>> operatorsOf(BaseWork stage) {
    return Plan.<Operator<?>>reachable(stage.getAllRootOperators(), Operator::getChildOperators);
  }

  /** The nodes of a graph that can be reached from some of them, nearest first. */
  public static <T> Set<T> reachable(
      Collection<? extends T> from, Function<T, Collection<? extends T>> successors) {
    Set<T> found = new LinkedHashSet<>();
    Deque<T> pending = new ArrayDeque<>(from);
    while (!pending.isEmpty()) {
      T node = pending.remove();
      if (found.add(node)) {
        pending.addAll(successors.apply(node));
      }
    }
    return found;
  }

  public List<Job> jobs() {
    return jobs;
  }

  /** Every scan, in any format, with those of Hive's own intermediate files. */
  public List<ScanSite> scans() {
    return scans;
  }

  private void addJob(Job job) {
    jobs.add(job);
    job.stages.forEach(stage -> addStage(job, stage));
  }

  private void addStage(Job job, BaseWork stage) {
    if (stage instanceof MergeJoinWork) {
      addStage(job, ((MergeJoinWork) stage).getMainWork());
      ((MergeJoinWork) stage).getBaseWorkList().forEach(side -> addStage(job, side));
    } else if (stage instanceof MapWork) {
      scans.addAll(ScanSite.allOf((MapWork) stage, job));
      addLocal(((MapWork) stage).getMapRedLocalWork());
    }
  }

  private void addLocal(@Nullable MapredLocalWork local) {
    if (local != null) {
      local
          .getAliasToFetchWork()
          .forEach((alias, fetch) -> addFetch(local.getAliasToWork().get(alias), fetch));
    }
  }

  private void addFetch(@Nullable FetchTask fetch) {
    if (fetch != null && fetch.getWork().getLimit() != 0) {
      addFetch(fetch.getWork().getSource(), fetch.getWork());
    }
  }

  private void addFetch(@Nullable Operator<?> source, FetchWork fetch) {
    if (source instanceof TableScanOperator && fetch.getTblDesc() != null) {
      scans.add(ScanSite.of((TableScanOperator) source, fetch));
    }
  }
}
