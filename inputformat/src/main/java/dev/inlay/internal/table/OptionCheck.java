package dev.inlay.internal.table;

import dev.inlay.InlayException;
import dev.inlay.InlayOption;
import dev.inlay.InlayOption.Place;
import dev.inlay.internal.ColonPaths;
import dev.inlay.internal.Excerpt;
import dev.inlay.internal.Options;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;

/** Refuses settings that would otherwise be ignored in silence, such as a misspelt guard. */
public final class OptionCheck {
  private static final String PREFIX = "inlay.";

  /** Every real key, with what to do instead where it is misplaced. */
  private static final Map<String, String> REMEDIES = new LinkedHashMap<>();

  private static final String USE_SET = "It belongs to a Hive connection. Use SET.";

  static {
    for (InlayOption option : InlayOption.values()) {
      REMEDIES.put(option.key(), remedyFor(option));
    }
    REMEDIES.put("inlay.report.scans", USE_SET);
    REMEDIES.put("inlay.last.scans", USE_SET);
    REMEDIES.put("inlay.pipeline", USE_SET);
  }

  private OptionCheck() {}

  /**
   * Refuses an unknown {@code inlay.} key, an option that has no effect in this place, and a value
   * that no table could accept. It opens no file, and leaves other keys alone.
   *
   * @param settings a {@code Configuration}, or the entries of a table's properties
   */
  public static void check(Iterable<Map.Entry<String, String>> settings, Place place)
      throws InlayException {
    Map<String, String> sorted = new TreeMap<>();
    settings.forEach(setting -> sorted.put(setting.getKey(), setting.getValue()));
    for (String key : sorted.keySet()) {
      if (isInlays(key) && !REMEDIES.containsKey(key)) {
        throw unknown(key, place);
      }
    }
    for (Map.Entry<String, String> real : REMEDIES.entrySet()) {
      String value = sorted.get(real.getKey());
      // A job may inherit a connection's settings from hive-site.xml, as Spark's jobs do.
      boolean inherited = place == Place.JOB && real.getValue().equals(USE_SET);
      if (value != null
          && !value.trim().isEmpty()
          && !inherited
          && !applies(real.getKey(), place)) {
        throw new InlayException(
            real.getKey() + " has no effect " + where(place) + ". " + real.getValue());
      }
    }
    checkValues(Options.from(sorted::get));
  }

  /** Whether a key is meant for Inlay, however it is spelt. */
  public static boolean isInlays(String key) {
    return key.trim().toLowerCase(Locale.ROOT).startsWith(PREFIX);
  }

  /** A job's columns and filter are checked against its table, when it makes its splits. */
  private static void checkValues(Options options) throws InlayException {
    for (InlayOption option : InlayOption.values()) {
      if (option.isSwitch()) {
        options.isOn(option);
      }
    }
    PathRules.parseLayout(options.get(InlayOption.LAYOUT));
    TableInput.ofLocation(new Path("LOCATION"), options.get(InlayOption.GLOB));
    String root = options.get(InlayOption.ROOT);
    try {
      ColonPaths.parse(root == null ? "/" : root);
    } catch (IllegalArgumentException e) {
      throw new InlayException(
          InlayOption.ROOT.key() + " is '" + root + "', which is not a path. Correct it.", e);
    }
  }

  private static String remedyFor(InlayOption option) {
    if (option == InlayOption.GLOB) {
      return "It is a property of a Hive table. Put the glob in the input path.";
    }
    return option.appliesTo(Place.TABLE)
        ? "It is a property of a Hive table. Remove it."
        : "It is a setting of a MapReduce job. Remove it, and say the same in SQL.";
  }

  private static boolean applies(String key, Place place) {
    return Arrays.stream(InlayOption.values())
        .anyMatch(option -> option.key().equals(key) && option.appliesTo(place));
  }

  private static String where(Place place) {
    return place == Place.JOB ? "in a job or on the command line" : "on a table";
  }

  private static InlayException unknown(String key, Place place) {
    String shown = Excerpt.of(key);
    String name = nameOf(shown.trim().toLowerCase(Locale.ROOT));
    String nearest =
        Collections.max(
            REMEDIES.keySet(), Comparator.comparingDouble(real -> likeness(name, nameOf(real))));
    return new InlayException(
        "'"
            + shown
            + "' is not an option of Inlay. The nearest is "
            + nearest
            + (applies(nearest, place) ? "" : ", which has no effect " + where(place))
            + ". Remove it, or choose from "
            + REMEDIES.keySet().stream()
                .filter(real -> applies(real, place))
                .collect(Collectors.joining(", "))
            + ".");
  }

  private static String nameOf(String key) {
    return key.substring(key.indexOf('.') + 1);
  }

  /**
   * The length of the longest common subsequence, as a share of both lengths. Unlike an edit
   * distance, it finds a long name from which a word is missing.
   */
  private static double likeness(String one, String other) {
    int[][] common = new int[one.length() + 1][other.length() + 1];
    for (int i = 0; i < one.length(); i++) {
      for (int j = 0; j < other.length(); j++) {
        common[i + 1][j + 1] =
            one.charAt(i) == other.charAt(j)
                ? common[i][j] + 1
                : Math.max(common[i][j + 1], common[i + 1][j]);
      }
    }
    return (double) common[one.length()][other.length()] / (one.length() + other.length());
  }
}
