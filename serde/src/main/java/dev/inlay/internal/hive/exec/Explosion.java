package dev.inlay.internal.hive.exec;

import dev.inlay.internal.hive.compat.HiveVersions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.FilterOperator;
import org.apache.hadoop.hive.ql.exec.LateralViewForwardOperator;
import org.apache.hadoop.hive.ql.exec.LateralViewJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.OperatorFactory;
import org.apache.hadoop.hive.ql.exec.SelectOperator;
import org.apache.hadoop.hive.ql.exec.UDTFOperator;
import org.apache.hadoop.hive.ql.exec.vector.VectorSelectOperator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationContext;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeFieldDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.OperatorDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.VectorSelectDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFMap;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTFExplode;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTFPosExplode;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;

/**
 * One {@code explode} or {@code posexplode} in a plan, of a column or of a struct's field.
 *
 * <p>Hive's Vectorizer knows none of its operators. So a select stands in for them, with a
 * placeholder for each output. Once that has been vectorized, an {@link ExplodeOperator} goes
 * before it and fills the columns that the placeholders were given.
 *
 * <pre>
 * forward -+- select ---------+- join    becomes    explode - select
 *          +- select - UDTF --+
 * </pre>
 */
public final class Explosion {
  private final Operator<?> first;
  private final Operator<?> last;
  private final ExprNodeDesc source;
  private final boolean outer;
  private final int repeated;
  private final SelectDesc columns;
  private final Operator<?> standIn;

  /** The select, or the last of the operators that follow it to apply a filter. */
  private final Operator<?> standInEnd;

  private Explosion(
      Operator<?> first,
      UDTFOperator function,
      Operator<?> last,
      List<ExprNodeDesc> others,
      List<String> names,
      @Nullable FilterDesc filter) {
    this.first = first;
    this.last = last;
    source = selected(function.getParentOperators().get(0)).get(0);
    outer = function.getConf().isOuterLV();
    repeated = others.size();
    List<ExprNodeDesc> outputs = new ArrayList<>(others);
    for (ColumnInfo column : HiveVersions.columns(function.getSchema())) {
      outputs.add(placeholder(column.getType()));
    }
    List<String> ownNames = new ArrayList<>(names.subList(0, repeated));
    ownNames.addAll(function.getSchema().getColumnNames());
    columns = new SelectDesc(outputs, filter == null ? new ArrayList<>(names) : ownNames);
    standIn = create(columns);
    standInEnd = filter == null ? standIn : filterAndRename(filter, names);
  }

  /** Hive may have pushed a filter up to the function, where columns have the function's names. */
  private Operator<?> filterAndRename(FilterDesc filter, List<String> names) {
    List<ExprNodeDesc> all = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      all.add(column(i, columns.getOutputColumnNames().get(i)));
    }
    Operator<?> test = create(new FilterDesc(filter.getPredicate(), false));
    Operator<?> rename = create(new SelectDesc(all, new ArrayList<>(names)));
    link(standIn, test);
    link(test, rename);
    return rename;
  }

  private Operator<?> create(OperatorDesc desc) {
    return OperatorFactory.get(first.getCompilationOpContext(), desc, last.getSchema());
  }

  /** A column with the type of one of the select's outputs. */
  private ExprNodeDesc column(int output, String name) {
    return new ExprNodeColumnDesc(columns.getColList().get(output).getTypeInfo(), name, "", false);
  }

  /**
   * Never evaluated. The Vectorizer takes no nested NULL, but gives any call a column of its type.
   */
  private static ExprNodeDesc placeholder(TypeInfo type) {
    return type instanceof PrimitiveTypeInfo
        ? new ExprNodeConstantDesc(type, null)
        : new ExprNodeGenericFuncDesc(type, new GenericUDFMap(), new ArrayList<>());
  }

  /** Those below some operators, which must all be in row mode. */
  public static List<Explosion> allBelow(Collection<Operator<?>> roots) {
    return descendants(roots).stream()
        .filter(UDTFOperator.class::isInstance)
        .map(function -> of((UDTFOperator) function))
        .filter(Objects::nonNull)
        .collect(Collectors.toList());
  }

  private static @Nullable Explosion of(UDTFOperator function) {
    Class<?> kind = function.getConf().getGenericUDTF().getClass();
    Operator<?> argument = function.getParentOperators().get(0);
    if ((kind != GenericUDTFExplode.class && kind != GenericUDTFPosExplode.class)
        || !isLink(argument)
        || !isPlainSelect(argument)
        || selected(argument).size() != 1
        || !(root(selected(argument).get(0)) instanceof ExprNodeColumnDesc)) {
      return null;
    }
    Operator<?> forward = argument.getParentOperators().get(0);
    if (!(forward instanceof LateralViewForwardOperator)) {
      return new Explosion(
          argument,
          function,
          function,
          Collections.emptyList(),
          function.getSchema().getColumnNames(),
          null);
    }
    Operator<?> next = function.getChildOperators().get(0);
    FilterDesc filter =
        next instanceof FilterOperator && isLink(next) ? (FilterDesc) next.getConf() : null;
    Operator<?> join = filter == null ? next : next.getChildOperators().get(0);
    if (!(join instanceof LateralViewJoinOperator) || !isLink(function)) {
      return null;
    }
    Operator<?> others = join.getParentOperators().get(LateralViewJoinOperator.SELECT_TAG);
    List<String> names = HiveVersions.outputNames(((LateralViewJoinOperator) join).getConf());
    boolean plain =
        forward.getNumChild() == 2
            && isLink(others)
            && others.getParentOperators().contains(forward)
            && isPlainSelect(others)
            && selected(others).stream().allMatch(ExprNodeColumnDesc.class::isInstance)
            && names.size()
                == selected(others).size() + function.getSchema().getColumnNames().size();
    return plain ? new Explosion(forward, function, join, selected(others), names, filter) : null;
  }

  private static boolean isLink(Operator<?> operator) {
    return operator.getNumParent() == 1 && operator.getNumChild() == 1;
  }

  private static boolean isPlainSelect(Operator<?> operator) {
    return operator instanceof SelectOperator
        && !((SelectDesc) operator.getConf()).isSelStarNoCompute();
  }

  private static List<ExprNodeDesc> selected(Operator<?> select) {
    return ((SelectDesc) select.getConf()).getColList();
  }

  /** What an expression takes struct fields from. */
  private static ExprNodeDesc root(ExprNodeDesc node) {
    return node instanceof ExprNodeFieldDesc && !((ExprNodeFieldDesc) node).getIsList()
        ? root(((ExprNodeFieldDesc) node).getDesc())
        : node;
  }

  /** Puts the select in the place of Hive's operators. */
  public void replace() {
    splice(first, last, standIn, standInEnd);
  }

  /** Undoes {@link #replace}, in a plan that stays in row mode. */
  public void restore() {
    splice(standIn, standInEnd, first, last);
  }

  /** Adds the operator to the vectorized plan that has these roots. */
  public void complete(Collection<Operator<?>> roots) throws HiveException {
    VectorSelectOperator select =
        (VectorSelectOperator)
            descendants(roots).stream()
                .filter(each -> each.getConf() == columns)
                .findAny()
                .orElseThrow(IllegalStateException::new);
    VectorSelectDesc vectors = (VectorSelectDesc) select.getVectorDesc();
    int[] numbers = vectors.getProjectedOutputColumns();
    ExplodeDesc desc =
        new ExplodeDesc(
            source,
            outer,
            path(source, select.getInputVectorizationContext()),
            Arrays.copyOf(numbers, repeated),
            Arrays.copyOfRange(numbers, repeated, numbers.length));
    vectors.setSelectExpressions(new VectorExpression[0]);
    select.setVExpressions(vectors.getSelectExpressions());
    List<ExprNodeDesc> outputs = columns.getColList();
    for (int i = repeated; i < outputs.size(); i++) {
      outputs.set(i, column(i, desc.outputNames().get(i - repeated)));
    }
    Operator<?> explode = new ExplodeOperator(first.getCompilationOpContext(), desc);
    splice(select, select, explode, select);
    link(explode, select);
  }

  private static void link(Operator<?> parent, Operator<?> child) {
    parent.setChildOperators(new ArrayList<>(Collections.singletonList(child)));
    child.setParentOperators(new ArrayList<>(Collections.singletonList(parent)));
  }

  private static int[] path(ExprNodeDesc node, VectorizationContext batch) throws HiveException {
    if (node instanceof ExprNodeColumnDesc) {
      return new int[] {batch.getInputColumnIndex(((ExprNodeColumnDesc) node).getColumn())};
    }
    ExprNodeFieldDesc field = (ExprNodeFieldDesc) node;
    int[] outer = path(field.getDesc(), batch);
    int[] path = Arrays.copyOf(outer, outer.length + 1);
    StructField named =
        ((StructObjectInspector) field.getDesc().getWritableObjectInspector())
            .getStructFieldRef(field.getFieldName());
    path[outer.length] = named.getFieldID();
    return path;
  }

  /** Gives one run of operators the parents and the children of another. */
  private static void splice(
      Operator<?> oldFirst, Operator<?> oldLast, Operator<?> newFirst, Operator<?> newLast) {
    newFirst.setParentOperators(new ArrayList<>(oldFirst.getParentOperators()));
    newFirst.getParentOperators().forEach(parent -> parent.replaceChild(oldFirst, newFirst));
    newLast.setChildOperators(new ArrayList<>(oldLast.getChildOperators()));
    newLast.getChildOperators().forEach(child -> child.replaceParent(oldLast, newLast));
  }

  private static Set<Operator<?>> descendants(Collection<Operator<?>> roots) {
    Set<Operator<?>> found = new LinkedHashSet<>();
    Deque<Operator<?>> pending = new ArrayDeque<>(roots);
    while (!pending.isEmpty()) {
      Operator<?> operator = pending.remove();
      if (found.add(operator) && operator.getNumChild() > 0) {
        pending.addAll(operator.getChildOperators());
      }
    }
    return found;
  }
}
