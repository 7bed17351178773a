package dev.inlay.internal.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** What a file or directory's name means in a table. */
public final class PathNames {
  /** The directory value that stands for NULL, unless Hive is configured with another. */
  public static final String DEFAULT_NULL_MARKER = "__HIVE_DEFAULT_PARTITION__";

  private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})+");

  /**
   * A partition's name with a prefix that hides it from Hive. Trino and Presto move an overwritten
   * partition to _temp_NAME_QUERY, and Hive writes to _tmp.NAME and _task_tmp.NAME.
   */
  private static final Pattern SET_ASIDE =
      Pattern.compile("_temp_.*_\\d{8}_\\d{6}_\\d{5}_\\w{5}|_(task_)?tmp\\..*");

  private PathNames() {}

  /** The directory value that stands for NULL under these settings. */
  public static String nullMarker(Configuration conf) {
    return conf.get("hive.exec.default.partition.name", DEFAULT_NULL_MARKER);
  }

  /** Whether a directory is named {@code key=value}. */
  public static boolean isField(String name) {
    return name.indexOf('=') > 0;
  }

  /** The lower-case key of a {@code key=value} name. */
  public static String key(String name) {
    return unescape(name.substring(0, name.indexOf('='))).toLowerCase(Locale.ROOT);
  }

  /** The value of a {@code key=value} name, or of an unlabelled one; null for the marker. */
  public static @Nullable String value(String name, String nullMarker) {
    String value = unescape(isField(name) ? name.substring(name.indexOf('=') + 1) : name);
    return value.equals(nullMarker) ? null : value;
  }

  /** The directory, or its nearest ancestor, that is not named {@code key=value}. */
  public static Path climb(Path directory) {
    Path root = directory;
    while (isField(root.getName())) {
      root = root.getParent();
    }
    return root;
  }

  /**
   * Why a name is not part of a table's data, or null if it is.
   *
   * @param mayBeField whether it is a directory's, in a table that has path fields
   */
  static @Nullable String reasonToSkip(String name, boolean mayBeField) {
    if (name.startsWith(".") || (name.startsWith("_") && !(mayBeField && isField(name)))) {
      return "hidden";
    }
    if (name.startsWith("_") && SET_ASIDE.matcher(name).matches()) {
      return "left over by a writer";
    }
    if (name.endsWith("._COPYING_")) {
      return "still being copied";
    }
    return name.endsWith("_$folder$") ? "folder marker" : null;
  }

  /**
   * Decodes {@code %XX} once, as UTF-8. Bytes that are not UTF-8 are one character each, as in
   * Hive.
   */
  static String unescape(String text) {
    if (text.indexOf('%') < 0) {
      return text;
    }
    StringBuilder decoded = new StringBuilder();
    Matcher run = ESCAPES.matcher(text);
    int copied = 0;
    while (run.find()) {
      byte[] bytes = new byte[run.group().length() / 3];
      for (int i = 0, at = run.start(); i < bytes.length; i++, at += 3) {
        bytes[i] = (byte) Integer.parseInt(text.substring(at + 1, at + 3), 16);
      }
      String utf8 = new String(bytes, UTF_8);
      boolean valid = Arrays.equals(utf8.getBytes(UTF_8), bytes);
      decoded
          .append(text, copied, run.start())
          .append(valid ? utf8 : new String(bytes, java.nio.charset.StandardCharsets.ISO_8859_1));
      copied = run.end();
    }
    return decoded.append(text, copied, text.length()).toString();
  }
}
