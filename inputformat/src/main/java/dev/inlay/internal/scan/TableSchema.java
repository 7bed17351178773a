package dev.inlay.internal.scan;

import dev.inlay.InlayException;
import dev.inlay.internal.Parallel;
import dev.inlay.internal.parquet.ParquetFile;
import dev.inlay.internal.schema.FieldIndex;
import dev.inlay.internal.schema.Inference;
import dev.inlay.internal.schema.SchemaException;
import dev.inlay.internal.table.ScanPlan;
import dev.inlay.type.DataType;
import java.io.IOException;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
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
    Set<String> names = new HashSet<>();
    Parallel.map(
            files,
            status -> {
              try (ParquetFile file = ParquetFile.open(status.getPath(), status.getLen(), conf)) {
                return new FieldIndex(file.schema().root()).names();
              }
            })
        .forEach(names::addAll);
    return names;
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
