package dev.inlay.internal.hive.rewrite;

import dev.inlay.internal.hive.analyze.QueryTasks;
import dev.inlay.internal.hive.compat.HiveVersions;
import dev.inlay.internal.hive.compat.MapJoinFaults;
import dev.inlay.internal.hive.exec.Explosion;
import dev.inlay.internal.hive.table.TableDefinition;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.Context;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.exec.mr.MapRedTask;
import org.apache.hadoop.hive.ql.exec.tez.TezTask;
import org.apache.hadoop.hive.ql.io.orc.OrcInputFormat;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.optimizer.physical.PhysicalContext;
import org.apache.hadoop.hive.ql.optimizer.physical.Vectorizer;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.MapredWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.ql.plan.TezWork;

/**
 * Vectorizes the map stages that read Inlay tables.
 *
 * <p>Hive's Vectorizer looks an input format up in the server's class loader, so it passes over one
 * that came from ADD JAR. We run it again on each such stage, with ORC standing in for our format:
 * both fill the same batches, and both support DECIMAL_64.
 */
public final class MapVectorizer {
  private MapVectorizer() {}

  public static void vectorize(List<Task<?>> tasks, HiveConf conf) throws SemanticException {
    boolean excluded =
        conf.getTrimmedStringCollection("hive.vectorized.input.format.excludes")
            .contains(TableDefinition.INPUT_FORMAT);
    for (Task<?> task : excluded ? Collections.<Task<?>>emptyList() : tasks) {
      for (MapWork work : QueryTasks.mapWorks(task)) {
        if (!work.getVectorMode()
            && work.getVectorizationExamined()
            && !countsRowsByOperator(work)
            && !MapJoinFaults.needRowMode(work)) {
          vectorize(work, task instanceof TezTask, conf);
        }
      }
    }
  }

  /** EXPLAIN ANALYZE has already tied its row counts to the operators that we would replace. */
  private static boolean countsRowsByOperator(MapWork work) {
    return HiveVersions.aliasToOperator(work).values().stream()
        .anyMatch(scan -> scan.getConf().getRuntimeStatsTmpDir() != null);
  }

  private static void vectorize(MapWork work, boolean onTez, HiveConf conf)
      throws SemanticException {
    Collection<PartitionDesc> partitions = HiveVersions.pathToPartition(work).values();
    List<PartitionDesc> ours =
        partitions.stream()
            .filter(
                partition ->
                    partition.getInputFileFormatClassName().equals(TableDefinition.INPUT_FORMAT))
            .collect(Collectors.toList());
    if (ours.isEmpty()) {
      return;
    }
    Class<? extends org.apache.hadoop.mapred.InputFormat<?, ?>> format = formatOf(ours.get(0));
    // The Vectorizer skips what it described in its first run.
    partitions.forEach(partition -> partition.setVectorPartitionDesc(null));
    // The stock reader's batches are wrong for NULLs in lists, so its partitions keep their rows.
    List<Explosion> explosions =
        ours.size() == partitions.size()
            ? Explosion.allBelow(HiveVersions.aliasToOperator(work).values())
            : Collections.emptyList();
    explosions.forEach(Explosion::replace);
    try {
      ours.forEach(partition -> partition.setInputFileFormatClass(OrcInputFormat.class));
      List<Task<?>> roots = Collections.singletonList(taskOf(work, onTez));
      new Vectorizer().resolve(new PhysicalContext(conf, null, new Context(conf), roots, null));
      for (Explosion explosion : explosions) {
        if (work.getVectorMode()) {
          explosion.complete(HiveVersions.aliasToOperator(work).values());
        } else {
          explosion.restore();
        }
      }
    } catch (HiveException e) {
      throw new SemanticException(e.getMessage(), e);
    } finally {
      ours.forEach(partition -> partition.setInputFileFormatClass(format));
      work.setVectorizationInputFileFormatClassNameSet(
          partitions.stream()
              .map(PartitionDesc::getInputFileFormatClassName)
              .collect(Collectors.toCollection(TreeSet::new)));
    }
  }

  @SuppressWarnings("unchecked") // Hive declares the raw type.
  private static Class<? extends org.apache.hadoop.mapred.InputFormat<?, ?>> formatOf(
      PartitionDesc partition) {
    return (Class<? extends org.apache.hadoop.mapred.InputFormat<?, ?>>)
        partition.getInputFileFormatClass();
  }

  /** A task of just this stage. On the real one, the Vectorizer would redo the later stages. */
  private static Task<?> taskOf(MapWork work, boolean onTez) {
    if (onTez) {
      TezWork stages = new TezWork("inlay", null);
      stages.add(work);
      TezTask task = new TezTask();
      task.setWork(stages);
      return task;
    }
    MapredWork stages = new MapredWork();
    stages.setMapWork(work);
    MapRedTask task = new MapRedTask();
    task.setWork(stages);
    return task;
  }
}
