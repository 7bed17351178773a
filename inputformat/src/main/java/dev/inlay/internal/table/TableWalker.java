package dev.inlay.internal.table;

import dev.inlay.InlayException;
import dev.inlay.internal.Parallel;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Walks down from the inputs, one level at a time, and makes the {@link ScanPlan}. */
final class TableWalker {
  /** The most directories of one level that an estimate lists. */
  private static final int SAMPLE = 32;

  private final DirectoryFilter filter;
  private final PathRules rules;
  private final Configuration conf;
  private final ScanPlan plan = new ScanPlan();
  private final Set<Path> checkedRoots = new HashSet<>();
  private final Set<Path> checkedBucketRoots = new HashSet<>();
  private final Set<Path> unmatched = new LinkedHashSet<>();

  /** The inputs of which the job's input path filter has rejected a match. */
  private final Set<Path> filtered = new HashSet<>();

  private List<Directory> nextLevel = new ArrayList<>();

  TableWalker(PathRules rules, DirectoryFilter filter, Configuration conf) {
    this.filter = filter;
    this.rules = rules;
    this.conf = conf;
  }

  /** A directory to list, which is some levels below its input's base. */
  private static final class Directory {
    final TableInput input;
    final FileSystem fs;
    final Path path;
    final Partition partition;
    final int depth;

    /** This directory's listing, maybe among those of a whole tree; null until it is fetched. */
    @Nullable Map<Path, List<FileStatus>> listings;

    boolean wantsTree;

    Directory(TableInput input, FileSystem fs, Path path, Partition partition, int depth) {
      this.input = input;
      this.fs = fs;
      this.path = path;
      this.partition = partition;
      this.depth = depth;
    }

    Map<Path, List<FileStatus>> list() throws IOException {
      if (listings == null) {
        listings = Lister.list(fs, path, wantsTree);
      }
      return listings;
    }

    boolean tryToList() {
      try {
        return !list().isEmpty();
      } catch (IOException unreadable) {
        return false;
      }
    }
  }

  ScanPlan walk(List<TableInput> inputs) throws IOException {
    start(inputs);
    while (!nextLevel.isEmpty()) {
      List<Directory> level = nextLevel;
      nextLevel = new ArrayList<>();
      List<Directory> unlisted =
          level.stream()
              .filter(directory -> directory.listings == null)
              .collect(Collectors.toList());
      for (Directory directory : unlisted) {
        directory.wantsTree =
            directory.depth >= directory.input.levels.size()
                && !filter.mayPruneBelow(directory.partition)
                && Lister.listsTrees(directory.fs);
      }
      Parallel.map(unlisted, Directory::list);
      for (Directory directory : level) {
        visit(directory);
      }
    }
    if (!unmatched.isEmpty()) {
      Path input = unmatched.iterator().next();
      throw new InlayException(
          "The input "
              + input
              + (filtered.contains(input)
                  ? " is rejected by the job's input path filter. As in Hadoop, the filter must"
                      + " accept the directories that lead to its files, from the input down."
                  : " does not exist or matches nothing. Check the path."));
    }
    return plan;
  }

  /** Lists evenly spaced directories of each level, and lets each stand for its neighbours. */
  SizeEstimate estimate(List<TableInput> inputs) throws IOException {
    start(inputs);
    double weight = 1;
    double bytes = 0;
    double files = 0;
    while (!nextLevel.isEmpty()) {
      List<Directory> level = nextLevel;
      nextLevel = new ArrayList<>();
      int count = Math.min(SAMPLE, level.size());
      List<Directory> sample =
          IntStream.range(0, count)
              .mapToObj(i -> level.get((int) ((i + 0.5) * level.size() / count)))
              .collect(Collectors.toList());
      weight *= (double) level.size() / count;
      long bytesBefore = plan.bytes();
      int filesBefore = plan.fileCount();
      Parallel.map(sample, Directory::tryToList);
      for (Directory directory : sample) {
        try {
          visit(directory);
        } catch (InlayException refused) {
          // The scan reports this, unless its filter keeps it out of the directory.
        }
      }
      bytes += weight * (double) (plan.bytes() - bytesBefore);
      files += weight * (plan.fileCount() - filesBefore);
    }
    return new SizeEstimate(plan, bytes, files);
  }

  /** Walks depth first, until it finds a directory with files or is told to stop. */
  ScanPlan findFile(List<TableInput> inputs, BooleanSupplier stop) throws IOException {
    start(inputs);
    while (!nextLevel.isEmpty() && plan.leaves().isEmpty() && !stop.getAsBoolean()) {
      visit(nextLevel.remove(nextLevel.size() - 1));
    }
    return plan;
  }

  private void start(List<TableInput> inputs) throws IOException {
    for (TableInput input : inputs) {
      FileSystem fs = input.base.getFileSystem(conf);
      Path base = fs.makeQualified(input.base);
      nextLevel.add(new Directory(input, fs, base, Partition.atRoot(base), 0));
      if (input.required != null) {
        unmatched.add(input.required);
      }
    }
  }

  private void visit(Directory directory) throws IOException {
    List<FileStatus> entries = directory.list().get(directory.path);
    if (entries == null && directory.depth > 0) {
      throw new InlayException(
          "The directory "
              + directory.path
              + " was removed while its table was being listed. Run the query again.");
    }
    if (entries != null && directory.depth == 0) {
      visitInput(directory, entries);
    } else if (entries != null) {
      visitEntries(directory, directory.partition, entries);
    }
  }

  /** An input is read whatever its own name is. */
  private void visitInput(Directory input, List<FileStatus> entries) throws IOException {
    if (input.input.required == null
        && entries.stream().allMatch(entry -> entry.isFile() && entry.getLen() == 0)) {
      // On MR, Hive replaces an empty table with an empty file that lies outside the table's root.
      return;
    }
    if (input.input.levels.isEmpty() && !rules.admits(input.path)) {
      filtered.add(input.input.required);
      return;
    }
    boolean isFile = entries.size() == 1 && entries.get(0).getPath().depth() == input.path.depth();
    Partition partition =
        rules.locate(isFile ? input.path.getParent() : input.path, input.path, input.fs);
    Path top = PathNames.climb(partition.root());
    if (checkedRoots.add(top)) {
      TableFormats.checkRoot(top, top.equals(input.path), input.fs);
    }
    if (input.input.levels.isEmpty()) {
      unmatched.remove(input.input.required);
    }
    if (!filter.keeps(partition)) {
      prune(input.input);
    } else if (!isFile) {
      visitEntries(input, partition, entries);
    } else if (input.input.levels.isEmpty()) {
      addFile(partition, entries.get(0), input.fs);
    }
  }

  private void visitEntries(Directory directory, Partition partition, List<FileStatus> entries)
      throws IOException {
    TableInput input = directory.input;
    int globsLeft = input.levels.size() - directory.depth;
    for (FileStatus entry : entries) {
      Path path = entry.getPath();
      TableFormats.checkListed(entry);
      if (globsLeft > 0 && !input.levels.get(directory.depth).accept(path)) {
        continue;
      }
      String reason = rules.reasonToSkip(entry);
      // As in Hadoop, the filter sees a glob's matches and what lies below them.
      if (reason == null && globsLeft <= 1 && !rules.admits(path)) {
        reason = "rejected by the job's input path filter";
        filtered.add(input.required);
      } else if (globsLeft == 1) {
        unmatched.remove(input.required);
      }
      if (reason != null) {
        plan.addSkipped(path, reason);
      } else if (entry.isDirectory()) {
        enter(directory, partition, path);
      } else if (globsLeft <= 1) {
        addFile(partition, entry, directory.fs);
      }
    }
  }

  private void enter(Directory parent, Partition above, Path path) throws IOException {
    TableFormats.checkEntered(path);
    Partition partition = rules.enter(above, path, false);
    if (partition != above && !filter.keeps(partition)) {
      prune(parent.input);
      return;
    }
    boolean ownRoot =
        parent.depth < parent.input.levels.size()
            && partition.keys().isEmpty()
            && rules.climbsFromMatches();
    Directory child =
        new Directory(
            parent.input,
            parent.fs,
            path,
            ownRoot ? Partition.atRoot(path) : partition,
            parent.depth + 1);
    child.listings = parent.list().containsKey(path) ? parent.listings : null;
    nextLevel.add(child);
  }

  /** The rest of a glob might have matched in there. */
  private void prune(TableInput input) {
    plan.addPruned();
    unmatched.remove(input.required);
  }

  private void addFile(Partition partition, FileStatus file, FileSystem fs) throws IOException {
    Path bucketRoot = TableFormats.rootAboveBucket(file.getPath().getParent());
    if (bucketRoot != null && checkedBucketRoots.add(bucketRoot)) {
      TableFormats.checkBucketRoot(bucketRoot, fs);
    }
    if (file.getLen() == 0) {
      plan.addSkipped(file.getPath(), "empty");
    } else {
      rules.checkDepth(partition, file.getPath());
      plan.addFile(partition, file);
    }
  }
}
