package dev.inlay.internal.hive.rewrite;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/**
 * Settings of Hive's that the hook changes while one statement is analysed.
 *
 * <p>Hadoop records who set each value, so a switch that a user or a storage handler has set since
 * is never put back. Hive's command line shares its settings among statements, and skips the end of
 * the hook when analysis fails, so each statement starts with {@link #restore} too.
 */
public final class StatementSettings {
  /** The value that was replaced follows this. */
  private static final String SOURCE = "dev.inlay.hive.InlayHook, in place of ";

  private static final String EXCLUDED_RULES = "hive.cbo.rule.exclusion.regex";

  private StatementSettings() {}

  /** Gives a switch this value until {@link #restore}. Hive must define the switch. */
  public static void override(Configuration statement, String key, boolean value) {
    if (statement.getBoolean(key, value) != value) {
      replace(statement, key, String.valueOf(value));
    }
  }

  /** Keeps a rule of the cost-based optimizer from running, from Hive 4, until {@link #restore}. */
  static void excludeRule(Configuration statement, String rule) {
    String others = statement.get(EXCLUDED_RULES, "");
    replace(statement, EXCLUDED_RULES, others.isEmpty() ? rule : rule + "|" + others);
  }

  /** Multiplies a number, unless an earlier call has moved it further from its own value. */
  static void scale(Configuration statement, String key, double factor) {
    double now = statement.getDouble(key, 0);
    double scaled = original(statement, key).map(Double::parseDouble).orElse(now) * factor;
    if (factor > 1 ? scaled > now : scaled < now) {
      replace(statement, key, factor > 1 ? Double.toString(scaled) : Long.toString((long) scaled));
    }
  }

  private static void replace(Configuration statement, String key, String value) {
    statement.set(key, value, SOURCE + original(statement, key).orElse(statement.get(key, "")));
  }

  private static Optional<String> original(Configuration statement, String key) {
    String[] sources = statement.getPropertySources(key);
    return Arrays.stream(sources == null ? new String[0] : sources)
        .filter(source -> source.startsWith(SOURCE))
        .map(source -> source.substring(SOURCE.length()))
        .findAny();
  }

  public static boolean isOverridden(Configuration statement, String key) {
    return original(statement, key).isPresent();
  }

  public static void restore(Configuration statement) {
    Map<String, String> originals = new HashMap<>();
    for (Map.Entry<String, String> setting : statement) {
      if (setting.getKey().startsWith("hive.")) {
        original(statement, setting.getKey())
            .ifPresent(value -> originals.put(setting.getKey(), value));
      }
    }
    originals.forEach(statement::set);
  }
}
