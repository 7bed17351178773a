package dev.inlay.internal.scan;

import dev.inlay.internal.schema.FieldIndex;
import dev.inlay.internal.schema.FileField;
import dev.inlay.internal.schema.SchemaException;
import dev.inlay.type.DataType;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds a table's top-level columns in a file, by name or by position. */
final class FileColumns {
  private final DataType table;
  private final FieldIndex byName;
  private final @Nullable Map<String, FileField> byPosition;

  FileColumns(FileField root, ReadRequest request, List<String> pathFields) {
    table = request.table;
    byName = new FieldIndex(root);
    byPosition = request.byPosition ? pair(request, root, pathFields) : null;
  }

  /** Path fields have no position, in the table or in the file. */
  private static Map<String, FileField> pair(
      ReadRequest request, FileField root, List<String> pathFields) {
    DataType table = request.table;
    Iterator<FileField> fields =
        root.children().stream()
            .filter(field -> !pathFields.contains(field.name().toLowerCase(Locale.ROOT)))
            .iterator();
    Map<String, FileField> pairs = new HashMap<>();
    for (String column : table.names()) {
      if (!pathFields.contains(column) && fields.hasNext()) {
        FileField field = fields.next();
        DataType type = table.child(table.indexOf(column));
        pairs.put(column, request.fieldsByPosition ? field.withFieldNamesOf(type) : field);
      }
    }
    return pairs;
  }

  @Nullable FileField find(String column) throws SchemaException {
    FileField field = byPosition == null ? findByName(column) : byPosition.get(column);
    return field == null ? null : field.asDeclared(table.child(table.indexOf(column)));
  }

  boolean has(String column) {
    return byName.names().contains(column);
  }

  @Nullable FileField findByName(String column) throws SchemaException {
    return byName.find(column, column);
  }
}
