package dev.inlay.internal.hive.policy;

import dev.inlay.InlayException;
import dev.inlay.internal.hive.table.CurrentStatement;
import dev.inlay.internal.hive.table.PropertyCheck;
import dev.inlay.internal.hive.table.TableDefinition;
import org.apache.hadoop.hive.ql.hooks.WriteEntity;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.parse.HiveSemanticAnalyzerHookContext;
import org.apache.hadoop.hive.ql.parse.SemanticException;

/**
 * Refuses, before anything runs, a statement that would add to or delete a read-only table's files,
 * or move to Inlay a table that it cannot read.
 */
public final class WriteGuard {
  private WriteGuard() {}

  /** The hook's check, which sees every statement. */
  public static void check(HiveSemanticAnalyzerHookContext context) throws SemanticException {
    String operation = String.valueOf(context.getHiveOperation());
    boolean movesToInlay = CurrentStatement.get().movesToInlay();
    try {
      for (WriteEntity output : context.getOutputs()) {
        // A partition's entity has its table too.
        Table table = output.getTable();
        if (table == null) {
          continue;
        }
        if (movesToInlay) {
          PropertyCheck.checkAll(table.getMetadata());
          TableDefinition moved = TableDefinition.of(table.getMetadata());
          moved.checkReadable();
          moved.checkExternal();
        } else if (TableDefinition.INPUT_FORMAT.equals(table.getSd().getInputFormat())) {
          checkChange(operation, output.getWriteType(), table);
        }
      }
    } catch (InlayException e) {
      throw new SemanticException(e.getMessage(), e);
    }
  }

  /**
   * The SerDe's check, which needs no hook. LOAD DATA and IMPORT move files without asking the
   * SerDe for a row, but do initialize it while they compile. So does CREATE TABLE ... AS SELECT,
   * which would otherwise be told to add EXTERNAL even if it has.
   */
  public static void checkStatement(TableDefinition table) throws InlayException {
    if (!table.isWritable() && CurrentStatement.fills(table.name())) {
      throw new InlayException(table.readOnlyMessage());
    }
  }

  private static void checkChange(String operation, WriteEntity.WriteType type, Table table)
      throws InlayException {
    if (type == WriteEntity.WriteType.INSERT
        || type == WriteEntity.WriteType.INSERT_OVERWRITE
        || operation.equals("TRUNCATETABLE")) {
      TableDefinition definition = TableDefinition.of(table.getMetadata());
      if (!definition.isWritable()) {
        throw new InlayException(definition.readOnlyMessage());
      }
    } else if ((operation.equals("DROPTABLE") || operation.equals("DROPDATABASE"))
        && Boolean.parseBoolean(table.getProperty("external.table.purge"))) {
      TableDefinition definition = TableDefinition.of(table.getMetadata());
      if (definition.hasPathFields()) {
        throw new InlayException(
            "Table "
                + definition.name()
                + " is read-only, and dropping it would delete its files. "
                + "Set its property external.table.purge to false first.");
      }
    }
  }
}
