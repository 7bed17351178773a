package dev.inlay.hive;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.compute.row.Inspectors;
import dev.inlay.internal.hive.compat.FetchListing;
import dev.inlay.internal.hive.compat.FormatCache;
import dev.inlay.internal.hive.compat.VectorizerVeto;
import dev.inlay.internal.hive.policy.WriteGuard;
import dev.inlay.internal.hive.rewrite.TableSizes;
import dev.inlay.internal.hive.scan.FetchScan;
import dev.inlay.internal.hive.scan.RowHolder;
import dev.inlay.internal.hive.table.CurrentStatement;
import dev.inlay.internal.hive.table.InferredColumns;
import dev.inlay.internal.hive.table.PropertyCheck;
import dev.inlay.internal.hive.table.TableDefinition;
import java.io.IOException;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.SerDeSpec;
import org.apache.hadoop.hive.serde2.SerDeStats;
import org.apache.hadoop.hive.serde2.io.ParquetHiveRecord;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/**
 * Shows Hive the rows of {@link InlayInputFormat}, and infers the columns of a table that declares
 * none. Rows of a writable table go to Hive's own Parquet writer.
 */
@SerDeSpec(
    schemaProps = {}) // No property of a partition changes its rows, so Hive need not convert.
public final class InlaySerDe extends AbstractSerDe {
  static {
    // Runs once for each ADD JAR, and so frees those of earlier connections.
    FormatCache.forget(TableDefinition.INPUT_FORMAT);
  }

  private @Nullable TableDefinition table;
  private @Nullable StructObjectInspector inspector;

  /** Every partition is read with the table's columns, so its own properties play no part. */
  @Override
  public void initialize(
      @Nullable Configuration conf,
      Properties tableProperties,
      @Nullable Properties partitionProperties)
      throws SerDeException {
    initialize(conf, tableProperties);
    if (partitionProperties != null) {
      inspector = VectorizerVeto.apply(requireNonNull(inspector), conf);
    }
  }

  /** The form that Hive 3 declares. */
  public void initialize(@Nullable Configuration conf, Properties tableProperties)
      throws SerDeException {
    try {
      boolean servesStatement = CurrentStatement.isServedBy(conf);
      if (servesStatement) {
        PropertyCheck.checkOpened(tableProperties);
        CurrentStatement.warnIfItNeedsHook();
      }
      TableDefinition declared = TableDefinition.of(tableProperties);
      if (servesStatement) {
        WriteGuard.checkStatement(declared);
      }
      declared.checkExternal();
      if (servesStatement) {
        TableSizes.makeUpForGrowth(declared);
      }
      table =
          declared.hasColumns()
              ? declared
              : InferredColumns.complete(declared, tableProperties, conf);
      inspector =
          Inspectors.forTable(table.columns(), tableProperties.getProperty("columns.comments", ""));

      if (conf instanceof JobConf) {
        FetchScan.prepare(table, (JobConf) conf);
        showFilesToFetch(tableProperties.getProperty("location"), (JobConf) conf);
      }
    } catch (IOException e) {
      CurrentStatement.showSwallowed(String.valueOf(e.getMessage()));
      throw new SerDeException(e.getMessage(), e);
    }
  }

  private void showFilesToFetch(@Nullable String location, JobConf job) throws IOException {
    if (FetchListing.isCaller()) {
      FetchListing.makeRecursive(job);
      if (location != null && table().hasPathFields()) {
        FetchListing.checkVisible(table().name(), new Path(location), job);
      }
    }
  }

  @Override
  public ObjectInspector getObjectInspector() {
    return requireNonNull(inspector, "The SerDe is not initialized");
  }

  @Override
  public Object deserialize(Writable value) throws SerDeException {
    if (!(value instanceof RowHolder)) {
      throw new SerDeException(
          "InlaySerDe reads only the rows of its own input format. Give table "
              + table().name()
              + " STORED AS INPUTFORMAT '"
              + InlayInputFormat.class.getName()
              + "'.");
    }
    return ((RowHolder) value).row();
  }

  /** Hive asks this before any write, even one of no rows, which could still replace the files. */
  @Override
  public Class<? extends Writable> getSerializedClass() {
    if (!table().isWritable()) {
      throw new UnsupportedOperationException(table().readOnlyMessage());
    }
    return ParquetHiveRecord.class;
  }

  @Override
  public Writable serialize(Object row, ObjectInspector rowInspector) throws SerDeException {
    if (!table().isWritable()) {
      throw new SerDeException(table().readOnlyMessage());
    }
    return new ParquetHiveRecord(row, (StructObjectInspector) rowInspector);
  }

  @Override
  public @Nullable SerDeStats getSerDeStats() {
    return null;
  }

  /** Inferred columns are stored once, and ALTER TABLE can then change them. */
  @Override
  public boolean shouldStoreFieldsInMetastore(Map<String, String> tableParameters) {
    return true;
  }

  private TableDefinition table() {
    return requireNonNull(table, "The SerDe is not initialized");
  }
}
