package dev.inlay.internal.scan;

import dev.inlay.internal.Parallel;
import dev.inlay.internal.parquet.ParquetFile;
import dev.inlay.internal.table.SizeEstimate;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;

/** Estimates a table's rows from its size and a few footers. It is exact for a few files. */
public final class RowEstimate {
  private static final int FOOTERS = 4;

  private RowEstimate() {}

  public static long of(SizeEstimate size, Configuration conf) throws IOException {
    List<FileStatus> files = size.sample();
    if (size.files() <= FOOTERS) {
      return Parallel.map(files, file -> rowsOf(file, conf)).stream().mapToLong(n -> n).sum();
    }
    double rowsPerByte =
        Parallel.map(
                atEvenSteps(files), file -> (double) rowsOf(file, conf) / (double) file.getLen())
            .stream()
            .collect(Collectors.averagingDouble(density -> density));
    return Math.round(rowsPerByte * (double) size.bytes());
  }

  /** The steps are in bytes, so a file is as likely to be picked as it is large. */
  private static List<FileStatus> atEvenSteps(List<FileStatus> files) {
    double step = (double) files.stream().mapToLong(FileStatus::getLen).sum() / FOOTERS;
    List<FileStatus> picked = new ArrayList<>();
    long passed = 0;
    for (FileStatus file : files) {
      passed += file.getLen();
      while ((picked.size() + 0.5) * step < (double) passed) {
        picked.add(file);
      }
    }
    return picked;
  }

  private static long rowsOf(FileStatus status, Configuration conf) throws IOException {
    try (ParquetFile file = ParquetFile.open(status.getPath(), status.getLen(), conf)) {
      return file.rowGroupsIn(0, status.getLen()).stream().mapToLong(file::rowCount).sum();
    }
  }
}
