package dev.inlay.internal.hive.compat;

import java.lang.reflect.Field;
import java.util.Map;
import org.apache.hadoop.hive.ql.io.HiveInputFormat;

/**
 * HiveInputFormat keeps every input format's class for good. Each connection's ADD JAR has a class
 * of its own, so the server would keep one copy of the jar's classes for each.
 */
public final class FormatCache {
  private FormatCache() {}

  /** Drops the classes of this name. Hive makes a new instance for a connection that needs one. */
  public static void forget(String className) {
    try {
      Field cache = HiveInputFormat.class.getDeclaredField("inputFormats");
      cache.setAccessible(true);
      ((Map<?, ?>) cache.get(null))
          .keySet()
          .removeIf(format -> ((Class<?>) format).getName().equals(className));
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      // A Hive that keeps its formats elsewhere only holds on to more memory.
    }
  }
}
