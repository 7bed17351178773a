package dev.inlay.harness;

import dev.inlay.sandbox.server.RecordCounters;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;

/** Inlay's counters, on either engine, for the last query that succeeded after {@link #start}. */
public final class CounterFile {
  private final Path file;

  CounterFile(Path file) {
    this.file = file;
  }

  /** The statement that makes the server write here. */
  public String start() {
    return "SET " + RecordCounters.FILE + "=" + file;
  }

  /** Whether no task ran Inlay's reader. */
  public boolean isEmpty() {
    return read().isEmpty();
  }

  /** One of {@code ScanCounter}'s values. It is an error if no task ran Inlay's reader. */
  public long get(Enum<?> counter) {
    Properties counters = read();
    if (counters.isEmpty()) {
      throw new IllegalStateException("No task of the last query ran Inlay's reader.");
    }
    return Long.parseLong(counters.getProperty(counter.name(), "0"));
  }

  private Properties read() {
    Properties counters = new Properties();
    try (InputStream in = Files.newInputStream(file)) {
      counters.load(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return counters;
  }
}
