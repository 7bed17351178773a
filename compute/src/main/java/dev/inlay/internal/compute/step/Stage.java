package dev.inlay.internal.compute.step;

import org.apache.hadoop.hive.ql.metadata.HiveException;

/** A running step. It works on the rows that its scope has at the time. */
public interface Stage {
  /** Takes the scope's current rows, of which there is at least one. */
  void push() throws HiveException;

  /** Passes on whatever it still holds, and then finishes the stages after it. */
  void finish() throws HiveException;

  /** A stage that holds nothing between batches. */
  abstract class Passing implements Stage {
    final Stage next;

    Passing(Stage next) {
      this.next = next;
    }

    @Override
    public void finish() throws HiveException {
      next.finish();
    }
  }
}
