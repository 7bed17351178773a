package dev.inlay.internal.hive.rewrite;

import dev.inlay.InlayException;
import dev.inlay.internal.filter.Condition;
import dev.inlay.internal.hive.compat.MetastoreOverlay;
import dev.inlay.internal.hive.table.CurrentStatement;
import dev.inlay.internal.hive.table.TableDefinition;
import dev.inlay.internal.scan.RowEstimate;
import dev.inlay.internal.table.DirectoryFilter;
import dev.inlay.internal.table.PartitionFilter;
import dev.inlay.internal.table.SizeEstimate;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.parse.HiveSemanticAnalyzerHookContext;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.jspecify.annotations.Nullable;

/**
 * Shows Hive's planner today's size of each table that has path fields. Other tools write those
 * tables, so the size that Hive stored at CREATE or ANALYZE soon means nothing.
 *
 * <p>Nothing has been authorized yet, so a failure is left for the scan to report.
 */
public final class TableSizes {
  private static final String BYTES = "totalSize";
  private static final String FILES = "numFiles";
  private static final String ROWS = "numRows";
  private static final String DECODED_BYTES = "rawDataSize";
  private static final String ACCURATE = "COLUMN_STATS_ACCURATE";

  /** An estimate can be off by this much, and the stored size may be exact. */
  private static final double TOLERATED_GROWTH = 1.2;

  private TableSizes() {}

  /** With the hook: the size and rows of the directories that the statement's filters keep. */
  public static void beforeAnalysis(StatementTables tables, HiveSemanticAnalyzerHookContext context)
      throws SemanticException {
    Map<String, Map<String, String>> sizes = new HashMap<>();
    for (Table table : tables.queriedTables()) {
      try {
        if (TableDefinition.INPUT_FORMAT.equals(table.getSd().getInputFormat())) {
          TableDefinition definition = TableDefinition.of(table.getMetadata());
          if (definition.hasPathFields()) {
            sizes.put(
                nameOf(table.getTTable()), measure(table, definition, tables, context.getConf()));
          }
        }
      } catch (IOException | RuntimeException | StackOverflowError e) {
        // Hive plans with the stored size.
      }
    }
    try {
      if (!sizes.isEmpty()) {
        MetastoreOverlay.install(context.getHive(), table -> show(sizes.get(nameOf(table)), table));
      }
    } catch (MetaException | HiveException e) {
      throw new SemanticException(e);
    }
  }

  public static void afterAnalysis(HiveSemanticAnalyzerHookContext context)
      throws SemanticException {
    try {
      MetastoreOverlay.remove(context.getHive());
    } catch (MetaException | HiveException e) {
      throw new SemanticException(e);
    }
  }

  private static String nameOf(org.apache.hadoop.hive.metastore.api.Table table) {
    return table.getDbName() + "." + table.getTableName();
  }

  /** To Hive, a size of 0 means that it must list the whole tree. */
  private static Map<String, String> measure(
      Table table, TableDefinition definition, StatementTables tables, Configuration conf)
      throws IOException {
    Condition filter = WrittenFilters.on(table, definition.columns(), tables);
    SizeEstimate size = estimate(table, definition, new PartitionFilter(keys -> filter), conf);
    Map<String, String> statistics = new HashMap<>();
    statistics.put(BYTES, Long.toString(Math.max(1, size.bytes())));
    statistics.put(FILES, Long.toString(size.files()));
    try {
      statistics.put(ROWS, Long.toString(Math.max(1, RowEstimate.of(size, conf))));
    } catch (InlayException unreadableFile) {
      // Hive guesses the rows from the bytes.
    }
    return statistics;
  }

  private static void show(
      @Nullable Map<String, String> statistics, org.apache.hadoop.hive.metastore.api.Table table) {
    if (statistics != null) {
      table.getParameters().keySet().removeAll(Arrays.asList(ROWS, DECODED_BYTES, ACCURATE));
      table.getParameters().putAll(statistics);
    }
  }

  /**
   * Without the hook, Hive already holds the stored size when it first calls the SerDe. So the
   * statement gets settings that make up for the table's growth. They apply to its other tables
   * too, which errs towards a shuffle. Where no size is stored, Hive measures the table itself.
   */
  public static void makeUpForGrowth(TableDefinition definition) {
    if (!definition.hasPathFields() || !CurrentStatement.firstPlansWithoutHook(definition)) {
      return;
    }
    try {
      HiveConf statement = Hive.get().getConf();
      // Hive 4 leaves the statistics out of a SerDe's properties.
      Table table = Hive.get().getTable(definition.name());
      // Hive's command line shares its settings among statements.
      if (stored(table, BYTES) <= 0 || statement.equals(SessionState.get().getConf())) {
        return;
      }
      SizeEstimate today = estimate(table, definition, DirectoryFilter.ALL, statement);
      double growth = (double) today.bytes() / (double) stored(table, BYTES);
      if (growth > TOLERATED_GROWTH) {
        StatementSettings.scale(statement, "hive.stats.deserialization.factor", growth);
        if (stored(table, ROWS) > 0 || stored(table, DECODED_BYTES) > 0) {
          // Given those, Hive does not look at the size of the files.
          StatementSettings.scale(
              statement, "hive.auto.convert.join.noconditionaltask.size", 1 / growth);
        }
      }
    } catch (IOException | HiveException | RuntimeException e) {
      // Hive plans with the stored size.
    }
  }

  private static SizeEstimate estimate(
      Table table, TableDefinition definition, DirectoryFilter filter, Configuration conf)
      throws IOException {
    return definition.at(Collections.singletonList(table.getPath()), conf).estimate(filter);
  }

  private static long stored(Table table, String statistic) {
    return NumberUtils.toLong(table.getProperty(statistic));
  }
}
