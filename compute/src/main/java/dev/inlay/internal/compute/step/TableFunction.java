package dev.inlay.internal.compute.step;

import dev.inlay.internal.compute.expr.Column;
import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.LastRow;
import dev.inlay.internal.compute.expr.RowArguments;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.compute.row.Frozen;
import dev.inlay.internal.compute.row.RowExpressions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.UDTFDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.jspecify.annotations.Nullable;

/** Runs any table function in its row form. Only what it makes is copied, not the outer columns. */
public final class TableFunction extends Step {
  private static final long serialVersionUID = 1L;

  private final Frozen<UDTFDesc> function;
  private final RowArguments arguments;
  private final List<Column> columns;

  public TableFunction(
      Frozen<UDTFDesc> function, RowArguments arguments, List<Column> columns, List<Step> next) {
    super(next);
    this.function = function;
    this.arguments = arguments;
    this.columns = new ArrayList<>(columns);
  }

  /** Initializes a function, and returns the inspector of its rows. */
  public static StructObjectInspector initialize(GenericUDTF function, ObjectInspector[] arguments)
      throws HiveException {
    return function.initialize(RowExpressions.inspectorOfInputs(Arrays.asList(arguments)));
  }

  @Override
  public Stage start(Scope scope, Host host) throws HiveException {
    return new Running(scope, host);
  }

  private final class Running implements Stage {
    private final Scope input;
    private final Host host;
    private final RowArguments.Rows values;
    private final GenericUDTF udtf;
    private final boolean outer;
    private final LastRow lastRow = new LastRow();
    private final Scope output;
    private final RowBuffer made;
    private final Stage rest;
    private final int[] madeFrom = new int[RowBuffer.CAPACITY];
    private int row;
    private boolean madeAny;

    Running(Scope input, Host host) throws HiveException {
      this.input = input;
      this.host = host;
      values = arguments.start(input);
      UDTFDesc own = function.copy();
      udtf = own.getGenericUDTF();
      outer = own.isOuterLV();
      udtf.setCollector(this::collect);
      if (MapredContext.get() != null) {
        udtf.configure(MapredContext.get());
      }
      StructObjectInspector inspector = initialize(udtf, values.inspectors());
      output = input.expansion(lastRow);
      made = new RowBuffer(inspector, inspector.getAllStructFieldRefs(), columns, output);
      rest = start(next, output, host);
    }

    @Override
    public void push() throws HiveException {
      values.load();
      for (row = 0; row < input.size() && !host.isDone(); row++) {
        madeAny = false;
        udtf.process(values.at(row));
        if (outer && !madeAny) {
          collect(null);
        }
      }
      flush();
      lastRow.copy(input.size() - 1);
    }

    private void collect(@Nullable Object result) throws HiveException {
      madeAny = true;
      madeFrom[made.size()] = row;
      if (made.add(result)) {
        flush();
      }
    }

    private void flush() throws HiveException {
      if (made.size() > 0) {
        output.start(made.size(), () -> madeFrom);
        rest.push();
        made.clear();
      }
    }

    @Override
    public void finish() throws HiveException {
      lastRow.use();
      row = 0;
      udtf.close();
      flush();
      rest.finish();
    }
  }

  @Override
  public Step with(UnaryOperator<Expr> change, List<Step> others) {
    return new TableFunction(function, arguments.map(change), columns, others);
  }

  @Override
  public List<Expr> expressions() {
    return arguments.inputs;
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  private String call() {
    return function.peek().getUDTFName() + "(" + arguments + ")";
  }

  @Override
  public List<String> rowWork() {
    return Collections.singletonList(call());
  }

  @Override
  public String toString() {
    return "table function " + call();
  }
}
