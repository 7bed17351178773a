package dev.inlay.internal.hive.exec;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.IConfigureJobConf;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.OperatorDesc;
import org.apache.hadoop.hive.ql.plan.api.OperatorType;
import org.apache.hadoop.hive.ql.udf.generic.Collector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/**
 * Stands in Hive's plan for the operators that a pipeline replaces.
 *
 * <p>Hive's pooled Kryo can give a plan this class as an earlier connection loaded it, from a
 * loader that can load no further class. So it names no class of Inlay's but its description, and
 * leaves the work to a {@link PipelineRunner} from the job's own loader.
 */
public final class PipelineOperator extends Operator<PipelineDesc> implements IConfigureJobConf {
  private static final long serialVersionUID = 1L;
  private static final String RUNNER = "dev.inlay.internal.hive.exec.PipelineRunner";

  private transient @Nullable Object runner;

  /** For Kryo. */
  PipelineOperator() {}

  public PipelineOperator(CompilationOpContext context) {
    super(context);
  }

  @Override
  protected void initializeOp(Configuration job) throws HiveException {
    super.initializeOp(job);
    try {
      runner =
          job.getClassByName(RUNNER)
              .getConstructor(byte[].class, List.class, Operator.class, Configuration.class)
              .newInstance(conf.pipeline, conf.layouts, this, job);
    } catch (ReflectiveOperationException e) {
      throw new HiveException(
          "Inlay's pipeline could not start. SET inlay.pipeline=false to run without it.",
          e.getCause() == null ? e : e.getCause());
    }
  }

  /** Each child gets rows of its own type. */
  @Override
  protected void initializeChildren(Configuration job) throws HiveException {
    Operator<? extends OperatorDesc>[] children = childOperatorsArray;
    int[] tags = childOperatorsTag;
    List<?> inspectors = (List<?>) ((Supplier<?>) requireNonNull(runner)).get();
    for (int i = 0; i < children.length; i++) {
      childOperatorsArray = Arrays.copyOfRange(children, i, i + 1);
      childOperatorsTag = new int[] {tags[i]};
      outputObjInspector = (ObjectInspector) inspectors.get(i);
      super.initializeChildren(job);
    }
    childOperatorsArray = children;
    childOperatorsTag = tags;
  }

  @Override
  public void process(Object input, int tag) throws HiveException {
    ((Collector) requireNonNull(runner)).collect(input);
    boolean allDone = true;
    for (Operator<?> child : childOperatorsArray) {
      allDone &= child.getDone();
    }
    setDone(allDone);
  }

  @Override
  protected void closeOp(boolean abort) throws HiveException {
    Collector finishing = (Collector) runner;
    runner = null;
    if (finishing != null && !abort) {
      finishing.collect(null);
    }
  }

  @Override
  public void configureJobConf(JobConf job) {
    if (conf.mustRun) {
      job.setBoolean(Utilities.ENSURE_OPERATORS_EXECUTED, true);
    }
  }

  @Override
  public String getName() {
    return "INLAY";
  }

  @Override
  public OperatorType getType() {
    return OperatorType.SELECT;
  }
}
