package dev.inlay.internal.hive.rewrite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.OperatorFactory;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.junit.jupiter.api.Test;

/** A roll-back leaves the plan as Hive made it. */
class TransactionTest {
  private final Transaction changes = new Transaction();
  private final CompilationOpContext context = new CompilationOpContext();

  private Operator<?> operator(Operator<?>... parents) {
    Operator<?> operator = OperatorFactory.get(context, new SelectDesc(true));
    for (Operator<?> parent : parents) {
      parent.getChildOperators().add(operator);
      operator.getParentOperators().add(parent);
    }
    return operator;
  }

  @Test
  void linksAreRestoredInTheirOrder() {
    Operator<?> scan = operator();
    Operator<?> small = operator();
    Operator<?> join = operator(small, scan);
    Operator<?> sink = operator(scan);
    Operator<?> pipeline = operator();
    List<Operator<?>> children = scan.getChildOperators();

    changes.replaceChild(scan, join, pipeline);
    changes.replaceParent(join, scan, pipeline);
    assertThat(scan.getChildOperators()).containsExactly(pipeline, sink);
    assertThat(join.getParentOperators()).containsExactly(small, pipeline);
    changes.setChildren(scan, List.of());
    changes.rollBack();

    assertThat(scan.getChildOperators()).isSameAs(children).containsExactly(join, sink);
    assertThat(join.getParentOperators()).containsExactly(small, scan);
  }

  @Test
  void aChangeThatFailsHalfWayIsTakenBackTooAndOnlyOnce() {
    List<String> history = new ArrayList<>();
    changes.onRollBack(() -> history.add("first"));
    Consumer<String> property =
        value -> {
          history.add(value);
          if (value.equals("new")) {
            throw new IllegalStateException();
          }
        };
    assertThatThrownBy(() -> changes.set(property, "old", "new"))
        .isInstanceOf(IllegalStateException.class);
    changes.rollBack();
    changes.rollBack();
    assertThat(history).containsExactly("new", "old", "first");
  }
}
