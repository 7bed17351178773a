package dev.inlay.internal.compute.expr;

import dev.inlay.internal.vector.View;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** Computes an expression for every row of its {@link Scope}, of which there is at least one. */
public interface Kernel {
  /** The result is valid until the scope gets other rows. */
  View evaluate() throws HiveException;
}
