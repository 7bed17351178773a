package dev.inlay.cli;

import dev.inlay.InlayException;
import dev.inlay.internal.parquet.FileSummary;
import dev.inlay.internal.scan.JobScan;
import dev.inlay.internal.table.DirectoryFilter;
import dev.inlay.internal.table.LeafDirectory;
import dev.inlay.internal.table.Partition;
import dev.inlay.internal.table.PartitionFilter;
import dev.inlay.internal.table.ScanPlan;
import dev.inlay.type.DataType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Everything that {@code describe} reports. Unlike a scan, it lists what the filter prunes too. */
final class Description {
  /** How much data some partitions hold. */
  static final class Amount {
    long partitions;
    long files;
    long bytes;
  }

  final Set<String> roots = new TreeSet<>();
  final Map<String, FieldValues> fields = new LinkedHashMap<>();
  final Amount kept = new Amount();
  final Amount pruned = new Amount();
  final Map<Path, String> skipped;

  /** The reasons why a scan would be refused. */
  final List<String> conflicts = new ArrayList<>();

  /** Null unless it was asked for. */
  @Nullable FilesReport files;

  private final List<LeafDirectory> keptLeaves = new ArrayList<>();

  DataType columns = DataType.struct(Collections.emptyMap());

  /** The VARIANT columns for which the files suggest a type. */
  Map<String, DataType> shredded = Collections.emptyMap();

  Description(JobScan scan, DirectoryFilter progress) throws IOException {
    ScanPlan plan = scan.table().list(progress);
    skipped = plan.skipped();
    boolean hasColumns = false;
    try {
      plan.requireOneLayout();
    } catch (InlayException conflict) {
      conflicts.add(String.valueOf(conflict.getMessage()));
    }
    try {
      columns = scan.columns(plan);
      shredded = scan.shreddedTypes(plan);
      hasColumns = !plan.leaves().isEmpty();
    } catch (InlayException conflict) {
      conflicts.add(String.valueOf(conflict.getMessage()));
    }
    if (hasColumns && conflicts.isEmpty()) {
      scan.filter(columns);
    }
    PartitionFilter filter = scan.partitionFilter();
    for (LeafDirectory leaf : plan.leaves()) {
      boolean isKept = filter.mayHoldIn(leaf.partition());
      add(leaf, isKept ? kept : pruned);
      if (isKept) {
        keptLeaves.add(leaf);
      }
    }
  }

  /** Reads the footers of the files that are kept. */
  void addFiles(JobScan scan) throws IOException {
    FilesReport report = new FilesReport();
    for (LeafDirectory leaf : keptLeaves) {
      List<FileSummary> summaries = scan.summarize(leaf, columns);
      for (int i = 0; i < summaries.size(); i++) {
        report.add(leaf.files().get(i).getPath(), summaries.get(i));
      }
    }
    files = report;
  }

  private void add(LeafDirectory leaf, Amount amount) {
    Partition partition = leaf.partition();
    roots.add(partition.root().toString());
    amount.partitions++;
    amount.files += leaf.files().size();
    amount.bytes += leaf.files().stream().mapToLong(FileStatus::getLen).sum();
    for (int i = 0; i < partition.keys().size(); i++) {
      fields
          .computeIfAbsent(partition.keys().get(i), key -> new FieldValues())
          .add(partition.values().get(i));
    }
  }
}
