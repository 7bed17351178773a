package dev.inlay.internal.hive.rewrite;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/**
 * Switches of Hive's that the hook flips while one statement is analysed.
 *
 * <p>Hadoop records who set each value, so a switch that a user or a storage handler has set since
 * is never put back. Hive's command line shares its settings among statements, and skips the end of
 * the hook when analysis fails, so each statement starts with {@link #restore} too.
 */
public final class StatementSettings {
  private static final String SOURCE = "dev.inlay.hive.InlayHook";

  private StatementSettings() {}

  /** Gives a switch this value until {@link #restore}. Hive must define the switch. */
  public static void override(Configuration statement, String key, boolean value) {
    if (statement.getBoolean(key, value) != value) {
      statement.set(key, String.valueOf(value), SOURCE);
    }
  }

  public static boolean isOverridden(Configuration statement, String key) {
    String[] sources = statement.getPropertySources(key);
    return sources != null && Arrays.asList(sources).contains(SOURCE);
  }

  public static void restore(Configuration statement) {
    List<String> overridden = new ArrayList<>();
    for (Map.Entry<String, String> setting : statement) {
      if (setting.getKey().startsWith("hive.") && isOverridden(statement, setting.getKey())) {
        overridden.add(setting.getKey());
      }
    }
    overridden.forEach(key -> statement.setBoolean(key, !statement.getBoolean(key, false)));
  }
}
