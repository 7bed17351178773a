package dev.inlay.internal.hive.scan;

import static java.util.Objects.requireNonNull;

import dev.inlay.InlayException;
import dev.inlay.internal.hive.compat.HiveVersions;
import dev.inlay.internal.hive.table.TableDefinition;
import dev.inlay.scan.InlaySplit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/** Finds which of a map task's scans a path belongs to. The JobConf mixes their properties. */
final class MapPlan {
  private final JobConf job;
  private final MapWork work;
  private final Map<Path, List<String>> pathToAliases;
  private final Map<Path, PartitionDesc> pathToPartition;

  MapPlan(JobConf job) {
    this.job = job;
    work = Utilities.getMapWork(job);
    pathToAliases = HiveVersions.pathToAliases(work);
    pathToPartition = HiveVersions.pathToPartition(work);
  }

  /** The scans that read the given inputs, each with its own. */
  Map<HiveScan, List<Path>> scansOf(Path[] inputs) throws InlayException {
    Map<List<String>, HiveScan> scans = new HashMap<>();
    Map<HiveScan, List<Path>> inputsOfScan = new LinkedHashMap<>();
    for (Path input : inputs) {
      Path planned = nearest(input, aliases -> true);
      for (List<String> aliases : aliasesByTable(planned)) {
        if (!scans.containsKey(aliases)) {
          scans.put(aliases, new PlannedScan(work, aliases, tableOf(aliases.get(0), planned), job));
        }
        inputsOfScan.computeIfAbsent(scans.get(aliases), scan -> new ArrayList<>()).add(input);
      }
    }
    return inputsOfScan;
  }

  /** The plan's path for a split: its table's or its partition's location. */
  Path pathOf(InlaySplit split) throws InlayException {
    return nearest(split.getPath(), aliases -> aliases.contains(split.scan()));
  }

  PartitionDesc partitionAt(Path planned) {
    return requireNonNull(pathToPartition.get(planned));
  }

  /**
   * Makes the task give a split's rows to the split's own table, and returns that scan.
   *
   * <p>MapOperator sends a file's rows to the first planned path above it, and to every alias
   * there. That is the wrong table if, in one MR stage, a location lies in another or is shared.
   * Such a task reads one split, and opens it before its operators start.
   */
  HiveScan claim(InlaySplit split, Path planned) throws InlayException {
    List<String> own =
        aliasesByTable(planned).stream()
            .filter(aliases -> aliases.contains(split.scan()))
            .findAny()
            .orElseThrow(IllegalStateException::new);
    TableDesc table = tableOf(split.scan(), planned);
    if (HiveVersions.aliasToOperator(work).size() > own.size()) {
      Map<Path, List<String>> routes = new LinkedHashMap<>();
      routes.put(planned, own);
      for (Path path : pathToAliases.keySet()) {
        addRoutes(path, path.equals(planned) ? own : null, routes);
      }
      pathToAliases.clear();
      pathToAliases.putAll(routes);
    }
    return new PlannedScan(work, own, table, job);
  }

  /** Gives each table at a shared path a path and a description of its own. */
  private void addRoutes(Path path, @Nullable List<String> own, Map<Path, List<String>> routes)
      throws InlayException {
    Collection<List<String>> tables = aliasesByTable(path);
    for (List<String> aliases : tables) {
      Path place =
          tables.size() == 1 || aliases.equals(own)
              ? path
              : new Path(path, ".unread-" + routes.size());
      routes.put(place, aliases);
      if (tables.size() > 1) {
        pathToPartition.put(place, HiveVersions.aliasToPartition(work).get(aliases.get(0)));
      }
    }
  }

  private Collection<List<String>> aliasesByTable(Path planned) throws InlayException {
    Map<String, List<String>> byTable = new LinkedHashMap<>();
    boolean separable = true;
    for (String alias : requireNonNull(pathToAliases.get(planned))) {
      TableDesc table = tableOf(alias, planned);
      byTable.computeIfAbsent(table.getTableName(), name -> new ArrayList<>()).add(alias);
      separable &=
          table.getInputFileFormatClassName().equals(TableDefinition.INPUT_FORMAT)
              && table.getProperties().getProperty("partition_columns", "").isEmpty();
    }
    if (byTable.size() > 1 && !separable) {
      throw new InlayException(
          "The tables "
              + byTable.keySet()
              + " share the location "
              + planned
              + ", and one MR stage can share it only between Inlay tables that are not PARTITIONED BY. Use Tez, or read them in separate queries.");
    }
    return byTable.values();
  }

  private TableDesc tableOf(String alias, Path planned) {
    return HiveVersions.aliasToPartition(work)
        .getOrDefault(alias, partitionAt(planned))
        .getTableDesc();
  }

  private Path nearest(Path path, Predicate<List<String>> wanted) throws InlayException {
    for (Path at = path; at != null; at = at.getParent()) {
      for (Path spelling : Arrays.asList(at, Path.getPathWithoutSchemeAndAuthority(at))) {
        List<String> aliases = pathToAliases.get(spelling);
        if (aliases != null && wanted.test(aliases)) {
          return spelling;
        }
      }
    }
    throw new InlayException(
        "Hive's plan has no table at "
            + path
            + ". Give the table's LOCATION in full, with its scheme and port.");
  }
}
