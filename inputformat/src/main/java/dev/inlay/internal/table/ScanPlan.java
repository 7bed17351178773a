package dev.inlay.internal.table;

import dev.inlay.InlayException;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** What some inputs hold: their leaves, and what was left out. */
public final class ScanPlan {
  private final Map<Path, LeafDirectory> leaves = new LinkedHashMap<>();
  private final Set<Path> files = new HashSet<>();
  private final Map<Path, String> skipped = new LinkedHashMap<>();
  private final Map<List<String>, Path> exampleOfKeys = new LinkedHashMap<>();

  private long prunedDirectories;
  private long bytes;

  ScanPlan() {}

  /** A file that several inputs reach is added once. */
  void addFile(Partition partition, FileStatus file) {
    if (files.add(file.getPath())) {
      leaves
          .computeIfAbsent(partition.directory(), directory -> new LeafDirectory(partition))
          .add(file);
      exampleOfKeys.putIfAbsent(partition.keys(), file.getPath());
      bytes += file.getLen();
    }
  }

  long bytes() {
    return bytes;
  }

  int fileCount() {
    return files.size();
  }

  void addPruned() {
    prunedDirectories++;
  }

  /** How many directories the filter excluded, at any level. */
  public long prunedDirectories() {
    return prunedDirectories;
  }

  void addSkipped(Path path, String reason) {
    skipped.put(path, reason);
  }

  public Collection<LeafDirectory> leaves() {
    return Collections.unmodifiableCollection(leaves.values());
  }

  /** Every data file, leaf by leaf. */
  public List<FileStatus> files() {
    return leaves().stream().flatMap(leaf -> leaf.files().stream()).collect(Collectors.toList());
  }

  /** The path fields' names, from the root down. */
  public List<String> keys() {
    return exampleOfKeys.isEmpty()
        ? Collections.emptyList()
        : exampleOfKeys.keySet().iterator().next();
  }

  /** The files and directories that are not data, each with the reason. */
  public Map<Path, String> skipped() {
    return Collections.unmodifiableMap(skipped);
  }

  /** One file for each list of path fields. More than one is a conflict. */
  public Map<List<String>, Path> layouts() {
    return Collections.unmodifiableMap(exampleOfKeys);
  }

  /** Refuses files that do not all have the same path fields. */
  public ScanPlan requireOneLayout() throws InlayException {
    if (exampleOfKeys.size() > 1) {
      throw new InlayException(
          "The files have conflicting path fields: "
              + exampleOfKeys.entrySet().stream()
                  .limit(3)
                  .map(each -> each.getKey() + " in " + each.getValue())
                  .collect(Collectors.joining(", and "))
              + ". Move the stray files, or read each layout as a table of its own.");
    }
    return this;
  }
}
