package dev.inlay.internal.compute.function;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Literal;
import dev.inlay.internal.compute.row.RowExpressions;
import dev.inlay.internal.compute.store.Store;
import dev.inlay.internal.vector.ByteSearch;
import dev.inlay.internal.vector.Positions;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.jspecify.annotations.Nullable;

/** {@code split} of ASCII strings at a fixed separator. The parts share their string's bytes. */
final class Split extends Shortcut {
  private static final long serialVersionUID = 1L;

  /** The regular expressions that match just one text: plain characters, and escaped signs. */
  private static final Pattern FIXED =
      Pattern.compile("(?:[\\p{ASCII}&&[^\\\\.$|()\\[\\]{}^?*+]]|\\\\\\p{Punct}){1,64}");

  private Split(DataType type, List<Expr> arguments, RowExpressions onRows) {
    super(type, arguments, onRows);
  }

  static @Nullable Expr bind(Call call) {
    Object regex = Literal.valueOf(call.argument(1));
    return call.kindOf(0) == Kind.STRING
            && call.kindOf(1) == Kind.STRING
            && regex != null
            && FIXED.matcher(regex.toString()).matches()
        ? new Split(call.type, call.arguments, call.onRows())
        : null;
  }

  @Override
  boolean mayBeUnusual() {
    return true;
  }

  @Override
  boolean isUnusual(View[] values, int row) {
    return ByteSearch.hasByteBelow(0, values[0], row);
  }

  @Override
  Attempt attempt() {
    return new Parts();
  }

  private final class Parts implements Attempt {
    private final byte[] separator =
        requireNonNull(Literal.valueOf(argument(1)))
            .toString()
            .replaceAll("\\\\(.)", "$1")
            .getBytes(US_ASCII);
    private final Store parts = Store.borrowing(type.child(0));
    private final View elements = new View();
    private final ListBuilder lists = new ListBuilder(type.child(0));
    private int[] firstParts = {};

    @Override
    public View run(View[] values) {
      View strings = values[0];
      firstParts = Positions.grow(firstParts, strings.size + 1);
      parts.reset(0);
      int count = 0;
      for (int row = 0; row < strings.size; row++) {
        if (!strings.isNull[row]) {
          count = addParts((BytesColumnVector) strings.base, strings.slots[row], count);
        }
        firstParts[row + 1] = count;
      }
      return lists.of(strings, row -> firstParts[row], elements.of(parts.vector(), count));
    }

    /** Returns the new count of parts. */
    private int addParts(BytesColumnVector text, int slot, int before) {
      byte[] bytes = text.vector[slot];
      int end = text.start[slot] + text.length[slot];
      int count = before;
      for (int start = text.start[slot]; start <= end; ) {
        int stop = ByteSearch.find(bytes, start, end, separator, 0, separator.length);
        parts.reserve(count + 1);
        parts.setBytes(count++, bytes, start, stop - start);
        start = stop + separator.length;
      }
      return count;
    }
  }

  @Override
  protected Expr with(List<Expr> others) {
    return new Split(type, others, onRows);
  }

  @Override
  protected String name() {
    return "split";
  }
}
