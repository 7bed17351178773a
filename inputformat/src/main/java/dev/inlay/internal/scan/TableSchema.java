package dev.inlay.internal.scan;

import dev.inlay.InlayException;
import dev.inlay.internal.Parallel;
import dev.inlay.internal.parquet.ParquetFile;
import dev.inlay.internal.schema.FileField;
import dev.inlay.internal.schema.Inference;
import dev.inlay.internal.schema.SchemaException;
import dev.inlay.internal.schema.Shredding;
import dev.inlay.internal.table.ScanPlan;
import dev.inlay.type.DataType;
import java.io.IOException;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;

/** Infers a table's columns from its files. */
public final class TableSchema {
  /** Bounds the footers' types held at once. */
  private static final int FILES_PER_ROUND = 1024;

  private TableSchema() {}

  /** The merged columns of every file, then the path fields as strings. */
  public static DataType infer(ScanPlan plan, Configuration conf) throws IOException {
    return infer(plan, conf, path -> true);
  }

  /**
   * The same, where names that differ only in case are an error only if they are read.
   *
   * @param isRead takes the names that lead to a field, on several threads at once
   */
  public static DataType infer(ScanPlan plan, Configuration conf, Predicate<List<String>> isRead)
      throws IOException {
    List<FileStatus> files = plan.files();
    DataType merged = DataType.struct(Collections.emptyMap());
    for (int first = 0; first < files.size(); first += FILES_PER_ROUND) {
      List<FileStatus> round =
          files.subList(first, Math.min(files.size(), first + FILES_PER_ROUND));
      List<DataType> types = Parallel.map(round, file -> typeOf(file, plan.keys(), isRead, conf));
      for (int i = 0; i < round.size(); i++) {
        try {
          merged = Inference.merge(merged, types.get(i));
        } catch (SchemaException e) {
          throw new InlayException(
              "Cannot merge the schema of " + round.get(i).getPath() + ": " + e.getMessage(), e);
        }
      }
    }
    return withPathFields(Inference.finish(merged), plan.keys());
  }

  /** The names of the top-level columns that any of the files has, in lower case. */
  public static Set<String> columnNames(List<FileStatus> files, Configuration conf)
      throws IOException {
    return Parallel.map(files, status -> columnsOf(status, conf)).stream()
        .flatMap(List::stream)
        .map(column -> column.name().toLowerCase(Locale.ROOT))
        .collect(Collectors.toSet());
  }

  /**
   * The types that hold what the files have shredded of each top-level VARIANT. One that they shred
   * in conflicting ways, or not at all, is left out.
   */
  public static Map<String, DataType> shreddedTypes(List<FileStatus> files, Configuration conf)
      throws IOException {
    Map<String, DataType> types = new LinkedHashMap<>();
    Set<String> conflicting = new HashSet<>();
    for (List<FileField> columns : Parallel.map(files, status -> columnsOf(status, conf))) {
      for (FileField column : columns) {
        String name = column.name().toLowerCase(Locale.ROOT);
        try {
          if (column.isVariant()) {
            DataType type = Shredding.typeOf(column);
            types.put(name, Inference.merge(types.getOrDefault(name, type), type));
          }
        } catch (SchemaException e) {
          conflicting.add(name);
        }
      }
    }
    types.keySet().removeAll(conflicting);
    types.values().removeIf(type -> !type.kind().isNested());
    types.replaceAll((name, type) -> Inference.finish(type));
    return types;
  }

  private static List<FileField> columnsOf(FileStatus status, Configuration conf)
      throws IOException {
    try (ParquetFile file = ParquetFile.open(status.getPath(), status.getLen(), conf)) {
      return file.schema().root().children();
    }
  }

  /** The columns, then those of the path fields that are not among them, as strings. */
  static DataType withPathFields(DataType columns, List<String> keys) {
    Map<String, DataType> fields = columns.fields();
    keys.forEach(key -> fields.putIfAbsent(key, DataType.of(DataType.Kind.STRING)));
    return DataType.struct(fields);
  }

  private static DataType typeOf(
      FileStatus status,
      List<String> pathFields,
      Predicate<List<String>> isRead,
      Configuration conf)
      throws IOException {
    try (ParquetFile file = ParquetFile.open(status.getPath(), status.getLen(), conf)) {
      try {
        Map<String, DataType> fields =
            Inference.typeOf(
                    file.schema().root(), isRead.and(path -> !pathFields.contains(path.get(0))))
                .fields();
        pathFields.forEach(fields::remove);
        return DataType.struct(fields);
      } catch (SchemaException e) {
        throw file.failureAt("", e);
      }
    }
  }
}
