package dev.inlay.internal.compute.step;

import dev.inlay.internal.compute.expr.Scope;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** What the steps of a pipeline get from the task that runs it. */
public interface Host {
  /** The stage that hands a scope's rows to whatever follows the pipeline. */
  Stage open(Exit exit, Scope scope) throws HiveException;

  /** The bytes that one GROUP BY may hold. */
  long memoryForGroups();

  /** Whether no more rows are wanted. */
  boolean isDone();
}
