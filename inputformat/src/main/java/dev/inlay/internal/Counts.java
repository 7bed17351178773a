package dev.inlay.internal;

import dev.inlay.ScanCounter;
import java.util.function.ObjLongConsumer;

/** Counter values that have not been reported yet. Not thread-safe. */
public final class Counts {
  private final long[] values = new long[ScanCounter.values().length];

  @SuppressWarnings("EnumOrdinal") // An EnumMap would box a long for every page.
  public void add(ScanCounter counter, long amount) {
    values[counter.ordinal()] += amount;
  }

  /** Hands over each counter's name and value, and starts again from zero. */
  public void drainTo(ObjLongConsumer<String> reporter) {
    ScanCounter[] counters = ScanCounter.values();
    for (int i = 0; i < counters.length; i++) {
      reporter.accept(counters[i].name(), values[i]);
      values[i] = 0;
    }
  }
}
