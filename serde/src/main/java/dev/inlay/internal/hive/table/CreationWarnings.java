package dev.inlay.internal.hive.table;

import dev.inlay.InlayOption;
import dev.inlay.internal.scan.TableSchema;
import dev.inlay.internal.table.DirectoryFilter;
import dev.inlay.internal.table.ScanPlan;
import dev.inlay.internal.table.Table;
import dev.inlay.internal.table.TableInput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Finds the slips in a new table's definition that would read as no rows, or as NULL. */
public final class CreationWarnings {
  private static final int SAMPLE = 32;

  private CreationWarnings() {}

  /** Only a table with path fields has any: one that Hive fills may well start empty. */
  public static Optional<String> of(TableDefinition table, Path location, Configuration conf)
      throws IOException {
    if (!table.hasPathFields()) {
      return Optional.empty();
    }
    Table files = table.at(Collections.singletonList(location), conf);
    ScanPlan plan = files.findFile(DirectoryFilter.ALL);
    if (plan.leaves().isEmpty()) {
      return Optional.of(
          "Table "
              + table.name()
              + " has no data files yet in "
              + location
              + "."
              + TableInput.adviceIfGlob(location));
    }
    List<String> missing = new ArrayList<>(table.columns().names());
    missing.removeAll(plan.keys());
    missing.removeAll(TableSchema.columnNames(plan.files(), conf));
    if (missing.isEmpty() || table.options().isOn(InlayOption.COLUMNS_BY_POSITION)) {
      return Optional.empty();
    }
    // Later files may have gained the columns.
    List<FileStatus> sample = spread(files.list(DirectoryFilter.ALL).files());
    missing.removeAll(TableSchema.columnNames(sample, conf));
    return missing.isEmpty()
        ? Optional.empty()
        : Optional.of(
            String.format(
                "Table %s declares %s, which no directory and none of %d sampled files has. That reads as NULL."
                    + " The path fields are %s; bin/inlay describe shows the columns.",
                table.name(), missing, sample.size(), plan.keys()));
  }

  /** Evenly from the first to the last. */
  private static List<FileStatus> spread(List<FileStatus> files) {
    return files.size() <= SAMPLE
        ? files
        : IntStream.range(0, SAMPLE)
            .mapToObj(i -> files.get((int) (i * (files.size() - 1L) / (SAMPLE - 1))))
            .collect(Collectors.toList());
  }
}
