package dev.inlay.internal.hive.scan;

import static java.util.Objects.requireNonNull;

import dev.inlay.InlayException;
import dev.inlay.internal.hive.analyze.ScanAnalysis;
import dev.inlay.internal.hive.analyze.ScanSite;
import dev.inlay.internal.hive.compat.HiveVersions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.mapred.JobConf;

/** Finds which of a map stage's scans a path belongs to. The JobConf mixes their properties. */
final class MapPlan {
  final MapWork work;
  final Map<Path, List<String>> pathToAliases;
  final Map<Path, PartitionDesc> pathToPartition;

  private final Map<String, ScanSite> sites = new HashMap<>();

  MapPlan(JobConf job) {
    // On Tez, each further side of a join of sorted buckets has a plan of its own.
    BaseWork side = Utilities.getMergeWork(job);
    work = side instanceof MapWork ? (MapWork) side : Utilities.getMapWork(job);
    pathToAliases = HiveVersions.pathToAliases(work);
    pathToPartition = HiveVersions.pathToPartition(work);
    ScanSite.allOf(work, null).forEach(site -> sites.put(site.alias, site));
  }

  /** The scans that read the given inputs, each with its own. */
  Map<ScanDescription, List<Path>> scansOf(Path[] inputs) throws IOException {
    Map<List<String>, ScanDescription> scans = new HashMap<>();
    Map<ScanDescription, List<Path>> inputsOfScan = new LinkedHashMap<>();
    for (Path input : inputs) {
      Path planned = nearest(input, aliases -> true);
      for (List<String> aliases : aliasesByTable(planned)) {
        ScanDescription scan = scans.containsKey(aliases) ? scans.get(aliases) : describe(aliases);
        scans.put(aliases, scan);
        HiveScans.checkSerDe(
            scan.table(),
            requireNonNull(pathToPartition.get(planned))
                .getProperties()
                .getProperty("serialization.lib"));
        inputsOfScan.computeIfAbsent(scan, key -> new ArrayList<>()).add(input);
      }
    }
    return inputsOfScan;
  }

  /** Without the hook, this is where Hive first shows a scan, and so where it is analysed. */
  private ScanDescription describe(List<String> aliases) throws IOException {
    ScanDescription all = null;
    for (String alias : aliases) {
      ScanDescription one = ScanDescription.attachedTo(siteOf(alias));
      one = one == null ? ScanDescription.of(new ScanAnalysis(siteOf(alias), false)) : one;
      all = all == null ? one : all.and(one);
    }
    return sites.size() > aliases.size() && hasOverlap()
        ? requireNonNull(all).with(ScanDescription.Trait.SHARES_LOCATIONS)
        : requireNonNull(all);
  }

  private boolean hasOverlap() throws InlayException {
    Set<Path> all = new HashSet<>();
    pathToAliases.keySet().forEach(path -> all.add(Path.getPathWithoutSchemeAndAuthority(path)));
    for (Path path : pathToAliases.keySet()) {
      boolean overlaps = aliasesByTable(path).size() > 1 || all.size() < pathToAliases.size();
      for (Path at = Path.getPathWithoutSchemeAndAuthority(path).getParent();
          at != null;
          at = at.getParent()) {
        overlaps |= all.contains(at);
      }
      if (overlaps) {
        return true;
      }
    }
    return false;
  }

  private ScanSite siteOf(String alias) throws InlayException {
    ScanSite site = sites.get(alias);
    if (site == null) {
      throw new InlayException("Hive's plan has no table scan for " + alias + ".");
    }
    return site;
  }

  /** The table's location as its properties give it, which one of them can override. */
  String locationOf(ScanDescription scan) throws InlayException {
    return siteOf(scan.aliases().get(0)).table.getProperties().getProperty("location", "");
  }

  /** The scans at a path of the plan, table by table. */
  Collection<List<String>> aliasesByTable(Path planned) throws InlayException {
    Map<String, List<String>> byTable = new LinkedHashMap<>();
    boolean separable = true;
    for (String alias : requireNonNull(pathToAliases.get(planned))) {
      ScanSite site = siteOf(alias);
      byTable.computeIfAbsent(site.tableName(), name -> new ArrayList<>()).add(alias);
      separable &= site.isInlay() && site.partitionColumns().names().isEmpty();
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

  /** The nearest path of the plan at or above the given one, whose aliases pass a test. */
  Path nearest(Path path, Predicate<List<String>> wanted) throws InlayException {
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
