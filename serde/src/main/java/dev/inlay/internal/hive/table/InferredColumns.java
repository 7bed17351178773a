package dev.inlay.internal.hive.table;

import dev.inlay.InlayException;
import dev.inlay.internal.scan.TableSchema;
import dev.inlay.internal.table.ScanPlan;
import dev.inlay.type.DataType;
import java.io.IOException;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Infers the columns of a CREATE TABLE that has no column list. */
public final class InferredColumns {
  /** Hive keeps a type as text, and has no way to quote a struct field's name in it. */
  private static final Pattern FIELD_NAME = Pattern.compile("[\\p{L}\\p{Nd}_$ ]+");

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
    ScanPlan plan =
        table.list(Collections.singletonList(new Path(location)), conf).requireOneLayout();
    if (plan.leaves().isEmpty()) {
      throw new InlayException(
          "Cannot infer the columns of table "
              + table.name()
              + ": "
              + location
              + " has no Parquet files. Check the LOCATION, or list the columns.");
    }
    Map<String, DataType> columns = TableSchema.infer(plan, conf).fields();
    for (String partitionColumn : properties.getProperty("partition_columns", "").split("/", -1)) {
      columns.remove(partitionColumn);
    }
    for (Map.Entry<String, DataType> column : columns.entrySet()) {
      checkNames(column.getKey(), column.getValue(), location);
    }
    return table.withColumns(DataType.struct(columns));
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

  private static void checkNames(String column, DataType type, String location)
      throws InlayException {
    for (String name : type.names()) {
      if (!FIELD_NAME.matcher(name).matches()) {
        throw new InlayException(
            "Column "
                + column
                + " in "
                + location
                + " has a field named '"
                + name
                + "', which a Hive type cannot hold. List the columns without that field.");
      }
    }
    for (DataType child : type.children()) {
      checkNames(column, child, location);
    }
  }
}
