package dev.inlay.internal.hive.table;

import dev.inlay.InlayException;
import dev.inlay.InlayOption;
import dev.inlay.internal.compute.row.Inspectors;
import dev.inlay.internal.schema.Inference;
import dev.inlay.type.DataType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.FieldSchema;

/** Brings a table's columns up to date with its files, for ALTER TABLE ... UPDATE COLUMNS. */
public final class UpdatedColumns {
  private UpdatedColumns() {}

  /** The stored columns, with their order and comments, and then any new ones. */
  public static List<FieldSchema> of(
      TableDefinition table,
      List<FieldSchema> stored,
      Path location,
      Configuration conf,
      Consumer<String> notes)
      throws IOException {
    if (table.options(conf).isOn(InlayOption.COLUMNS_BY_POSITION)) {
      throw new InlayException(
          "Table "
              + table.name()
              + " matches its columns by position, so their names say nothing. Use ADD COLUMNS.");
    }
    DataType declared = table.columns();
    DataType updated = Inference.extend(declared, InferredColumns.of(table, location, conf, notes));
    List<FieldSchema> columns = new ArrayList<>();
    for (int i = 0; i < updated.names().size(); i++) {
      String name = updated.names().get(i);
      String type = Inspectors.hiveName(updated.child(i));
      boolean isNew = i >= stored.size();
      columns.add(new FieldSchema(name, type, isNew ? null : stored.get(i).getComment()));
      if (isNew || !updated.child(i).equals(declared.child(i))) {
        notes.accept((isNew ? "Added column " : "Changed column ") + name + " " + type);
      }
    }
    return columns;
  }
}
