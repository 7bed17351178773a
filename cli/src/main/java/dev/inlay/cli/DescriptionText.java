package dev.inlay.cli;

import java.util.Collection;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A {@link Description} for people. */
final class DescriptionText {
  private static final int MAX_LISTED = 20;

  private final StringBuilder text = new StringBuilder();

  private DescriptionText() {}

  static String of(Description table, boolean filtered) {
    DescriptionText out = new DescriptionText();
    out.section("Root", table.roots.stream(), "none: there are no data files");
    out.section(
        "Path fields",
        table.fields.entrySet().stream()
            .map(field -> field.getKey() + ": " + range(field.getValue())),
        "none: not partitioned");
    out.section("Kept", Stream.of(amount(table.kept)), "");
    out.section("Pruned", Stream.of(amount(table.pruned)), "");
    out.listing(
        "Skipped", table.skipped.entrySet(), each -> each.getKey() + " (" + each.getValue() + ")");
    out.section("Conflicts", table.conflicts.stream(), "none");
    out.section(
        "Columns",
        table.columns.fields().entrySet().stream()
            .map(column -> column.getKey() + " " + column.getValue()),
        "none");
    if (!table.shredded.isEmpty()) {
      out.section(
          "Shredded",
          table.shredded.entrySet().stream().map(each -> each.getKey() + " " + each.getValue()),
          "");
    }
    if (table.files != null) {
      table.files.write(out, filtered);
    }
    return out.text.toString();
  }

  /** A section with a line for each of the first items. */
  <T> void listing(String title, Collection<T> items, Function<T, String> line) {
    int more = items.size() - MAX_LISTED;
    section(
        title,
        Stream.concat(
            items.stream().limit(MAX_LISTED).map(line),
            more > 0 ? Stream.of("and " + more + " more, which --json lists") : Stream.empty()),
        "none");
  }

  void section(String title, Stream<String> lines, String ifEmpty) {
    // A name from a directory or a footer must not steer the terminal.
    String body =
        lines
            .map(line -> line.replaceAll("\\p{Cntrl}", "?"))
            .collect(Collectors.joining(String.format("%n%13s", "")));
    text.append(String.format("%-13s%s%n", title, body.isEmpty() ? ifEmpty : body));
  }

  private static String range(FieldValues field) {
    String range =
        field.count() == 1
            ? ", " + field.range().get(0)
            : field.count() > 1 ? ", from " + String.join(" to ", field.range()) : "";
    return count(field.count(), "value") + range + (field.hasNull() ? ", and NULL" : "");
  }

  private static String amount(Description.Amount amount) {
    return count(amount.partitions, "partition")
        + ", "
        + count(amount.files, "file")
        + ", "
        + count(amount.bytes, "byte");
  }

  static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }
}
