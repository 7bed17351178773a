package dev.inlay.internal.scan;

import dev.inlay.InlayException;
import dev.inlay.ScanCounter;
import dev.inlay.internal.table.LeafDirectory;
import dev.inlay.internal.table.Partition;
import dev.inlay.internal.table.ScanPlan;
import dev.inlay.type.DataType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.jspecify.annotations.Nullable;

/** Cuts each leaf's files into splits of about one block, without opening any. */
public final class SplitPlanner {
  /** What opening a file costs, in bytes that could be read instead. */
  private static final long OPEN_COST = 256 << 10;

  /** For file systems that have no blocks. */
  private static final long DEFAULT_BLOCK_SIZE = 128 << 20;

  /** A last range of under a tenth of the split size joins the one before it. */
  private static final double SLACK = 1.1;

  private static final int MAX_HOSTS = 3;

  private final Configuration conf;
  private final String scan;
  private final long minSize;
  private final long maxSize;
  private final List<InlaySplit> splits = new ArrayList<>();

  private List<FileRange> ranges = new ArrayList<>();
  private final Map<String, Long> bytesByHost = new LinkedHashMap<>();
  private long cost;

  private SplitPlanner(Configuration conf, String scan) {
    this.conf = conf;
    this.scan = scan;
    minSize = Math.max(1, conf.getLong(FileInputFormat.SPLIT_MINSIZE, 1));
    long max = conf.getLong(FileInputFormat.SPLIT_MAXSIZE, 0);
    maxSize = max > 0 ? max : Long.MAX_VALUE;
  }

  /**
   * The splits of a plan whose path fields all fit the table's columns.
   *
   * @param scan see {@link InlaySplit#scan}
   * @param joinsFiles whether a split may have several small files
   */
  public static List<InlaySplit> plan(
      ScanPlan plan, DataType columns, String scan, boolean joinsFiles, Configuration conf)
      throws IOException {
    SplitPlanner planner = new SplitPlanner(conf, scan);
    for (LeafDirectory leaf : plan.requireOneLayout().leaves()) {
      checkValues(leaf.partition(), columns);
      int first = planner.splits.size();
      for (FileStatus file : leaf.files()) {
        planner.addFile(leaf.partition(), file);
        if (!joinsFiles) {
          planner.endSplit(leaf.partition());
        }
      }
      planner.endSplit(leaf.partition());
      planner.splits.get(first).planningCounts().put(ScanCounter.PARTITIONS_READ, 1L);
    }
    if (!planner.splits.isEmpty()) {
      planner
          .splits
          .get(0)
          .planningCounts()
          .put(ScanCounter.FILES_SKIPPED, (long) plan.skipped().size());
      planner
          .splits
          .get(0)
          .planningCounts()
          .put(ScanCounter.PARTITIONS_SKIPPED, plan.prunedDirectories());
    }
    return planner.splits;
  }

  private static void checkValues(Partition partition, DataType columns) throws InlayException {
    for (int i = 0; i < partition.keys().size(); i++) {
      int column = columns.indexOf(partition.keys().get(i));
      if (column >= 0) {
        partition.value(i, columns.child(column));
      }
    }
  }

  private void addFile(Partition partition, FileStatus file) throws IOException {
    long blockSize = file.getBlockSize() > 0 ? file.getBlockSize() : DEFAULT_BLOCK_SIZE;
    long size = Math.max(minSize, Math.min(maxSize, blockSize));
    BlockLocation[] blocks =
        file instanceof LocatedFileStatus
            ? ((LocatedFileStatus) file).getBlockLocations()
            : file.getPath().getFileSystem(conf).getFileBlockLocations(file, 0, file.getLen());
    for (long start = 0; start < file.getLen(); ) {
      long left = file.getLen() - start;
      long length = (double) left > SLACK * (double) size ? size : left;
      if (Math.max(length, OPEN_COST) > size - cost) {
        endSplit(partition);
      }
      ranges.add(
          new FileRange(file.getPath(), file.getLen(), file.getModificationTime(), start, length));
      cost += Math.max(length, OPEN_COST);
      countHosts(blocks, start, start + length);
      start += length;
    }
  }

  private void countHosts(BlockLocation @Nullable [] blocks, long from, long to)
      throws IOException {
    for (BlockLocation block : blocks == null ? new BlockLocation[0] : blocks) {
      long shared =
          Math.min(to, block.getOffset() + block.getLength()) - Math.max(from, block.getOffset());
      if (shared > 0) {
        for (String host : block.getHosts()) {
          bytesByHost.merge(host, shared, Long::sum);
        }
      }
    }
  }

  private void endSplit(Partition partition) {
    if (!ranges.isEmpty()) {
      String[] hosts =
          bytesByHost.entrySet().stream()
              .sorted(Collections.reverseOrder(Map.Entry.comparingByValue()))
              .limit(MAX_HOSTS)
              .map(Map.Entry::getKey)
              .toArray(String[]::new);
      splits.add(new InlaySplit(partition, ranges, hosts, scan));
      ranges = new ArrayList<>();
      bytesByHost.clear();
      cost = 0;
    }
  }
}
