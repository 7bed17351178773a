package dev.inlay.harness.queries;

import java.util.regex.Pattern;

/** What the pipeline can do with a query, and how EXPLAIN shows that it did. */
enum Rule {
  FILTER("\\d filter "),
  EXPLODE("\\d explode "),
  TABLE_FUNCTION("\\d table function "),
  GROUP_BY("\\d group by "),
  GROUPING_SETS("\\d group by \\[.*], \\["),
  TOP_N("\\d top \\d"),
  LAMBDA("array_\\w+\\(.*, x -> "),
  ROW_EVALUATOR("on Hive's row evaluator"),
  JOIN_OF_BATCHES("as batches to Hive's Map Join"),
  JOIN_OF_ROWS("as rows to Hive's Map Join"),
  AGGREGATE_BEFORE_JOIN("\\d group by .*\\n.*to Hive's Map Join");

  @SuppressWarnings("ImmutableEnumChecker") // A pattern never changes.
  private final Pattern inPlan;

  Rule(String inPlan) {
    this.inPlan = Pattern.compile(inPlan);
  }

  boolean showsIn(String plan) {
    // On Tez, the steps are one line of JSON.
    return inPlan.matcher(plan.replaceAll("\"(\\d+)\":\"", "\n$1 ")).find();
  }
}
