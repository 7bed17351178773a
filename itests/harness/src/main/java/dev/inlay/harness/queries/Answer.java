package dev.inlay.harness.queries;

import dev.inlay.harness.queries.Query.Match;
import dev.inlay.harness.queries.Query.Output;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The rows of a query, in a form in which two right answers agree. */
final class Answer {
  private static final int ROWS_SHOWN = 3;
  private static final double TOLERANCE = 1e-9;

  /** Hive pads a decimal to its type's scale, and its optimizer may choose another type. */
  private static final Pattern PADDED = Pattern.compile("-?\\d+\\.\\d*0");

  /** An element of a printed list. No sample value holds a quote. */
  private static final Pattern ELEMENT = Pattern.compile("\"[^\"]*\"|[^,\\[\\]]+");

  private final List<Output> outputs;
  private final List<List<String>> rows = new ArrayList<>();

  Answer(Query query, List<String> lines) {
    outputs = query.outputs();
    for (String line : lines) {
      String[] cells = line.split("\t", -1);
      Arrays.setAll(cells, column -> canonical(cells[column], outputs.get(column).match()));
      rows.add(List.of(cells));
    }
    if (!query.ordered()) {
      // Only aggregates are inexact, and their rows differ in the keys, which come first.
      rows.sort(Comparator.comparing(row -> String.join("\t", row)));
    }
  }

  private static String canonical(String cell, Match match) {
    if (match == Match.ANY_ORDER) {
      return ELEMENT.matcher(cell).results().map(e -> e.group()).sorted().toList().toString();
    }
    if (match == Match.ANY_ZERO && cell.equals("-0.0")) {
      return "0";
    }
    return cell.endsWith("0") && PADDED.matcher(cell).matches()
        ? cell.replaceAll("\\.?0+$", "")
        : cell;
  }

  boolean isEmpty() {
    return rows.isEmpty();
  }

  /** Describes the first rows in which this answer is not the expected one. */
  Optional<String> differenceFrom(Answer expected) {
    List<String> lines = new ArrayList<>();
    int common = Math.min(rows.size(), expected.rows.size());
    for (int row = 0; row < common && lines.size() < ROWS_SHOWN; row++) {
      List<String> wanted = expected.rows.get(row);
      List<String> got = rows.get(row);
      List<String> cells =
          IntStream.range(0, outputs.size())
              .filter(c -> !agree(wanted.get(c), got.get(c), outputs.get(c).match()))
              .mapToObj(
                  c ->
                      "c%d should be <%s>, is <%s>"
                          .formatted(c, brief(wanted.get(c)), brief(got.get(c))))
              .toList();
      if (!cells.isEmpty()) {
        lines.add(
            "row %d, c0 = %s: %s".formatted(row, brief(wanted.get(0)), String.join("; ", cells)));
      }
    }
    if (rows.size() != expected.rows.size()) {
      lines.add(0, "should have %d rows, has %d".formatted(expected.rows.size(), rows.size()));
    }
    return lines.isEmpty() ? Optional.empty() : Optional.of(String.join("\n", lines));
  }

  private static boolean agree(String wanted, String got, Match match) {
    if (wanted.equals(got)) {
      return true;
    }
    if (match != Match.CLOSE || wanted.equals("NULL") || got.equals("NULL")) {
      return false;
    }
    double expected = Double.parseDouble(wanted);
    return Double.isFinite(expected)
        && Math.abs(expected - Double.parseDouble(got))
            <= TOLERANCE * Math.max(1, Math.abs(expected));
  }

  private static String brief(String cell) {
    return cell.length() <= 120 ? cell : cell.substring(0, 120) + "...";
  }
}
