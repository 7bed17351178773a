package dev.inlay.internal.hive.analyze;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.RowArguments;
import dev.inlay.internal.compute.function.HiveExpressions;
import dev.inlay.internal.compute.row.RowExpressions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.jspecify.annotations.Nullable;

/** The output of one of Hive's operators: its columns in order, each as an expression of ours. */
final class Row implements HiveExpressions.Row {
  final List<String> names = new ArrayList<>();
  final List<Expr> values = new ArrayList<>();

  private final Map<String, Expr> byName = new HashMap<>();
  private final Map<String, ExprNodeDesc> constants = new HashMap<>();
  private final HiveExpressions expressions = new HiveExpressions(this);

  /** Of two columns with one name, Hive finds the first. */
  void add(String name, Expr value, @Nullable ExprNodeDesc constant) {
    String key = name.toLowerCase(Locale.ROOT);
    names.add(key);
    values.add(value);
    if (byName.putIfAbsent(key, value) == null && constant != null) {
      constants.put(key, constant);
    }
  }

  /** Adds a column of another row, under another name. */
  void add(String name, Row other, int column) {
    String own = other.names.get(column);
    add(
        name,
        other.values.get(column),
        other.names.indexOf(own) == column ? other.constant(own) : null);
  }

  /** The columns that some expressions name. */
  Row usedBy(List<ExprNodeDesc> nodes) {
    Set<String> used = new HashSet<>();
    for (ExprNodeDesc node : nodes) {
      Optional.ofNullable(node.getCols())
          .ifPresent(found -> found.forEach(name -> used.add(name.toLowerCase(Locale.ROOT))));
    }
    Row row = new Row();
    for (int i = 0; i < names.size(); i++) {
      if (used.remove(names.get(i))) {
        row.add(names.get(i), this, i);
      }
    }
    return row;
  }

  /** The values, in order, for one of Hive's operators. */
  RowArguments forHive() {
    List<ExprNodeDesc> nodes = new ArrayList<>();
    List<Expr> inputs = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (int i = 0; i < names.size(); i++) {
      ExprNodeDesc constant = seen.add(names.get(i)) ? constants.get(names.get(i)) : null;
      nodes.add(constant != null ? constant : RowExpressions.input(i, values.get(i).type));
      inputs.add(values.get(i));
    }
    return new RowArguments(new RowExpressions(nodes), inputs);
  }

  HiveExpressions expressions() {
    return expressions;
  }

  @Override
  public @Nullable Expr column(String name) {
    return byName.get(name);
  }

  @Override
  public @Nullable ExprNodeDesc constant(String name) {
    return constants.get(name);
  }
}
