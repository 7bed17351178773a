package dev.inlay.internal.table;

import dev.inlay.internal.Options;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** A table's size, from a few directories of each level. It is exact for a small tree. */
public final class SizeEstimate {
  private final ScanPlan sample;
  private final long bytes;
  private final long files;

  SizeEstimate(ScanPlan sample, double bytes, double files) {
    this.sample = sample;
    this.bytes = Math.round(bytes);
    this.files = Math.round(files);
  }

  /** The size of a location whose table is not known, read with the default options. */
  public static SizeEstimate of(Path location, Configuration conf) throws IOException {
    PathRules rules = PathRules.from(Options.from(key -> null), conf);
    return new Table(TableInput.ofLocation(location, null), rules, conf)
        .estimate(DirectoryFilter.ALL);
  }

  public long bytes() {
    return bytes;
  }

  public long files() {
    return files;
  }

  /** The files that were listed. */
  public List<FileStatus> sample() {
    return sample.files();
  }
}
