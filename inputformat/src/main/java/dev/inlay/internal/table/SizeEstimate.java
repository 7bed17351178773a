package dev.inlay.internal.table;

import dev.inlay.internal.Parallel;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ContentSummary;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Sizes a tree from a few directories of each level. It is exact for a small tree. */
public final class SizeEstimate {
  private static final int SAMPLE = 8;

  private SizeEstimate() {}

  public static ContentSummary of(Path location, Configuration conf) throws IOException {
    FileSystem fs = location.getFileSystem(conf);
    List<Path> level = Collections.singletonList(location);
    // How many directories each sampled one stands for.
    double weight = 1;
    double bytes = 0;
    double files = 0;
    double directories = 1;
    while (!level.isEmpty()) {
      List<Path> children = new ArrayList<>();
      for (List<FileStatus> listing :
          Parallel.map(
              level,
              path -> Lister.list(fs, path, false).getOrDefault(path, Collections.emptyList()))) {
        for (FileStatus entry : listing) {
          if (PathNames.reasonToSkip(entry.getPath().getName(), entry.isDirectory()) != null) {
            continue;
          }
          if (entry.isDirectory()) {
            children.add(entry.getPath());
          } else {
            bytes += weight * (double) entry.getLen();
            files += weight;
          }
        }
      }
      directories += weight * children.size();
      int count = Math.min(SAMPLE, children.size());
      level =
          IntStream.range(0, count)
              .mapToObj(i -> children.get((int) ((i + 0.5) * children.size() / count)))
              .collect(Collectors.toList());
      weight *= (double) children.size() / count;
    }
    return new ContentSummary.Builder()
        .length((long) bytes)
        .fileCount((long) files)
        .directoryCount((long) directories)
        .build();
  }
}
