package dev.inlay.internal.compute.function;

import dev.inlay.internal.compute.expr.Column;
import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Kernel;
import dev.inlay.internal.compute.expr.Literal;
import dev.inlay.internal.compute.expr.RowCall;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.filter.Comparison;
import dev.inlay.internal.filter.Computed;
import dev.inlay.internal.filter.Condition;
import dev.inlay.internal.filter.FieldPath;
import dev.inlay.internal.vector.View;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/**
 * Turns a test into a {@link Condition} that never drops a row which Hive would keep. Each function
 * gives its own form where it has one. Where path fields decide another, it is evaluated for them.
 */
public final class ScanConditions {
  private final @Nullable JobConf taskSettings;

  /**
   * Prepares to convert.
   *
   * @param taskSettings the settings with which tasks will run the test, or null if this thread's
   *     connection will
   */
  public ScanConditions(@Nullable JobConf taskSettings) {
    this.taskSettings = taskSettings;
  }

  public Condition of(Expr test) {
    Condition own = test.asCondition(this::of);
    if (!own.isOpen() || test instanceof Junction || test instanceof Not) {
      return own;
    }
    List<Column> columns = new ArrayList<>(test.columns());
    if (columns.isEmpty()
        || columns.stream()
            .anyMatch(each -> each.asPath() == null || each.type.kind().isNested())) {
      return own;
    }
    List<FieldPath> fields = columns.stream().map(Column::asPath).collect(Collectors.toList());
    if (!test.isDeterministic()
        || test.nodes()
            .anyMatch(node -> node instanceof RowCall && ((RowCall) node).needsQueryState())) {
      return Condition.undecidable(fields);
    }
    Comparison comparison = test instanceof Compare ? ((Compare) test).comparison() : null;
    return new Computed(
        fields,
        new Formula(test, columns),
        comparison != Comparison.NOT_EQUAL,
        comparison != null && comparison != Comparison.EQUAL,
        own);
  }

  /** Evaluates the test for one partition's values. */
  private final class Formula implements Computed.Formula {
    private final Expr test;

    private final Scope scope = Scope.root(taskSettings);
    private List<@Nullable Object> values = Collections.emptyList();
    private @Nullable Kernel kernel;

    Formula(Expr test, List<Column> columns) {
      this.test = test;

      for (Column column : columns) {
        View view = new View();
        scope.define(
            column,
            () ->
                view.of(
                    new Literal(column.type, values.get(columns.indexOf(column))).toVector(), 1));
      }
    }

    @Override
    public Condition apply(List<@Nullable Object> partition) {
      values = partition;
      scope.start(1);
      try {
        View result = kernel().evaluate();
        return result.isNull[0]
            ? Condition.NULL
            : result.longs()[0] == 0 ? Condition.FALSE : Condition.TRUE;
      } catch (HiveException | RuntimeException e) {
        // The partition is read, and Hive reports the failure if a row really reaches it.
        return Condition.UNKNOWN;
      }
    }

    private Kernel kernel() throws HiveException {
      if (kernel == null) {
        // Functions take settings such as the time zone from this context, as they will in a task.
        boolean ownContext = taskSettings != null && MapredContext.get() == null;
        try {
          if (ownContext) {
            MapredContext.init(true, taskSettings);
          }
          kernel = scope.kernel(test);
        } finally {
          if (ownContext) {
            MapredContext.close();
          }
        }
      }
      return kernel;
    }
  }
}
