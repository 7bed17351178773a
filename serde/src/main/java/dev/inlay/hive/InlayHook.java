package dev.inlay.hive;

import dev.inlay.InlayException;
import dev.inlay.internal.hive.policy.DefinitionCheck;
import dev.inlay.internal.hive.policy.ScanCheck;
import dev.inlay.internal.hive.policy.WriteGuard;
import dev.inlay.internal.hive.rewrite.OptimizerRepairs;
import dev.inlay.internal.hive.rewrite.PlanRewriter;
import dev.inlay.internal.hive.rewrite.StatementSettings;
import dev.inlay.internal.hive.rewrite.StatementTables;
import dev.inlay.internal.hive.rewrite.TableSizes;
import dev.inlay.internal.hive.table.CurrentStatement;
import dev.inlay.internal.hive.table.PropertyCheck;
import dev.inlay.internal.hive.table.StoredAsInlay;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.AbstractSemanticAnalyzerHook;
import org.apache.hadoop.hive.ql.parse.HiveSemanticAnalyzerHookContext;
import org.apache.hadoop.hive.ql.parse.SemanticException;

/**
 * Runs the map stages that read Inlay tables on batches, sizes them and repairs Hive's optimizer
 * for them, guards and reports a statement's scans, and refuses statements that would change a
 * read-only table's files.
 *
 * <p>Add it to {@code hive.semantic.analyzer.hook}.
 */
public final class InlayHook extends AbstractSemanticAnalyzerHook {
  @Override
  public ASTNode preAnalyze(HiveSemanticAnalyzerHookContext context, ASTNode statement)
      throws SemanticException {
    StatementSettings.restore(context.getConf());
    StoredAsInlay.expand(statement);
    CurrentStatement.set(statement);
    try {
      PropertyCheck.checkWritten(CurrentStatement.get());
    } catch (InlayException e) {
      throw new SemanticException(e.getMessage(), e);
    }
    StatementTables tables = StatementTables.of(context, statement);
    TableSizes.beforeAnalysis(tables, context);
    OptimizerRepairs.apply(tables, context.getConf());
    PlanRewriter.beforeAnalysis(tables, context.getConf());
    ScanCheck.beforeAnalysis(context.getConf());
    return statement;
  }

  @Override
  public void postAnalyze(HiveSemanticAnalyzerHookContext context, List<Task<?>> rootTasks)
      throws SemanticException {
    TableSizes.afterAnalysis(context);
    WriteGuard.check(context);
    DefinitionCheck.afterAnalysis(rootTasks);
    PlanRewriter.afterAnalysis(context, rootTasks, ScanCheck.afterAnalysis(context, rootTasks));
  }
}
