package dev.inlay.internal.compute.store;

import dev.inlay.internal.vector.Positions;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import java.util.List;

/**
 * Gives each row the number of its group: rows with equal keys have equal numbers, counted from 0
 * in the order in which groups first appear. With no keys, all rows are group 0.
 *
 * <p>Each key is numbered on its own, and then pairs of numbers are, so a key that has dictionary
 * ids keeps its speed beside any other.
 */
public final class Grouper {
  private final KeyNumbers[] keys;
  private final PairNumbers[] pairs;
  private int[] groups = {};
  private int[] numbers = {};
  private int[] firstRows = {};
  private int size;
  private int added;

  public Grouper(List<DataType> types) {
    keys = types.stream().map(KeyNumbers::new).toArray(KeyNumbers[]::new);
    pairs = types.stream().skip(1).map(type -> new PairNumbers()).toArray(PairNumbers[]::new);
  }

  /** The group of each row, until the next call. There must be a row. */
  public int[] group(View[] values, int rows) {
    groups = Positions.grow(groups, rows);
    numbers = Positions.grow(numbers, rows);
    int sizeNow = 1;
    for (int key = 0; key < keys.length; key++) {
      keys[key].number(values[key], key == 0 ? groups : numbers);
      sizeNow =
          key == 0
              ? keys[0].size()
              : pairs[key - 1].number(groups, sizeNow, numbers, keys[key].size(), rows);
    }
    added = sizeNow - size;
    firstRows = Positions.grow(firstRows, added);
    for (int row = 0, found = 0; found < added; row++) {
      firstRows[found] = row;
      found += Positions.bit(groups[row] == size + found);
    }
    size = sizeNow;
    return groups;
  }

  /** How many groups there are. */
  public int size() {
    return size;
  }

  /** How many groups the last rows added. They have the highest numbers. */
  public int added() {
    return added;
  }

  /** The first row of each added group. */
  public int[] firstRows() {
    return firstRows;
  }

  /** About how much memory this takes. */
  public long bytes() {
    long bytes = 0;
    for (int key = 0; key < keys.length; key++) {
      bytes += keys[key].bytes() + (key == 0 ? 0 : pairs[key - 1].bytes());
    }
    return bytes;
  }
}
