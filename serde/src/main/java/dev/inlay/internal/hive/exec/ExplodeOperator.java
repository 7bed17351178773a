package dev.inlay.internal.hive.exec;

import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.api.OperatorType;

/** Turns a batch into batches of the same columns, with a row for each entry of a list or map. */
final class ExplodeOperator extends Operator<ExplodeDesc> {
  private static final long serialVersionUID = 1L;
  private static final int SIZE = VectorizedRowBatch.DEFAULT_SIZE;
  private static final int NO_ENTRY = -1;

  // Hive's pooled Kryo can reuse this class after its connection has closed its class loader.
  @SuppressWarnings("unused")
  private static final Class<?> LOADED_EARLY = Gather.class;

  private transient VectorizedRowBatch exploded = new VectorizedRowBatch(0);

  /** The columns of {@link #exploded} that later operators compute. */
  private transient ColumnVector[] scratch = {};

  /** For each row of the next batch: its input row, and its entry's slot and position. */
  private transient int[] rows = {};

  private transient int[] slots = {};
  private transient int[] positions = {};

  /** For Kryo. */
  ExplodeOperator() {}

  ExplodeOperator(CompilationOpContext context, ExplodeDesc desc) {
    super(context);
    conf = desc;
  }

  @Override
  protected void initializeOp(Configuration job) throws HiveException {
    super.initializeOp(job);
    exploded = Utilities.getVectorizedRowBatchCtx(job).createVectorizedRowBatch();
    ColumnVector[] others = exploded.cols.clone();
    IntStream.concat(Arrays.stream(conf.repeated), Arrays.stream(conf.filled))
        .forEach(column -> others[column] = null);
    scratch = Arrays.stream(others).filter(Objects::nonNull).toArray(ColumnVector[]::new);
    rows = new int[SIZE];
    slots = new int[SIZE];
    positions = new int[SIZE];
  }

  @Override
  public void process(Object batch, int tag) throws HiveException {
    VectorizedRowBatch in = (VectorizedRowBatch) batch;
    ColumnVector[] path = new ColumnVector[conf.path.length];
    for (int i = 0; i < path.length; i++) {
      path[i] = (i == 0 ? in.cols : ((StructColumnVector) path[i - 1]).fields)[conf.path[i]];
    }
    MultiValuedColumnVector source = (MultiValuedColumnVector) path[path.length - 1];
    int size = 0;
    for (int i = 0; i < in.size && !getDone(); i++) {
      int row = in.selectedInUse ? in.selected[i] : i;
      int slot = slotOf(path, row);
      int length = slot == NO_ENTRY ? 0 : (int) source.lengths[slot];
      int first = length == 0 ? NO_ENTRY : (int) source.offsets[slot];
      for (int position = 0, count = length == 0 && conf.isOuter() ? 1 : length;
          position < count;
          position++) {
        rows[size] = row;
        slots[size] = first + position;
        positions[size] = position;
        if (++size == SIZE) {
          emit(in, source, size);
          size = 0;
        }
      }
    }
    if (size > 0) {
      emit(in, source, size);
    }
  }

  /** A row's slot in the last of these nested vectors, unless one of them is NULL there. */
  private static int slotOf(ColumnVector[] path, int row) {
    int slot = row;
    for (ColumnVector vector : path) {
      slot = vector.isRepeating ? 0 : slot;
      if (!vector.noNulls && vector.isNull[slot]) {
        return NO_ENTRY;
      }
    }
    return slot;
  }

  private void emit(VectorizedRowBatch in, MultiValuedColumnVector source, int size)
      throws HiveException {
    // The batch's own reset would reach the input's elements, which its lists now share.
    for (ColumnVector vector : scratch) {
      vector.reset();
      vector.init();
    }
    for (int column : conf.repeated) {
      Gather.column(in.cols[column], rows, size, exploded.cols[column]);
    }
    int next = conf.filled.length;
    if (source instanceof MapColumnVector) {
      Gather.slots(
          ((MapColumnVector) source).values, slots, size, exploded.cols[conf.filled[--next]]);
      Gather.slots(
          ((MapColumnVector) source).keys, slots, size, exploded.cols[conf.filled[--next]]);
    } else {
      Gather.slots(
          ((ListColumnVector) source).child, slots, size, exploded.cols[conf.filled[--next]]);
    }
    if (next > 0) {
      fillPositions((LongColumnVector) exploded.cols[conf.filled[0]], size);
    }
    exploded.size = size;
    exploded.selectedInUse = false;
    forward(exploded, outputObjInspector);
  }

  private void fillPositions(LongColumnVector vector, int size) {
    vector.reset();
    for (int i = 0; i < size; i++) {
      vector.vector[i] = positions[i];
      vector.isNull[i] = slots[i] == NO_ENTRY;
      vector.noNulls &= slots[i] != NO_ENTRY;
    }
  }

  @Override
  public String getName() {
    return ExplodeDesc.OPERATOR;
  }

  @Override
  public OperatorType getType() {
    return OperatorType.UDTF;
  }
}
