package dev.inlay.internal.table;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;

/** One partition's data files, with those in plain directories below it. */
public final class LeafDirectory {
  private final Partition partition;
  private final List<FileStatus> files = new ArrayList<>();

  LeafDirectory(Partition partition) {
    this.partition = partition;
  }

  void add(FileStatus file) {
    files.add(file);
  }

  public Partition partition() {
    return partition;
  }

  /** The files, of which there is at least one and none is empty. */
  public List<FileStatus> files() {
    return Collections.unmodifiableList(files);
  }
}
