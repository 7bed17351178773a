package dev.inlay.internal.hive.rewrite;

import dev.inlay.internal.hive.compat.OptimizerFaults;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.parse.SemanticException;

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
    if (OptimizerFaults.misnamesLateralViews()) {
      LateralViewFilters.repair(tables, statement);
    }
    if (OptimizerFaults.takesNestedAsNotNull()) {
      NestedNullTests.repair(tables, statement);
    }
  }
}
