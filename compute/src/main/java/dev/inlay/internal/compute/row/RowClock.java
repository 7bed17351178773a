package dev.inlay.internal.compute.row;

/** Numbers a reader's rows in the high half of a long, which leaves the low half for a slot. */
final class RowClock {
  private static final long TICK = 1L << Integer.SIZE;

  private long now;
  private boolean stopped;

  void tick() {
    now += TICK;
  }

  void stop() {
    tick();
    stopped = true;
  }

  boolean isStopped() {
    return stopped;
  }

  /** Names a slot as read during the current row. */
  long stamp(int slot) {
    return now | slot;
  }

  boolean isCurrent(long stamp) {
    return (stamp & -TICK) == now;
  }
}
