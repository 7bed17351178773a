package dev.inlay.internal.compute.aggregate;

import dev.inlay.internal.vector.View;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * The state of one aggregate for all groups. It knows nothing of keys: each row comes with the
 * number of its group, and groups are numbered from 0 with no gaps.
 *
 * <pre>
 * values   5  7  1  2        sums   [8, 7]
 * groups   0  1  0  0
 * </pre>
 */
public interface Accumulator {
  /** Makes room for this many groups in all. A new group has seen no row. */
  void reserve(int groups);

  /** Adds the current rows of the scope that it was started in. */
  void add(int[] groups) throws HiveException;

  /** The partial results of some groups, until the next call of any method. */
  View results(int[] groups, int count) throws HiveException;

  /** Forgets all groups. */
  void clear();

  /** About how much memory the state takes. */
  long bytes();

  /** Ends its use. */
  default void close() throws HiveException {}
}
