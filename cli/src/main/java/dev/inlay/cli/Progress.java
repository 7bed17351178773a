package dev.inlay.cli;

import dev.inlay.internal.table.DirectoryFilter;
import dev.inlay.internal.table.Partition;
import java.io.PrintStream;
import java.util.Locale;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Counts the directories of a walk and, if it is slow, shows the count on a terminal. */
final class Progress implements DirectoryFilter, AutoCloseable {
  private static final long QUIET_MILLIS = 1000;
  private static final long REFRESH_MILLIS = 200;
  private static final String CLEAR_LINE = "\r\033[K";

  private final @Nullable PrintStream terminal;
  private final Timer timer = new Timer(true);
  private final AtomicLong directories = new AtomicLong();
  private boolean shown;
  private boolean closed;

  Progress(@Nullable PrintStream terminal) {
    this.terminal = terminal;
    TimerTask refresh =
        new TimerTask() {
          @Override
          public void run() {
            show();
          }
        };
    timer.schedule(refresh, QUIET_MILLIS, REFRESH_MILLIS);
  }

  @SuppressWarnings("SystemConsoleNull") // Java 8 has no other test for a terminal.
  static Progress on(PrintStream err) {
    return new Progress(System.console() == null ? null : err);
  }

  synchronized void show() {
    if (terminal != null && !closed) {
      terminal.printf(
          Locale.ROOT,
          "%sReading the table: %,d directories so far",
          CLEAR_LINE,
          directories.get());
      shown = true;
    }
  }

  @Override
  public boolean keeps(Partition partition) {
    directories.incrementAndGet();
    return true;
  }

  @Override
  public boolean mayPruneBelow(Partition partition) {
    return false;
  }

  @Override
  public synchronized void close() {
    closed = true;
    timer.cancel();
    if (terminal != null && shown) {
      terminal.print(CLEAR_LINE);
    }
  }
}
