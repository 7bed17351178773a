package dev.inlay.internal.compute.step;

import dev.inlay.internal.compute.expr.Column;
import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.compute.expr.Uses;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** One step of a pipeline, with the steps that follow it. It is immutable. */
public abstract class Step implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Each of them gets all of this step's rows. */
  public final List<Step> next;

  protected Step(List<Step> next) {
    this.next = Collections.unmodifiableList(new ArrayList<>(next));
  }

  /** Starts this step and those after it, on the rows of a scope. */
  public abstract Stage start(Scope scope, Host host) throws HiveException;

  /** This step with each expression changed, and with other steps after it. */
  public abstract Step with(UnaryOperator<Expr> change, List<Step> others);

  /** What it computes from the rows that it gets. */
  public abstract List<Expr> expressions();

  /** The columns that it supplies. */
  public List<Column> columns() {
    return Collections.emptyList();
  }

  /** Declares what this step itself needs, and where its columns come from. */
  protected void declare(Uses uses) {
    expressions().forEach(uses::whole);
  }

  /** What runs on Hive's row code besides its expressions' row calls, for EXPLAIN. */
  public List<String> rowWork() {
    return Collections.emptyList();
  }

  /** Declares what this step and all after it need. */
  public final void use(Uses uses) {
    declare(uses);
    next.forEach(step -> step.use(uses));
  }

  public final Step followedBy(List<Step> others) {
    return with(UnaryOperator.identity(), others);
  }

  /** This step and all after it. */
  public final Stream<Step> steps() {
    return Stream.concat(Stream.of(this), next.stream().flatMap(Step::steps));
  }

  /** Starts some steps that all get the rows of one scope. */
  public static Stage start(List<Step> steps, Scope scope, Host host) throws HiveException {
    List<Stage> stages = new ArrayList<>();
    for (Step step : steps) {
      stages.add(step.start(scope, host));
    }
    return stages.size() == 1 ? stages.get(0) : new Fork(stages);
  }

  private static final class Fork implements Stage {
    private final List<Stage> stages;

    Fork(List<Stage> stages) {
      this.stages = stages;
    }

    @Override
    public void push() throws HiveException {
      for (Stage stage : stages) {
        stage.push();
      }
    }

    @Override
    public void finish() throws HiveException {
      for (Stage stage : stages) {
        stage.finish();
      }
    }
  }
}
