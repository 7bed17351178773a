package dev.inlay.benchmarks;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The timing loop of every reader's JVM. It uses only what JDK 8 has, so that any class path can
 * run it.
 */
public final class Timing {
  /** Reads a whole file. */
  public interface Reader {
    /** Returns the checksum if asked to verify, and otherwise the number of rows. */
    long read(String file, boolean verify) throws Exception;
  }

  private static final double SAMPLE_MILLIS = 250;
  private static final double SLOW_MILLIS = 1500;

  private Timing() {}

  /**
   * Prints, for each file: its name, the median CPU milliseconds once warm, those of its first
   * scan, the rows and the checksum.
   */
  public static void run(String[] files, Reader reader) {
    for (String file : files) {
      try {
        System.out.println("RESULT " + file + " " + measure(file, reader));
      } catch (Exception | LinkageError e) {
        System.out.println("FAILED " + file + " " + e);
      }
    }
  }

  private static String measure(String file, Reader reader) throws Exception {
    double start = cpuMillis();
    long rows = reader.read(file, false);
    double first = cpuMillis() - start;
    if (Boolean.getBoolean("cold")) {
      return first + " " + first + " " + rows + " unchecked";
    }
    // Warm until the compiler has gone quiet.
    for (double compiling = 1;
        first < 4 * SLOW_MILLIS
            && (cpuMillis() - start < 1000 || (compiling > 0.1 && cpuMillis() - start < 8000)); ) {
      long before = ManagementFactory.getCompilationMXBean().getTotalCompilationTime();
      double millis = Math.max(SAMPLE_MILLIS, sample(file, reader));
      compiling =
          (double) (ManagementFactory.getCompilationMXBean().getTotalCompilationTime() - before)
              / millis;
    }
    List<Double> samples = new ArrayList<>();
    samples.add(sample(file, reader));
    while (samples.size() < (samples.get(0) > SLOW_MILLIS ? 1 : 5)) {
      samples.add(sample(file, reader));
    }
    Collections.sort(samples);
    return samples.get(samples.size() / 2)
        + " "
        + first
        + " "
        + rows
        + " "
        + reader.read(file, true);
  }

  /** The CPU time of one scan, averaged over enough of them for the clock's 10 ms ticks. */
  private static double sample(String file, Reader reader) throws Exception {
    double start = cpuMillis();
    int scans = 0;
    do {
      reader.read(file, false);
      scans++;
    } while (cpuMillis() - start < SAMPLE_MILLIS);
    return (cpuMillis() - start) / scans;
  }

  /** All threads count, with the collector's and the compiler's. */
  private static double cpuMillis() {
    return (double)
            ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean())
                .getProcessCpuTime()
        / 1e6;
  }
}
