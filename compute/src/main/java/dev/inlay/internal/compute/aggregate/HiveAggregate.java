package dev.inlay.internal.compute.aggregate;

import dev.inlay.internal.compute.expr.Column;
import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.RowArguments;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.compute.row.Frozen;
import dev.inlay.internal.compute.row.ObjectWriter;
import dev.inlay.internal.compute.row.RowExpressions;
import dev.inlay.internal.compute.store.Store;
import dev.inlay.internal.vector.EntryFinder;
import dev.inlay.internal.vector.Positions;
import dev.inlay.internal.vector.View;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.jspecify.annotations.Nullable;

/** An aggregate with no kernel. It runs on Hive's evaluator, under our grouping. */
public final class HiveAggregate extends Aggregate {
  private static final long serialVersionUID = 1L;
  private static final int BYTES_PER_BUFFER = 128;
  private static final int BYTES_PER_KEPT_VALUE = 72;

  private final Frozen<AggregationDesc> function;
  private final RowExpressions parameters;
  private final boolean ignoresRepeats;

  HiveAggregate(
      Column result,
      Frozen<AggregationDesc> function,
      RowArguments parameters,
      boolean ignoresRepeats) {
    super(result, parameters.inputs);
    this.function = function;
    this.parameters = parameters.expressions;
    this.ignoresRepeats = ignoresRepeats;
  }

  @Override
  public Accumulator start(Scope scope) throws HiveException {
    return new Buffers(scope);
  }

  @Override
  public Aggregate with(Column otherResult, List<Expr> others) {
    return new HiveAggregate(
        otherResult, function, new RowArguments(parameters, others), ignoresRepeats);
  }

  @Override
  public @Nullable Aggregate merging(Expr partial) {
    return null;
  }

  @SuppressWarnings("deprecation") // Evaluators still take the old type of buffer.
  private final class Buffers implements Accumulator {
    private final Scope scope;
    private final RowArguments.Rows rows;
    private final GenericUDAFEvaluator evaluator;
    private final List<GenericUDAFEvaluator.@Nullable AggregationBuffer> buffers =
        new ArrayList<>();
    private final NewPairs pairs = new NewPairs();
    private final Store partials = Store.lasting(result.type);
    private final ObjectWriter writer;
    private final View out = new View();
    private final boolean estimates;

    /** What the buffers have said of their size, or else the size of all that they were given. */
    private long bytes;

    Buffers(Scope scope) throws HiveException {
      this.scope = scope;
      rows = new RowArguments(parameters, arguments).start(scope);
      AggregationDesc own = function.copy();
      evaluator = own.getGenericUDAFEvaluator();
      if (MapredContext.get() != null) {
        evaluator.configure(MapredContext.get());
      }
      writer = new ObjectWriter(evaluator.init(own.getMode(), rows.inspectors()), partials);
      estimates = GenericUDAFEvaluator.isEstimable(evaluator.getNewAggregationBuffer());
    }

    @Override
    public void reserve(int groups) {
      while (buffers.size() < groups) {
        buffers.add(null);
      }
    }

    private GenericUDAFEvaluator.AggregationBuffer bufferOf(int group) throws HiveException {
      GenericUDAFEvaluator.AggregationBuffer buffer = buffers.get(group);
      if (buffer == null) {
        buffer = evaluator.getNewAggregationBuffer();
        buffers.set(group, buffer);
        bytes += BYTES_PER_BUFFER + estimate(buffer);
      }
      return buffer;
    }

    private int estimate(GenericUDAFEvaluator.AggregationBuffer buffer) {
      return estimates ? ((GenericUDAFEvaluator.AbstractAggregationBuffer) buffer).estimate() : 0;
    }

    @Override
    public void add(int[] groups) throws HiveException {
      ColumnVector[] inputs = rows.load();
      boolean skips = ignoresRepeats && inputs.length == 1;
      int count = skips ? pairs.find((View) inputs[0], groups, buffers.size()) : scope.size();
      int[] chosen = skips ? pairs.rows() : Positions.inOrder(count);
      for (int i = 0; i < count; i++) {
        int row = chosen[i];
        GenericUDAFEvaluator.AggregationBuffer buffer = bufferOf(groups[row]);
        bytes -= estimate(buffer);
        evaluator.aggregate(buffer, rows.at(row));
        bytes += estimate(buffer);
        for (int input = 0; !estimates && input < inputs.length; input++) {
          bytes += weigh(inputs[input], row);
        }
      }
    }

    /** About the size of a value as Hive's objects. */
    private long weigh(ColumnVector vector, int position) {
      ColumnVector base = View.baseOf(vector);
      int slot = View.slotOf(vector, position);
      long weight = BYTES_PER_KEPT_VALUE;
      if (vector.isNull[position]) {
        return Integer.BYTES;
      } else if (base instanceof BytesColumnVector) {
        weight += ((BytesColumnVector) base).length[slot];
      } else if (base instanceof StructColumnVector) {
        for (ColumnVector field : ((StructColumnVector) base).fields) {
          weight += weigh(field, slot);
        }
      } else if (base instanceof MultiValuedColumnVector) {
        MultiValuedColumnVector entries = (MultiValuedColumnVector) base;
        for (int i = 0, first = (int) entries.offsets[slot]; i < entries.lengths[slot]; i++) {
          weight += weigh(EntryFinder.valuesOf(base), first + i);
          weight +=
              base instanceof MapColumnVector ? weigh(EntryFinder.keysOf(base), first + i) : 0;
        }
      }
      return weight;
    }

    @Override
    public View results(int[] groups, int count) throws HiveException {
      partials.reset(count);
      for (int i = 0; i < count; i++) {
        writer.write(i, evaluator.evaluate(bufferOf(groups[i])));
        buffers.set(groups[i], null);
      }
      return out.of(partials.vector(), count);
    }

    @Override
    public void clear() {
      buffers.clear();
      pairs.clear();
      bytes = 0;
    }

    @Override
    public void close() throws HiveException {
      try {
        evaluator.close();
      } catch (IOException e) {
        throw new HiveException(e);
      }
    }

    @Override
    public long bytes() {
      return bytes;
    }
  }
}
