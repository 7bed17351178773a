package dev.inlay.internal.hive.scan;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.hive.table.TableDefinition;
import dev.inlay.internal.type.Use;
import dev.inlay.type.DataType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.hive.ql.exec.SerializationUtilities;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;
import org.apache.hadoop.hive.serde2.ColumnProjectionUtils;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/**
 * Describes a scan that has only its JobConf: a fetch task, or the small side of a map join on MR.
 *
 * <p>Hive copies a table's properties there only where no SET has the same key. It does hand that
 * JobConf to the table's SerDe, which leaves the true definition in it.
 */
public final class FetchScan {
  private static final String DEFINITION = "inlay.internal.table";

  private FetchScan() {}

  /** Called by the SerDe, before Hive copies the hook's description in. */
  public static void prepare(TableDefinition table, JobConf job) throws IOException {
    job.set(DEFINITION, table.encode());
    // One that is here now came from a SET.
    job.set(ScanDescription.KEY, "");
  }

  /** Whether no plan describes the job. A plan that a fetch task can see is another scan's. */
  static boolean describes(JobConf job) {
    return job.get("hive.complete.dir.list") != null || Utilities.getPlanPath(job) == null;
  }

  static ScanDescription describe(JobConf job) throws IOException {
    String definition = job.getRaw(DEFINITION);
    if (definition == null) {
      TableDefinition table = TableDefinition.of(key -> unescape(job.getRaw(key)));
      // A partition has a SerDe of its own, which Hive has not started yet.
      if (job.get("partition_columns", "").isEmpty()) {
        HiveScans.checkSerDe(table, job.get("serialization.lib"));
      }
      return fromSettings(table, job);
    }
    String fromHook = job.getRaw(ScanDescription.KEY);
    return fromHook == null || fromHook.isEmpty()
        ? fromSettings(TableDefinition.decode(definition), job)
        : ScanDescription.decode(requireNonNull(unescape(fromHook)));
  }

  @SuppressWarnings("deprecation") // The library that replaces it is not in every Hive.
  private static @Nullable String unescape(@Nullable String copied) {
    return org.apache.commons.lang3.StringEscapeUtils.unescapeJava(copied);
  }

  private static ScanDescription fromSettings(TableDefinition table, JobConf job) {
    String pushed = job.get(TableScanDesc.FILTER_EXPR_CONF_STR);
    ScanDescription scan =
        new ScanDescription(
            table,
            usesOf(table.columns(), job),
            Collections.singletonList(""),
            Collections.singletonList(
                pushed == null ? null : SerializationUtilities.deserializeExpression(pushed)),
            EnumSet.of(ScanDescription.Trait.FETCHED));
    return job.getBoolean("hive.optimize.index.filter", false)
        ? scan
        : scan.with(ScanDescription.Trait.FILTER_HIDDEN);
  }

  /** The numbers and the paths may include those of other tables, so they are never paired. */
  private static List<Use> usesOf(DataType columns, JobConf job) {
    List<Integer> numbers = ColumnProjectionUtils.getReadColumnIDs(job);
    List<Use> uses = new ArrayList<>();
    for (int number = 0; number < columns.names().size(); number++) {
      if (ColumnProjectionUtils.isReadAllColumns(job)) {
        uses.add(Use.of(columns.names().get(number)));
      } else if (numbers.contains(number)) {
        uses.addAll(usesOf(columns.names().get(number), columns.child(number), job));
      }
    }
    return uses;
  }

  /** Hive's dotted paths into a column, as far as they go through structs; or all of it. */
  private static List<Use> usesOf(String column, DataType columnType, JobConf job) {
    List<Use> uses = new ArrayList<>();
    for (String dotted :
        columnType.kind() == DataType.Kind.STRUCT
            ? ColumnProjectionUtils.getNestedColumnPaths(job)
            : Collections.<String>emptySet()) {
      String[] names = dotted.toLowerCase(Locale.ROOT).split("\\.", -1);
      Use use = Use.of(column);
      DataType type = columnType;
      for (int i = 1; i < names.length && type.indexOf(names[i]) >= 0; i++) {
        use = use.then(names[i]);
        type = type.child(type.indexOf(names[i]));
      }
      if (names[0].equals(column)) {
        uses.add(use);
      }
    }
    return uses.isEmpty() ? Collections.singletonList(Use.of(column)) : uses;
  }
}
