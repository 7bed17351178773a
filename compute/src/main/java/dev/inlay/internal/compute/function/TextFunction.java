package dev.inlay.internal.compute.function;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.row.RowExpressions;
import dev.inlay.internal.compute.store.Results;
import dev.inlay.internal.compute.store.Store;
import dev.inlay.internal.vector.ByteSearch;
import dev.inlay.internal.vector.Positions;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.jspecify.annotations.Nullable;

/** The commonest functions of strings, for rows whose strings are ASCII. */
final class TextFunction extends Shortcut {
  private static final long serialVersionUID = 1L;
  private static final byte[] EMPTY = {};

  private enum Operation {
    LENGTH("GenericUDFLength", "s"),
    INSTR("GenericUDFInstr", "ss"),
    UPPER("GenericUDFUpper", "s"),
    LOWER("GenericUDFLower", "s"),
    CONCAT("GenericUDFConcat", "s+"),
    SUBSTR("UDFSubstr", "sii?"),
    TRIM("GenericUDFTrim", "s");

    final String hiveName;

    /** A pattern over the arguments: s for a string, i for an int. */
    final String signature;

    Operation(String hiveName, String signature) {
      this.hiveName = hiveName;
      this.signature = signature;
    }
  }

  private final Operation operation;

  private TextFunction(
      Operation operation, DataType type, List<Expr> arguments, RowExpressions onRows) {
    super(type, arguments, onRows);
    this.operation = operation;
  }

  static @Nullable Expr bind(Call call) {
    StringBuilder signature = new StringBuilder();
    for (int i = 0; i < call.arguments.size(); i++) {
      // These functions stop at their first NULL argument.
      boolean certain = i == 0 || call.argument(i).isSafe();
      signature.append(
          !certain
              ? '?'
              : call.kindOf(i) == Kind.STRING ? 's' : call.kindOf(i) == Kind.INT ? 'i' : '?');
    }
    for (Operation operation : Operation.values()) {
      if (operation.hiveName.equals(call.function)
          && signature.toString().matches(operation.signature)) {
        return new TextFunction(operation, call.type, call.arguments, call.onRows());
      }
    }
    return null;
  }

  @Override
  boolean mayBeUnusual() {
    return true;
  }

  @Override
  boolean isUnusual(View[] values, int row) {
    for (View value : values) {
      if (value.base instanceof BytesColumnVector && ByteSearch.hasByteBelow(0, value, row)) {
        return true;
      }
    }
    // Hive does not find the empty string in itself.
    return operation == Operation.INSTR
        && ((BytesColumnVector) values[0].base).length[values[0].slots[row]] == 0;
  }

  @Override
  Attempt attempt() {
    return type.kind() == Kind.INT ? new Measures() : new Strings();
  }

  private static boolean anyNull(View[] values, int row) {
    for (View value : values) {
      if (value.isNull[row]) {
        return true;
      }
    }
    return false;
  }

  private final class Measures implements Attempt {
    private final Results results = new Results();

    @Override
    public View run(View[] values) {
      View strings = values[0];
      BytesColumnVector text = (BytesColumnVector) strings.base;
      long[] out = results.longs(strings.size);
      for (int row = 0; row < strings.size; row++) {
        int slot = strings.slots[row];
        if (operation == Operation.LENGTH) {
          out[row] = text.length[slot];
        } else if (!anyNull(values, row)) {
          out[row] =
              1L + indexOf(text, slot, (BytesColumnVector) values[1].base, values[1].slots[row]);
        }
      }
      return results.view(results.eitherNull(strings, values[values.length - 1]));
    }

    private int indexOf(BytesColumnVector text, int slot, BytesColumnVector sought, int at) {
      int length = sought.length[at];
      if (length == 0) {
        return 0;
      }
      int start = text.start[slot];
      int end = start + text.length[slot];
      int found =
          ByteSearch.find(
              text.vector[slot], start, end, sought.vector[at], sought.start[at], length);
      return found == end ? -1 : found - start;
    }
  }

  private final class Strings implements Attempt {
    private final Store results =
        operation == Operation.SUBSTR || operation == Operation.TRIM
            ? Store.borrowing(type)
            : Store.lasting(type);
    private final View out = new View();
    private byte[] built = EMPTY;

    @Override
    public View run(View[] values) {
      int rows = values[0].size;
      results.reset(rows);
      BytesColumnVector text = (BytesColumnVector) values[0].base;
      for (int row = 0; row < rows; row++) {
        int slot = values[0].slots[row];
        if (anyNull(values, row)) {
          results.setNull(row);
        } else if (operation == Operation.SUBSTR) {
          long most = values.length > 2 ? values[2].longs()[row] : Integer.MAX_VALUE;
          substring(row, text, slot, values[1].longs()[row], most);
        } else if (operation == Operation.TRIM) {
          trim(row, text.vector[slot], text.start[slot], text.start[slot] + text.length[slot]);
        } else {
          int length = concatenate(values, row);
          changeCase(length);
          results.setBytes(row, built, 0, length);
        }
      }
      return out.of(results.vector(), rows);
    }

    /** Positions count from 1, or back from the end. */
    private void substring(int row, BytesColumnVector text, int slot, long position, long most) {
      int length = text.length[slot];
      if (most <= 0 || Math.abs(position) > length) {
        results.setBytes(row, EMPTY, 0, 0);
        return;
      }
      int skipped = (int) (position < 0 ? length + position : Math.max(0, position - 1));
      results.setBytes(
          row,
          text.vector[slot],
          text.start[slot] + skipped,
          (int) Math.min(most, length - skipped));
    }

    private void trim(int row, byte[] bytes, int from, int to) {
      int start = from;
      int end = to;
      while (start < end && bytes[start] == ' ') {
        start++;
      }
      while (start < end && bytes[end - 1] == ' ') {
        end--;
      }
      results.setBytes(row, bytes, start, end - start);
    }

    private int concatenate(View[] values, int row) {
      int length = 0;
      for (View value : values) {
        BytesColumnVector text = (BytesColumnVector) value.base;
        int slot = value.slots[row];
        built = Positions.grow(built, Math.addExact(length, text.length[slot]));
        System.arraycopy(text.vector[slot], text.start[slot], built, length, text.length[slot]);
        length += text.length[slot];
      }
      return length;
    }

    private void changeCase(int length) {
      int first = operation == Operation.UPPER ? 'a' : 'A';
      for (int i = 0; operation != Operation.CONCAT && i < length; i++) {
        int letter = built[i] - first;
        built[i] = (byte) (built[i] ^ ((~letter & (letter - 26)) >> 31 & ('a' - 'A')));
      }
    }
  }

  @Override
  protected Expr with(List<Expr> others) {
    return new TextFunction(operation, type, others, onRows);
  }

  @Override
  protected String name() {
    return operation.name().toLowerCase(Locale.ROOT);
  }
}
