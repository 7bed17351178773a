package dev.inlay.internal.parquet.assemble;

import dev.inlay.internal.parquet.decode.DecodeException;
import dev.inlay.internal.parquet.page.PageReader;
import dev.inlay.internal.schema.LeafColumn;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * Walks one column through the wanted rows, and passes its levels to the nodes that it builds: its
 * own vector, and each enclosing list, map and struct that no other leaf builds.
 */
public final class Leaf {
  private final LeafColumn column;
  private final ColumnCursor cursor;
  private final RowQueue wantedRows;
  private final long[] continuing;
  private final boolean repeated;
  private SlotNode[] nodes = {};

  /** From the innermost list to the outermost. */
  private final List<ElementLimit> limits = new ArrayList<>();

  private @Nullable Leaf leader;

  /** The next entry of the window, and the number of its entries. */
  private int position;

  private int windowSize;

  /** Rows that start in the rest of the window. */
  private int rowsAhead;

  /** The row group's next row, and the wanted range that it is in or before. */
  private long row;

  private int range;
  private int rowsInBatch;
  private boolean atRowStart;
  private boolean deferred;
  private int rowsOfOthers;

  Leaf(LeafColumn column, ColumnCursor cursor, RowQueue wantedRows) {
    this.column = column;
    this.cursor = cursor;
    this.wantedRows = wantedRows;
    continuing = cursor.repetition().atLeast(1);
    repeated = column.maxRepetition() > 0;
  }

  public LeafColumn column() {
    return column;
  }

  ColumnCursor cursor() {
    return cursor;
  }

  int depth() {
    return column.maxRepetition();
  }

  void builds(SlotNode node) {
    nodes = Arrays.copyOf(nodes, nodes.length + 1);
    nodes[nodes.length - 1] = node;
  }

  /**
   * Skips all but the first elements of the lists that lie within this many others. Call it from
   * the inside out.
   */
  void limitElements(int depth, int count) {
    limits.add(new ElementLimit(cursor.repetition(), depth, count));
  }

  /** Has another leaf read each row before this one does. */
  void follow(Leaf other) {
    leader = other;
  }

  /**
   * Leaves this column unread until {@link #catchUp}. It then skips the batches that did not ask.
   */
  void defer() {
    deferred = true;
  }

  public boolean isDeferred() {
    return deferred;
  }

  /** Tells a deferred leaf how many rows the batch has. They must still be wanted. */
  public void mayCatchUpTo(int rows) {
    rowsOfOthers = rows;
  }

  void catchUp() throws ColumnException {
    readUpTo(rowsOfOthers);
  }

  /** Whether a few rows of this column can take much memory. */
  public boolean hasUnboundedRows() {
    return repeated || column.type().physical() == Type.BYTE_ARRAY || column.type().length() > 16;
  }

  /** Moves to this column's chunk of a row group, and returns it. */
  public ColumnMetaData start(RowGroup group) throws ColumnException {
    landOn(0);
    try {
      return cursor.start(group.columns.get(column.index()), group.num_rows);
    } catch (DecodeException e) {
      throw failure(e);
    }
  }

  private void landOn(long firstRowOfPage) {
    row = firstRowOfPage;
    position = 0;
    windowSize = 0;
    rowsAhead = 0;
    atRowStart = true;
  }

  public PageReader pages() {
    return cursor.pages();
  }

  /** Counts the pages that were left unread. */
  public void endChunk() {
    cursor.endChunk();
  }

  /** Starts a batch at the first wanted row. */
  public void begin() {
    rowsInBatch = 0;
    range = wantedRows.head();
  }

  /**
   * The rows of this batch so far, and the next wanted ones that start in the window: at least one.
   */
  public int rowsOffered() throws ColumnException {
    long run = moveToWantedRow();
    if (position == windowSize && !nextWindow()) {
      throw tooFewRows();
    }
    return rowsInBatch + (int) Math.min(run, rowsAhead);
  }

  /** Reads wanted rows until the batch has this many. */
  public void readUpTo(int rows) throws ColumnException {
    if (leader != null) {
      leader.readUpTo(rows);
    }
    while (rowsInBatch < rows) {
      int count = (int) Math.min(moveToWantedRow(), rows - rowsInBatch);
      walk(count, true);
      rowsInBatch += count;
    }
  }

  /** Returns how many wanted rows follow one another from there. */
  private long moveToWantedRow() throws ColumnException {
    range += row == wantedRows.end(range) ? 1 : 0;
    long target = wantedRows.start(range);
    if (row < target) {
      skipTo(target);
    }
    return wantedRows.end(range) - row;
  }

  private void skipTo(long target) throws ColumnException {
    try {
      long landing =
          target < row + rowsAhead
              ? PageJumper.NO_JUMP
              : cursor.jumper().jump(row + rowsAhead, target);
      if (landing != PageJumper.NO_JUMP) {
        landOn(landing);
      }
    } catch (IOException | DecodeException e) {
      throw failure(e);
    }
    walk(target - row, false);
  }

  /** Reads or skips whole rows. */
  private void walk(long rows, boolean keep) throws ColumnException {
    row += rows;
    long wanted = rows;
    boolean rowMayGoOn = false;
    while (wanted > 0 || rowMayGoOn) {
      if (!keep && position == windowSize && !atRowStart) {
        wanted -= passRows(wanted);
      }
      if (position == windowSize && !nextWindow()) {
        if (wanted > 0) {
          throw tooFewRows();
        }
        return;
      }
      int end = wanted >= rowsAhead ? windowSize : startOfRow((int) wanted);
      int started = (int) Math.min(wanted, rowsAhead);
      rowsAhead -= started;
      wanted -= started;
      pass(end, keep);
      // Only the next row's first entry shows that a row has ended, maybe on the next page.
      rowMayGoOn = repeated && end == windowSize && !cursor.isAtIndexedPageEnd();
    }
  }

  private int passRows(long most) throws ColumnException {
    try {
      return cursor.passRows(most);
    } catch (DecodeException e) {
      throw failure(e);
    }
  }

  /** Checks that the row group's last row was also the column's last. */
  public void checkEnd() throws ColumnException {
    if (position < windowSize || nextWindow()) {
      throw failure(DecodeException.corrupt("it has more rows than its row group"));
    }
  }

  private void pass(int end, boolean keep) throws ColumnException {
    try {
      if (!keep) {
        cursor.skipValues(position, end);
      } else if (position < end) {
        append(position, end, limits.size());
      }
      position = end;
    } catch (DecodeException e) {
      throw failure(e);
    }
  }

  /** Gives the nodes those of some entries that the first limits keep. */
  private void append(int from, int to, int limitCount) {
    if (limitCount == 0) {
      for (SlotNode node : nodes) {
        node.append(from, to);
      }
      return;
    }
    ElementLimit limit = limits.get(limitCount - 1);
    for (int at = from; at < to; ) {
      int kept = limit.keepUntil(at, to);
      if (at < kept) {
        append(at, kept, limitCount - 1);
      }
      at = limit.nextList(kept, to);
      cursor.skipValues(kept, at);
    }
  }

  /** The entry at which a row of the window starts; row 0 is the next to start. */
  private int startOfRow(int index) {
    return repeated ? Slots.findClear(continuing, position, windowSize, index) : position + index;
  }

  private boolean nextWindow() throws ColumnException {
    try {
      position = 0;
      windowSize = cursor.nextWindow();
      rowsAhead = windowSize - (repeated ? Slots.countSet(continuing, 0, windowSize) : 0);
      if (atRowStart && windowSize > 0 && (continuing[0] & 1) != 0) {
        throw DecodeException.corrupt("it starts in the middle of a row");
      }
      atRowStart = cursor.isAtIndexedPageEnd();
      return windowSize > 0;
    } catch (IOException | DecodeException e) {
      throw failure(e);
    }
  }

  private ColumnException tooFewRows() {
    return failure(DecodeException.corrupt("it has fewer rows than its row group"));
  }

  private ColumnException failure(Exception reason) {
    return new ColumnException(column.path(), reason);
  }
}
