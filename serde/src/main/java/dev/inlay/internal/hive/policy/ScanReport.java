package dev.inlay.internal.hive.policy;

import dev.inlay.internal.hive.analyze.ScanFilters;
import dev.inlay.internal.table.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.hooks.ReadEntity;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.session.SessionState;

/** Tells a connection which tables its statement scans, and how: {@code inlay.report.scans}. */
final class ScanReport {
  private static final String SWITCH = "inlay.report.scans";
  private static final String LAST = "inlay.last.scans";

  private ScanReport() {}

  static boolean isOn(Configuration conf) {
    return conf.getBoolean(SWITCH, false);
  }

  /** Call only once Hive has authorized the statement. */
  static void publish(List<TableRead> reads, Set<ReadEntity> inputs, HiveConf conf)
      throws IOException {
    Visibility visibility = new Visibility(inputs);
    // Alternative plans repeat their scans.
    Map<List<Object>, Map<String, Object>> entries = new LinkedHashMap<>();
    for (String view : visibility.views()) {
      Map<String, Object> entry = new LinkedHashMap<>();
      entry.put("view", view);
      entries.put(Collections.singletonList(view), entry);
    }
    for (TableRead read : reads) {
      if (visibility.showsTable(read.site.tableName())) {
        Map<String, Object> entry = describe(read, visibility.showsConditions(), conf);
        entries.put(
            Arrays.asList(
                visibility.showsConditions() ? read.site.scan.getConf().getAlias() : "", entry),
            entry);
      }
    }
    List<Map<String, Object>> report = new ArrayList<>(entries.values());
    report.sort(Comparator.comparing(Object::toString));
    report.forEach(entry -> SessionState.getConsole().printInfo(sentence(entry)));
    SessionState.get().getConf().set(LAST, json(report));
  }

  private static Map<String, Object> describe(TableRead read, boolean withConditions, HiveConf conf)
      throws IOException {
    Table directories = read.directories(conf);
    List<String> fields =
        directories == null
            ? read.site.partitionColumns().names()
            : directories.pathFields(read.directoryFilter());
    Map<String, Object> entry = new LinkedHashMap<>();
    entry.put("table", read.site.tableName());
    entry.put("partitioned", !fields.isEmpty());
    entry.put("partitionFields", fields);
    if (!withConditions) {
      entry.put("conditionsWithheld", true);
      return entry;
    }
    Set<String> onFields = new LinkedHashSet<>();
    Set<String> others = new LinkedHashSet<>();
    for (ExprNodeDesc part : ScanFilters.conjuncts(read.filter)) {
      (isOn(fields, part) ? onFields : others).add(part.getExprString());
    }
    for (ExprNodeDesc part : ScanFilters.conjuncts(read.site.scan.getConf().getFilterExpr())) {
      if (directories == null && isOn(fields, part)) {
        onFields.add(part.getExprString());
      }
    }
    entry.put("partitionConditions", onFields);
    entry.put("otherConditions", others);
    entry.put(
        "columns",
        Optional.ofNullable(read.site.scan.getNeededNestedColumnPaths())
            .orElse(
                Optional.ofNullable(read.site.scan.getNeededColumns())
                    .orElse(Collections.emptyList())));
    return entry;
  }

  private static boolean isOn(List<String> fields, ExprNodeDesc condition) {
    List<String> columns = condition.getCols();
    return columns != null && !columns.isEmpty() && fields.containsAll(columns);
  }

  private static String sentence(Map<String, Object> entry) {
    if (entry.containsKey("view")) {
      return "Scan of view " + entry.get("view");
    }
    String table =
        "Scan of "
            + entry.get("table")
            + ": "
            + (Boolean.TRUE.equals(entry.get("partitioned"))
                ? "partitioned by " + entry.get("partitionFields")
                : "not partitioned");
    return entry.containsKey("conditionsWithheld")
        ? table + "; conditions withheld, because the query uses a view or a policy"
        : table
            + "; partition conditions "
            + entry.get("partitionConditions")
            + "; other conditions "
            + entry.get("otherConditions")
            + "; columns "
            + entry.get("columns");
  }

  /** Every Hive has this escaper; they share no JSON library. */
  @SuppressWarnings("deprecation")
  private static String json(Object value) {
    if (value instanceof Map) {
      return ((Map<?, ?>) value)
          .entrySet().stream()
              .map(each -> json(each.getKey()) + ":" + json(each.getValue()))
              .collect(Collectors.joining(",", "{", "}"));
    }
    if (value instanceof Collection) {
      return ((Collection<?>) value)
          .stream().map(ScanReport::json).collect(Collectors.joining(",", "[", "]"));
    }
    // Hadoop would expand a ${...} in a user's literal when the setting is read.
    return value instanceof Boolean
        ? value.toString()
        : '"'
            + org.apache.commons.lang3.StringEscapeUtils.escapeJson(value.toString())
                .replace("$", "\\u0024")
            + '"';
  }
}
