package dev.inlay.internal.hive.exec;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.plan.AbstractOperatorDesc;
import org.apache.hadoop.hive.ql.plan.Explain;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;

/** What an {@link ExplodeOperator} reads and fills. Columns are numbered as in the batch. */
@Explain(
    displayName = "Inlay Explode Operator",
    explainLevels = {Explain.Level.USER, Explain.Level.DEFAULT, Explain.Level.EXTENDED})
public final class ExplodeDesc extends AbstractOperatorDesc {
  private static final long serialVersionUID = 1L;

  /**
   * The operator's name. Its column map leads from the element or value to the list or map. Others
   * must go by these two, since Hive's pooled Kryo can give a plan an earlier connection's class.
   */
  public static final String OPERATOR = "INLAY_EXPLODE";

  private final ExprNodeDesc source;
  private final boolean outer;

  /** The source's column, then the field of each struct on the way to the list or map. */
  final int[] path;

  /** The columns whose values are repeated for each entry. */
  final int[] repeated;

  /** The columns to fill: perhaps the position, then the element, or the key and the value. */
  final int[] filled;

  ExplodeDesc(ExprNodeDesc source, boolean outer, int[] path, int[] repeated, int[] filled) {
    this.source = source;
    this.outer = outer;
    this.path = path;
    this.repeated = repeated;
    this.filled = filled;
    setColumnExprMap(
        new HashMap<>(Collections.singletonMap(outputNames().get(filled.length - 1), source)));
  }

  /** What the next operator calls the filled columns. No column of a table can have such a name. */
  List<String> outputNames() {
    return IntStream.range(0, filled.length)
        .mapToObj(i -> "exploded:" + i)
        .collect(Collectors.toList());
  }

  @Explain(
      displayName = "source",
      explainLevels = {Explain.Level.USER, Explain.Level.DEFAULT, Explain.Level.EXTENDED})
  public String getSourceText() {
    return source.getExprString();
  }

  /** Whether a NULL or empty source gives a row of NULLs. */
  @Explain(displayName = "outer", displayOnlyOnTrue = true)
  public boolean isOuter() {
    return outer;
  }
}
