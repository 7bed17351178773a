package dev.inlay.internal.hive.exec;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.RowCall;
import dev.inlay.internal.compute.step.Step;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** What EXPLAIN says of a pipeline. */
final class PipelineText {
  /** Each step by its number. Hive sorts them as text, so they have a fixed width. */
  final Map<String, String> lines = new LinkedHashMap<>();

  /** The expressions that have no kernel. */
  final Set<String> onRows = new LinkedHashSet<>();

  private final String format;

  PipelineText(List<Step> steps) {
    format = "%0" + Long.toString(steps.stream().flatMap(Step::steps).count()).length() + "d";
    add(steps, "the input");
  }

  private void add(List<Step> steps, String source) {
    for (Step step : steps) {
      String number = String.format(Locale.ROOT, format, lines.size() + 1);
      lines.put(number, (steps.size() > 1 ? "from " + source + ", " : "") + step);
      onRows.addAll(step.rowWork());
      step.expressions().stream()
          .flatMap(Expr::nodes)
          .filter(RowCall.class::isInstance)
          .forEach(call -> onRows.add(call.toString()));
      add(step.next, number);
    }
  }
}
