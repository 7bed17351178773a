package dev.inlay.internal.hive.table;

import dev.inlay.InlayException;
import dev.inlay.InlayOption;
import dev.inlay.internal.scan.TableSchema;
import dev.inlay.internal.table.ScanPlan;
import dev.inlay.internal.table.TableInput;
import dev.inlay.internal.type.HiveNames;
import dev.inlay.type.DataType;
import java.io.IOException;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.jspecify.annotations.Nullable;

/** Infers the columns of a CREATE TABLE that has no column list. */
public final class InferredColumns {
  private InferredColumns() {}

  public static TableDefinition complete(
      TableDefinition table, Properties properties, @Nullable Configuration conf)
      throws IOException {
    String location = properties.getProperty("location");
    if (location == null || conf == null) {
      throw new InlayException(
          "Table "
              + table.name()
              + " has no columns. List them, or give a LOCATION to infer them from.");
    }
    checkIsLocationClause(location, table, conf);
    return table.withColumns(of(table, new Path(location), conf, InferredColumns::note));
  }

  private static void note(String text) {
    if (SessionState.get() != null) {
      CurrentStatement.warn(text);
    }
  }

  /** The columns of the files at a location that Hive has authorized, or is about to. */
  static DataType of(
      TableDefinition table, Path location, Configuration conf, Consumer<String> notes)
      throws IOException {
    ScanPlan plan = table.list(Collections.singletonList(location), conf).requireOneLayout();
    if (plan.leaves().isEmpty()) {
      throw new InlayException(
          "Cannot infer the columns of table "
              + table.name()
              + ": "
              + location
              + " has no Parquet files. Check the LOCATION, or list the columns."
              + TableInput.adviceIfGlob(location));
    }
    Map<String, DataType> columns = TableSchema.infer(plan, conf).fields();
    table.partitionColumns().forEach(columns::remove);
    return HiveNames.declarable(
        DataType.struct(columns),
        column -> true,
        table.options(conf).isOn(InlayOption.COLUMNS_BY_POSITION),
        notes);
  }

  /**
   * Hive lets a table or SerDe property named "location" replace the real one, and authorizes only
   * the real one. The properties keep no trace of that, so the statement has to confirm the path.
   */
  private static void checkIsLocationClause(
      String location, TableDefinition table, Configuration conf) throws IOException {
    Optional<String> clause = CurrentStatement.location();
    if (!clause.isPresent()) {
      throw new InlayException(
          "Table "
              + table.name()
              + " has no columns. List them, or give CREATE TABLE a LOCATION to infer them from.");
    }
    Path declared = new Path(clause.get());
    Path given = new Path(location);
    if (!given.equals(declared)
        && !given.equals(declared.getFileSystem(conf).makeQualified(declared))) {
      throw new InlayException(
          "Table "
              + table.name()
              + " has a property named 'location' that differs from its LOCATION. "
              + "Remove the property, or list the columns.");
    }
  }
}
