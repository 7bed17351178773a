package dev.inlay.internal.table;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hadoop.conf.Configuration;

/** Some inputs, and the rules by which they are read as one table. */
public final class Table {
  private final List<TableInput> inputs;
  private final PathRules rules;
  private final Configuration conf;

  public Table(List<TableInput> inputs, PathRules rules, Configuration conf) {
    this.inputs = inputs;
    this.rules = rules;
    this.conf = conf;
  }

  /** Finds the files of the partitions that the filter keeps, and lists no other directory. */
  public ScanPlan list(DirectoryFilter filter) throws IOException {
    return new TableWalker(rules, filter, conf).walk(inputs);
  }

  /** The size of what {@link #list} would find, in a bounded number of calls for each level. */
  public SizeEstimate estimate(DirectoryFilter filter) throws IOException {
    return new TableWalker(rules, filter, conf).estimate(inputs);
  }

  /** Goes down to one file that the filter keeps, in few calls. */
  public ScanPlan findFile(DirectoryFilter filter) throws IOException {
    return new TableWalker(rules, filter, conf).findFile(inputs, () -> false);
  }

  /** The path fields, from the way down to one file that the filter keeps, or as far as it lets. */
  public List<String> pathFields(DirectoryFilter filter) throws IOException {
    List<List<String>> seen = new ArrayList<>(Collections.singleton(Collections.emptyList()));
    ScanPlan first = findFile(partition -> seen.add(partition.keys()) && filter.keeps(partition));
    return first.leaves().isEmpty()
        ? Collections.max(seen, Comparator.comparingInt(List::size))
        : first.keys();
  }

  /**
   * Refuses a scan of a partitioned table that neither its inputs nor its filter confine. That
   * takes only the few calls that lead to one file.
   *
   * @param remedy what to add to the message if the filter has no column, or ""
   */
  public void requireConfined(String name, PartitionFilter filter, String remedy)
      throws IOException {
    AtomicBoolean confined = new AtomicBoolean();
    DirectoryFilter untilConfined =
        partition -> {
          confined.compareAndSet(false, filter.given(partition.keys()).confines(partition.keys()));
          return !confined.get() && filter.keeps(partition);
        };
    for (TableInput input : inputs) {
      ScanPlan first =
          new TableWalker(rules, untilConfined, conf)
              .findFile(Collections.singletonList(input), confined::get);
      if (!confined.get()
          && !first.keys().isEmpty()
          && !input.confines(first.leaves().iterator().next())) {
        throw Guard.refusal(name, first.keys(), filter.given(first.keys()), remedy);
      }
    }
  }
}
