package dev.inlay.internal.hive.scan;

import dev.inlay.InlayException;
import dev.inlay.internal.hive.compat.HiveVersions;
import dev.inlay.internal.scan.InlaySplit;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;

/**
 * Makes an MR task give a split's rows to the split's own table.
 *
 * <p>MapOperator sends a file's rows to the first planned path above it, and to every alias there.
 * That is the wrong table if, in one stage, a location lies in another or is shared. The right
 * route differs from task to task, so it cannot be planned: this is the one case in which a task's
 * copy of the plan is changed. Such a task reads one split, and opens it before its operators
 * start.
 */
final class SharedLocations {
  private SharedLocations() {}

  static void route(InlaySplit split, List<String> own, JobConf job) throws InlayException {
    MapPlan plan = new MapPlan(job);
    Path planned = plan.nearest(split.getPath(), aliases -> aliases.containsAll(own));
    Map<Path, List<String>> routes = new LinkedHashMap<>();
    routes.put(planned, own);
    for (Path path : plan.pathToAliases.keySet()) {
      // Each table at a shared path gets a path and a description of its own.
      Collection<List<String>> tables = plan.aliasesByTable(path);
      for (List<String> aliases : tables) {
        Path place =
            tables.size() == 1 || (path.equals(planned) && aliases.equals(own))
                ? path
                : new Path(path, ".unread-" + routes.size());
        routes.put(place, aliases);
        if (tables.size() > 1) {
          plan.pathToPartition.put(
              place, HiveVersions.aliasToPartition(plan.work).get(aliases.get(0)));
        }
      }
    }
    plan.pathToAliases.clear();
    plan.pathToAliases.putAll(routes);
  }
}
