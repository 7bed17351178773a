package dev.inlay.internal.scan;

import dev.inlay.ScanCounter;
import dev.inlay.internal.table.Partition;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapred.FileSplit;
import org.jspecify.annotations.Nullable;

/**
 * Part of a large file, or several small files, of one leaf directory. It serves both MapReduce
 * APIs and Hive. {@link #getPath} is the first file, and {@link #getLength} covers them all.
 */
public final class InlaySplit extends FileSplit {
  private static final Path UNSET = new Path("/");

  private Partition partition =
      new Partition(UNSET, UNSET, Collections.emptyList(), Collections.emptyList(), 0);
  private List<FileRange> ranges = Collections.emptyList();
  private String scan = "";
  private final Map<ScanCounter, Long> planningCounts = new EnumMap<>(ScanCounter.class);

  /** For Hadoop, which then calls {@link #readFields}. */
  public InlaySplit() {}

  InlaySplit(Partition partition, List<FileRange> ranges, String[] hosts, String scan) {
    super(
        ranges.get(0).path,
        ranges.get(0).start,
        ranges.stream().mapToLong(range -> range.length).sum(),
        hosts);
    this.partition = partition;
    this.ranges = ranges;
    this.scan = scan;
  }

  /** The table's root, and the path fields of this split's rows. */
  public Partition partition() {
    return partition;
  }

  /** What the planner counted, for this split's task to report: planning has no counters. */
  Map<ScanCounter, Long> planningCounts() {
    return planningCounts;
  }

  List<FileRange> ranges() {
    return ranges;
  }

  /** What the planner tells the task: a MapReduce job's table type, or Hive's alias of the scan. */
  public String scan() {
    return scan;
  }

  @Override
  public void write(DataOutput out) throws IOException {
    super.write(out);
    Text.writeString(out, partition.root().toUri().toString());
    Text.writeString(out, partition.directory().toUri().toString());
    out.writeInt(partition.keys().size());
    for (int i = 0; i < partition.keys().size(); i++) {
      Text.writeString(out, partition.keys().get(i));
      WritableUtils.writeString(out, partition.values().get(i));
    }
    out.writeInt(partition.climbedKeys());
    out.writeInt(ranges.size());
    for (FileRange range : ranges) {
      range.write(out);
    }
    Text.writeString(out, scan);
    for (ScanCounter counter : ScanCounter.values()) {
      WritableUtils.writeVLong(out, planningCounts.getOrDefault(counter, 0L));
    }
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    super.readFields(in);
    Path root = new Path(URI.create(Text.readString(in)));
    Path directory = new Path(URI.create(Text.readString(in)));
    List<String> keys = new ArrayList<>();
    List<@Nullable String> values = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      keys.add(Text.readString(in));
      values.add(WritableUtils.readString(in));
    }
    partition = new Partition(root, directory, keys, values, in.readInt());
    ranges = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      ranges.add(FileRange.read(in));
    }
    scan = Text.readString(in);
    for (ScanCounter counter : ScanCounter.values()) {
      planningCounts.put(counter, WritableUtils.readVLong(in));
    }
  }
}
