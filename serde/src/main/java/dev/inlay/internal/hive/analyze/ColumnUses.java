package dev.inlay.internal.hive.analyze;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.hive.compat.HiveVersions;
import dev.inlay.internal.hive.exec.ExplodeDesc;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import dev.inlay.type.Use;
import dev.inlay.type.Use.Mark;
import dev.inlay.type.Use.Subscript;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.hive.ql.exec.LateralViewForwardOperator;
import org.apache.hadoop.hive.ql.exec.LateralViewJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeFieldDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.LimitDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.UDTFDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTFExplode;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTFPosExplode;
import org.jspecify.annotations.Nullable;

/**
 * Follows a scan's columns through the operators below it, to find which of their parts are used.
 *
 * <p>Hive's own nested paths stop at a list or a map, and cover only one of two merged scans.
 * Whatever reaches an operator or a function that this does not know is used whole.
 */
public final class ColumnUses {
  /** A part of a table's column that an operator's column stands for. */
  private static final class Part {
    final Use use;
    final DataType type;

    Part(Use use, DataType type) {
      this.use = use;
      this.type = type;
    }

    Part entry(Object step) {
      return new Part(use.then(step), type.child(type.children().size() - 1));
    }
  }

  private final List<Use> uses = new ArrayList<>();

  /** The columns of each lateral view's two branches, as far as they have arrived. */
  private final Map<Operator<?>, Map<Operator<?>, Collection<@Nullable Part>>> branches =
      new HashMap<>();

  private ColumnUses() {}

  public static List<Use> of(TableScanOperator scan, DataType table) {
    Map<String, @Nullable Part> row = new LinkedHashMap<>();
    List<Integer> needed = scan.getNeededColumnIDs();
    for (int column = 0; column < table.names().size(); column++) {
      if (needed == null || needed.contains(column)) {
        row.put(
            table.names().get(column),
            new Part(Use.of(table.names().get(column)), table.child(column)));
      }
    }
    ColumnUses analysis = new ColumnUses();
    row.values().forEach(part -> analysis.use(part, Mark.PRESENCE));
    analysis.passOn(scan, row);
    analysis
        .branches
        .values()
        .forEach(incomplete -> incomplete.values().forEach(analysis::useWhole));
    return analysis.uses;
  }

  /** Takes an operator's output columns, in order. One that is no part of the table is null. */
  private void passOn(Operator<?> parent, Map<String, @Nullable Part> row) {
    List<? extends Operator<?>> children = parent.getChildOperators();
    if (children == null || children.isEmpty()) {
      useWhole(row.values());
      return;
    }
    for (Operator<?> child : children) {
      Object conf = child.getConf();
      if (conf instanceof FilterDesc) {
        visit(((FilterDesc) conf).getPredicate(), row);
        passOn(child, row);
      } else if (conf instanceof LimitDesc
          || child instanceof LateralViewForwardOperator
          || (conf instanceof SelectDesc
              && ((SelectDesc) conf).isSelStarNoCompute()
              && !isPositional(child))) {
        passOn(child, row);
      } else if (conf instanceof SelectDesc && !((SelectDesc) conf).isSelStarNoCompute()) {
        List<@Nullable Part> parts = new ArrayList<>();
        ((SelectDesc) conf).getColList().forEach(expression -> parts.add(resolve(expression, row)));
        passOn(child, ((SelectDesc) conf).getOutputColumnNames(), parts);
      } else if (conf instanceof GroupByDesc) {
        HiveVersions.keys((GroupByDesc) conf).forEach(key -> visit(key, row));
        HiveVersions.aggregates((GroupByDesc) conf)
            .forEach(
                aggregate ->
                    HiveVersions.parameters(aggregate).forEach(parameter -> visit(parameter, row)));
      } else if (conf instanceof UDTFDesc && parent.getConf() instanceof SelectDesc) {
        explode(
            child, ((UDTFDesc) conf).getGenericUDTF().getClass(), new ArrayList<>(row.values()));
      } else if (child.getName().equals(ExplodeDesc.OPERATOR)) {
        Map<String, @Nullable Part> wider = new LinkedHashMap<>(row);
        child
            .getColumnExprMap()
            .forEach((name, source) -> wider.put(name, entries(resolve(source, row))));
        passOn(child, wider);
      } else if (child instanceof LateralViewJoinOperator) {
        join((LateralViewJoinOperator) child, parent, row.values());
      } else {
        useWhole(row.values());
      }
    }
  }

  /**
   * These take their parent's columns by position, and a scan's row has more than the needed ones.
   */
  private static boolean isPositional(Operator<?> parent) {
    return parent.getChildOperators().stream()
        .anyMatch(
            child ->
                child instanceof LateralViewJoinOperator || child.getConf() instanceof UDTFDesc);
  }

  private void passOn(Operator<?> operator, List<String> names, List<@Nullable Part> parts) {
    Map<String, @Nullable Part> row = new LinkedHashMap<>();
    for (int i = 0; i < names.size() && names.size() == parts.size(); i++) {
      row.put(names.get(i).toLowerCase(Locale.ROOT), parts.get(i));
    }
    if (row.size() == parts.size() && names.size() == parts.size()) {
      passOn(operator, row);
    } else {
      useWhole(parts);
    }
  }

  private void explode(Operator<?> operator, Class<?> function, List<@Nullable Part> arguments) {
    Part source = arguments.size() == 1 ? arguments.get(0) : null;
    List<String> names = operator.getSchema().getColumnNames();
    List<@Nullable Part> parts = new ArrayList<>(Collections.nCopies(names.size(), null));
    if (source != null
        && !names.isEmpty()
        && (function == GenericUDTFExplode.class || function == GenericUDTFPosExplode.class)) {
      // The element, or the map's value, is the last output. Before it come a position or a key.
      parts.set(names.size() - 1, entries(source));
    } else {
      useWhole(arguments);
    }
    passOn(operator, names, parts);
  }

  /** The part that stands for each element of an exploded list, or each value of a map. */
  private @Nullable Part entries(@Nullable Part source) {
    Part entry = source == null ? null : source.entry(Mark.EACH);
    use(source, Mark.SIZE);
    use(entry, Mark.PRESENCE);
    return entry;
  }

  private void join(
      LateralViewJoinOperator join, Operator<?> parent, Collection<@Nullable Part> columns) {
    Map<Operator<?>, Collection<@Nullable Part>> arrived =
        branches.computeIfAbsent(join, key -> new HashMap<>());
    arrived.put(parent, columns);
    if (arrived.size() == join.getParentOperators().size()) {
      branches.remove(join);
      List<@Nullable Part> parts = new ArrayList<>();
      join.getParentOperators()
          .forEach(branch -> parts.addAll(requireNonNull(arrived.get(branch))));
      passOn(join, HiveVersions.outputNames(join.getConf()), parts);
    }
  }

  /** Notes the uses of an expression whose whole value is needed. */
  private void visit(ExprNodeDesc node, Map<String, @Nullable Part> row) {
    useWhole(Collections.singletonList(resolve(node, row)));
  }

  /** Returns the part that an expression merely picks out. Of any other, it notes the uses. */
  private @Nullable Part resolve(ExprNodeDesc node, Map<String, @Nullable Part> row) {
    if (node instanceof ExprNodeColumnDesc) {
      return row.get(((ExprNodeColumnDesc) node).getColumn().toLowerCase(Locale.ROOT));
    }
    List<ExprNodeDesc> arguments =
        node.getChildren() == null ? Collections.emptyList() : node.getChildren();
    String function = Expressions.functionOf(node);
    Part part = null;
    if (node instanceof ExprNodeFieldDesc) {
      part =
          field(
              resolve(((ExprNodeFieldDesc) node).getDesc(), row),
              ((ExprNodeFieldDesc) node).getFieldName());
    } else if (function.equals("GenericUDFIndex")) {
      Part outer = resolve(arguments.get(0), row);
      visit(arguments.get(1), row);
      part =
          outer == null
              ? null
              : outer.entry(subscript(outer.type, Expressions.literalOf(arguments.get(1))));
    } else if (function.equals("GenericUDFSize") || function.equals("GenericUDFMapKeys")) {
      use(resolve(arguments.get(0), row), Mark.SIZE);
    } else if (function.equals("GenericUDFOPNull") || function.equals("GenericUDFOPNotNull")) {
      use(resolve(arguments.get(0), row), Mark.PRESENCE);
    } else {
      arguments.forEach(argument -> visit(argument, row));
    }
    // Hive computes it even if nothing goes on to use it.
    use(part, Mark.PRESENCE);
    return part;
  }

  /** A field of a list of structs makes a new list, which is no part of the table. */
  private @Nullable Part field(@Nullable Part outer, String name) {
    if (outer == null) {
      return null;
    }
    Part struct = outer.type.kind() == Kind.ARRAY ? outer.entry(Mark.EACH) : outer;
    int index = struct.type.indexOf(name);
    Part field =
        index < 0
            ? outer
            : new Part(struct.use.then(struct.type.names().get(index)), struct.type.child(index));
    if (index >= 0 && outer.type.kind() == Kind.STRUCT) {
      return field;
    }
    uses.add(field.use);
    return null;
  }

  private static Object subscript(DataType type, @Nullable Object key) {
    boolean constant =
        key != null
            && (type.kind() == Kind.MAP
                ? Expressions.isExactKey(type.child(0), key)
                : key instanceof Long && (Long) key >= 0 && (Long) key < Integer.MAX_VALUE - 1);
    return constant ? new Subscript(requireNonNull(key)) : Mark.EACH;
  }

  private void use(@Nullable Part part, Mark howMuch) {
    if (part != null) {
      uses.add(part.use.then(howMuch));
    }
  }

  private void useWhole(Collection<@Nullable Part> parts) {
    parts.stream().filter(Objects::nonNull).forEach(part -> uses.add(part.use));
  }
}
