package dev.inlay.internal.hive.rewrite;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.hive.ql.exec.Operator;

/** Changes to Hive's plan that can all be taken back. */
final class Transaction {
  private final Deque<Runnable> undo = new ArrayDeque<>();

  /** Sets a property that has the given value now. */
  <T> void set(Consumer<T> property, T now, T value) {
    undo.push(() -> property.accept(now));
    property.accept(value);
  }

  /** Runs an action if the changes are taken back. */
  void onRollBack(Runnable action) {
    undo.push(action);
  }

  void setChildren(Operator<?> parent, List<Operator<?>> children) {
    set(parent::setChildOperators, parent.getChildOperators(), new ArrayList<>(children));
  }

  void replaceParent(Operator<?> child, Operator<?> old, Operator<?> replacement) {
    set(
        child::setParentOperators,
        child.getParentOperators(),
        replace(child.getParentOperators(), old, replacement));
  }

  void replaceChild(Operator<?> parent, Operator<?> old, Operator<?> replacement) {
    setChildren(parent, replace(parent.getChildOperators(), old, replacement));
  }

  static List<Operator<?>> replace(
      List<Operator<?>> operators, Operator<?> old, Operator<?> replacement) {
    List<Operator<?>> changed = new ArrayList<>(operators);
    changed.set(changed.indexOf(old), replacement);
    return changed;
  }

  void rollBack() {
    while (!undo.isEmpty()) {
      undo.pop().run();
    }
  }
}
