package dev.inlay.cli;

import dev.inlay.InlayException;
import dev.inlay.internal.type.HiveNames;
import dev.inlay.type.DataType;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;

/**
 * Writes a CREATE EXTERNAL TABLE in which every name and path stays text, in Beeline and in Hive.
 */
final class CreateTable {
  /**
   * Backquotes protect none of these from Beeline's splitting, Hive's variables or its own lists.
   */
  private static final Pattern UNSAFE_IN_COLUMN =
      Pattern.compile("[.:;,'\"\\\\\\p{Cntrl}]|\\$\\{|--|^$|^\\s|\\s$");

  private CreateTable() {}

  static boolean canName(String column) {
    return !UNSAFE_IN_COLUMN.matcher(column).find();
  }

  /** Takes columns that {@link HiveNames} has passed. */
  static String of(
      String name, Map<String, DataType> columns, Path location, Map<String, String> properties)
      throws InlayException {
    if (!name.matches("\\w+(\\.\\w+)?")) {
      throw new InlayException(
          "'"
              + name
              + "' cannot name a table. Use letters, digits and _, after a database's name and a dot if you like.");
    }
    StringJoiner lines = new StringJoiner(",\n");
    for (Map.Entry<String, DataType> column : columns.entrySet()) {
      lines.add(
          "  "
              + DataType.quote(column.getKey())
              + " "
              + column.getValue().toString(DataType::quote));
    }
    String pairs =
        properties.entrySet().stream()
            .map(each -> literal(each.getKey()) + "=" + literal(each.getValue()))
            .collect(Collectors.joining(", "));
    return "CREATE EXTERNAL TABLE `"
        + name.replace(".", "`.`")
        + "` (\n"
        + lines
        + ")\n"
        + "ROW FORMAT SERDE 'dev.inlay.hive.InlaySerDe'\n"
        + "STORED AS INPUTFORMAT 'dev.inlay.hive.InlayInputFormat'\n"
        + "OUTPUTFORMAT 'dev.inlay.hive.InlayOutputFormat'\n"
        + "LOCATION "
        + literal(location.toString())
        + (pairs.isEmpty() ? "" : "\nTBLPROPERTIES (" + pairs + ")")
        + ";\n";
  }

  /** Only plain characters appear as themselves. */
  private static String literal(String text) {
    StringBuilder quoted = new StringBuilder("'");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean plain =
          c >= ' ' && c <= '~' && "'\"\\;$`".indexOf(c) < 0 && !text.startsWith("--", i);
      quoted.append(plain ? String.valueOf(c) : String.format("\\u%04x", (int) c));
    }
    return quoted.append('\'').toString();
  }
}
