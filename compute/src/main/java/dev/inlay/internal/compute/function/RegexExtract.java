package dev.inlay.internal.compute.function;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Literal;
import dev.inlay.internal.compute.row.RowExpressions;
import dev.inlay.internal.compute.store.Store;
import dev.inlay.internal.vector.ByteSearch;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.jspecify.annotations.Nullable;

/** {@code regexp_extract} of ASCII strings with a constant pattern and group. */
final class RegexExtract extends Shortcut {
  private static final long serialVersionUID = 1L;

  private final Pattern pattern;
  private final int group;

  private RegexExtract(Pattern pattern, int group, List<Expr> arguments, RowExpressions onRows) {
    super(DataType.of(Kind.STRING), arguments, onRows);
    this.pattern = pattern;
    this.group = group;
  }

  static @Nullable Expr bind(Call call) {
    Object regex = Literal.valueOf(call.argument(1));
    Object group = call.arguments.size() > 2 ? Literal.valueOf(call.argument(2)) : (Object) 1L;
    if (call.kindOf(0) != Kind.STRING
        || call.kindOf(1) != Kind.STRING
        || regex == null
        || !(group instanceof Long)) {
      return null;
    }
    try {
      Pattern pattern = Pattern.compile(regex.toString());
      long number = (Long) group;
      return number < 0 || number > pattern.matcher("").groupCount()
          ? null
          : new RegexExtract(pattern, (int) number, call.arguments, call.onRows());
    } catch (PatternSyntaxException leftForHiveToReport) {
      return null;
    }
  }

  /** Java's matcher can overflow the stack on a long string. */
  @Override
  public boolean isSafe() {
    return false;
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
    Matcher matcher = pattern.matcher("");
    Store results = Store.borrowing(type);
    View out = new View();
    return values -> {
      View strings = values[0];
      results.reset(strings.size);
      for (int row = 0; row < strings.size; row++) {
        if (strings.isNull[row] || !extract(values, row, matcher, results)) {
          results.setNull(row);
        }
      }
      return out.of(results.vector(), strings.size);
    };
  }

  /** No match gives the empty string. Returns false for a group that is no part of the match. */
  private boolean extract(View[] values, int row, Matcher matcher, Store results) {
    BytesColumnVector text = (BytesColumnVector) values[0].base;
    int slot = values[0].slots[row];
    byte[] bytes = text.vector[slot];
    int start = text.start[slot];
    if (isUnusual(values, row)
        || !matcher.reset(new String(bytes, start, text.length[slot], ISO_8859_1)).find()) {
      results.setBytes(row, bytes, start, 0);
      return true;
    }
    int first = matcher.start(group);
    results.setBytes(row, bytes, start + Math.max(0, first), matcher.end(group) - first);
    return first >= 0;
  }

  @Override
  protected Expr with(List<Expr> others) {
    return new RegexExtract(pattern, group, others, onRows);
  }

  @Override
  protected String name() {
    return "regexp_extract";
  }
}
