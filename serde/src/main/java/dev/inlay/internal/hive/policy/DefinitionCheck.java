package dev.inlay.internal.hive.policy;

import dev.inlay.internal.hive.table.CreationWarnings;
import dev.inlay.internal.hive.table.CurrentStatement;
import dev.inlay.internal.hive.table.Statement;
import dev.inlay.internal.hive.table.TableDefinition;
import dev.inlay.internal.hive.table.UpdatedColumns;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.thrift.TException;

/**
 * The last task of CREATE TABLE and of UPDATE COLUMNS, which compares a table with its files. Its
 * work is the table's name.
 */
public final class DefinitionCheck extends ServerTask {
  private static final long serialVersionUID = 1L;

  private boolean updatesColumns;

  /** Adds the task if the statement needs it. */
  public static void afterAnalysis(List<Task<?>> roots) {
    Statement statement = CurrentStatement.get();
    if (roots.size() == 1
        && roots.get(0).getClass().getSimpleName().equals("DDLTask")
        && (statement.updatesColumns()
            || (statement.kind() == Statement.Kind.CREATE && statement.namesInlay()))) {
      DefinitionCheck check = new DefinitionCheck();
      check.setId("Stage-Inlay-Definition");
      check.setWork(statement.target(SessionState.get().getCurrentDatabase()));
      check.updatesColumns = statement.updatesColumns();
      roots.get(0).addDependentTask(check);
    }
  }

  @Override
  void run() throws IOException, HiveException {
    String[] name = work.split("\\.", -1);
    Hive metastore = Hive.get(conf);
    Table table = metastore.getTable(name[0], name[1]);
    if (!TableDefinition.INPUT_FORMAT.equals(table.getSd().getInputFormat())) {
      return;
    }
    TableDefinition definition = TableDefinition.of(table.getMetadata());
    if (updatesColumns) {
      StorageDescriptor storage = table.getSd();
      storage.setCols(
          UpdatedColumns.of(
              definition, storage.getCols(), table.getPath(), conf, DefinitionCheck::show));
      try {
        metastore.getMSC().alter_table(name[0], name[1], table.getTTable());
      } catch (TException e) {
        throw new HiveException(e.getMessage(), e);
      }
      return;
    }
    try {
      CreationWarnings.of(definition, table.getPath(), conf)
          .ifPresent(warning -> show("Warning: " + warning));
    } catch (IOException e) {
      // The table exists by now, and its files may yet be mended.
      show("Warning: " + e.getMessage());
    }
  }

  private static void show(String line) {
    SessionState.getConsole().printError(line);
  }

  @Override
  public String getName() {
    return "INLAY_DEFINITION_CHECK";
  }
}
