package dev.inlay.internal.hive.scan;

import dev.inlay.InlayException;
import dev.inlay.filter.Condition;
import dev.inlay.internal.hive.analyze.HiveCondition;
import dev.inlay.internal.hive.table.TableDefinition;
import dev.inlay.type.DataType;
import dev.inlay.type.TypeParser;
import dev.inlay.type.Use;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.hive.ql.exec.SerializationUtilities;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;
import org.apache.hadoop.hive.serde2.ColumnProjectionUtils;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/**
 * A scan that only its JobConf describes: a fetch task, or the small side of a map join on MR.
 *
 * <p>Hive copies a table's properties there only where no SET has the same key. It does hand that
 * JobConf to the table's SerDe, which leaves the true definition in it.
 */
public final class FetchScan implements HiveScan {
  /** The job property in which the hook lists the uses that it found in the plan. */
  public static final String USES = "inlay.internal.uses";

  private static final String DEFINITION = "inlay.internal.table";

  private final JobConf job;
  private final TableDefinition table;

  FetchScan(JobConf job) throws IOException {
    this.job = job;
    String announced = job.getRaw(DEFINITION);
    table =
        announced != null
            ? TableDefinition.decode(announced)
            : TableDefinition.of(key -> unescape(job.getRaw(key)));
  }

  public static void announce(TableDefinition table, JobConf job) throws IOException {
    job.set(DEFINITION, table.encode());
    // Hive copies the hook's own values in later. Any that are here now came from a SET.
    job.set(ScanGuard.CHECKED, "false");
    job.set(USES, "");
  }

  /** Whether no plan describes the job. A plan that a fetch task can see is another scan's. */
  static boolean describes(JobConf job) {
    return job.get("hive.complete.dir.list") != null || Utilities.getPlanPath(job) == null;
  }

  /** The name of the SerDe that Hive will give the rows to, if that is known. */
  @Nullable String serde() {
    return job.getRaw(DEFINITION) != null ? TableDefinition.SERDE : job.get("serialization.lib");
  }

  @SuppressWarnings("deprecation") // The library that replaces it is not in every Hive.
  private static @Nullable String unescape(@Nullable String copied) {
    return org.apache.commons.lang3.StringEscapeUtils.unescapeJava(copied);
  }

  @Override
  public TableDefinition table() {
    return table;
  }

  @Override
  public String id() {
    return "";
  }

  @Override
  public List<Use> uses() throws InlayException {
    String analysed = job.getRaw(USES);
    if (analysed != null && !analysed.isEmpty()) {
      return TypeParser.parseUses(analysed);
    }
    // The numbers and the paths may include those of other tables, so they are never paired.
    DataType columns = table.columns();
    List<Integer> numbers = ColumnProjectionUtils.getReadColumnIDs(job);
    List<Use> uses = new ArrayList<>();
    for (int number = 0; number < columns.names().size(); number++) {
      if (ColumnProjectionUtils.isReadAllColumns(job)) {
        uses.add(Use.of(columns.names().get(number)));
      } else if (numbers.contains(number)) {
        uses.addAll(usesOf(columns.names().get(number), columns.child(number)));
      }
    }
    return uses;
  }

  /** Hive's dotted paths into a column, as far as they go through structs; or all of it. */
  private List<Use> usesOf(String column, DataType columnType) {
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

  @Override
  public List<Condition> filters() {
    String pushed = job.get(TableScanDesc.FILTER_EXPR_CONF_STR);
    ExprNodeDesc filter =
        pushed == null ? null : SerializationUtilities.deserializeExpression(pushed);
    return Collections.singletonList(HiveCondition.of(filter, table.columns(), null));
  }

  @Override
  public boolean seesFilters() {
    return job.getBoolean("hive.optimize.index.filter", false);
  }

  @Override
  public boolean isChecked() {
    return job.getBoolean(ScanGuard.CHECKED, false);
  }
}
