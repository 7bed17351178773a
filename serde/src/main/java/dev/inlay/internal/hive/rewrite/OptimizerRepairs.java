package dev.inlay.internal.hive.rewrite;

import dev.inlay.internal.hive.analyze.Plan;
import dev.inlay.internal.hive.compat.OptimizerFaults;
import dev.inlay.internal.hive.compat.TopNKey;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;

/** Steers a statement on Inlay tables around the wrong answers of Hive's optimizer. */
public final class OptimizerRepairs {
  private OptimizerRepairs() {}

  /** May flip switches for the statement, and edit its parse tree. */
  public static void apply(StatementTables tables, Configuration statement)
      throws SemanticException {
    if (!tables.readsInlay()) {
      return;
    }
    if (!tables.findAll("TOK_LEFTOUTERJOIN", "TOK_RIGHTOUTERJOIN", "TOK_FULLOUTERJOIN").isEmpty()) {
      // Hive 4 takes IS NULL after an outer join to mean "no match", though a match can hold NULL.
      StatementSettings.override(statement, "hive.auto.convert.anti.join", false);
    }
    if (!tables.findAll("TOK_FUNCTIONDI").isEmpty()
        && tables.findAll("TOK_FUNCTION").stream()
            .anyMatch(call -> call.getChild(0).getText().matches("(?i)collect_(set|list)"))) {
      // The stage that this adds for count(DISTINCT) cannot merge lists.
      StatementSettings.override(statement, "hive.optimize.countdistinct", false);
    }
    if (!tables.findAll("TOK_ROLLUP_GROUPBY", "TOK_CUBE_GROUPBY", "TOK_GROUPING_SETS").isEmpty()) {
      // Hive 4 drops a GROUP BY of what it knows to be no rows, and the grand total with it.
      StatementSettings.excludeRule(statement, "HivePruneEmptyAggregate");
    }
    ColumnNames names = new ColumnNames(tables);
    if (OptimizerFaults.misnamesLateralViews()) {
      LateralViewFilters.repair(tables, names, statement);
    }
    if (OptimizerFaults.takesNestedAsNotNull()) {
      new NestedNullTests(tables, names).repair(statement);
    }
    new CharFields(tables, names).apply(statement);
    if (OptimizerFaults.takesQuotientsAsNotNull()) {
      new DivisionByZero(tables, names).apply(statement);
    }
  }

  /** Hive 4's Top N Key loses rows whose keys are nested. It only saves work, so it can go. */
  static void dropNestedTopKeys(Plan plan) throws SemanticException {
    for (Plan.Job job : plan.jobs()) {
      for (BaseWork stage : job.stages) {
        for (Operator<?> operator : Plan.operatorsOf(stage)) {
          TopNKey top = TopNKey.of(operator.getConf());
          if (top != null
              && operator.getNumParent() == 1
              && !top.keys.stream()
                  .allMatch(key -> key.getTypeInfo() instanceof PrimitiveTypeInfo)) {
            operator.getParentOperators().get(0).removeChildAndAdoptItsChildren(operator);
          }
        }
      }
    }
  }
}
