package dev.inlay.internal.compute.function;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.row.RowExpressions;
import dev.inlay.internal.compute.store.Results;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.jspecify.annotations.Nullable;

/** The date of a timestamp, or a part of a date or timestamp, from 1900 to 9999. */
final class TimePart extends Shortcut {
  private static final long serialVersionUID = 1L;
  private static final long MILLIS_PER_DAY = 86_400_000;
  private static final long FIRST_DAY = LocalDate.of(1900, 1, 1).toEpochDay();
  private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

  private enum Part {
    TO_DATE("GenericUDFToDate", "GenericUDFDate"),
    YEAR("UDFYear"),
    MONTH("UDFMonth"),
    DAY("UDFDayOfMonth"),
    HOUR("UDFHour"),
    MINUTE("UDFMinute"),
    SECOND("UDFSecond");

    final String hiveNames;

    Part(String... hiveNames) {
      this.hiveNames = String.join("|", hiveNames);
    }
  }

  private final Part part;

  private TimePart(Part part, DataType type, List<Expr> arguments, RowExpressions onRows) {
    super(type, arguments, onRows);
    this.part = part;
  }

  static @Nullable Expr bind(Call call) {
    for (Part part : Part.values()) {
      if (call.function.matches(part.hiveNames)
          && call.arguments.size() == 1
          && (call.kindOf(0) == Kind.TIMESTAMP || call.kindOf(0) == Kind.DATE)) {
        return new TimePart(part, call.type, call.arguments, call.onRows());
      }
    }
    return null;
  }

  private static long millisAt(View times, int row) {
    int slot = times.slots[row];
    return times.base instanceof LongColumnVector
        ? ((LongColumnVector) times.base).vector[slot] * MILLIS_PER_DAY
        : ((TimestampColumnVector) times.base).time[slot];
  }

  @Override
  boolean mayBeUnusual() {
    return true;
  }

  @Override
  boolean isUnusual(View[] values, int row) {
    long millis = millisAt(values[0], row);
    return millis < FIRST_DAY * MILLIS_PER_DAY || millis >= LAST_DAY * MILLIS_PER_DAY;
  }

  @Override
  Attempt attempt() {
    Results results = new Results();
    return values -> {
      View times = values[0];
      long[] out = results.longs(times.size);
      for (int i = 0; i < times.size; i++) {
        out[i] = of(millisAt(times, i));
      }
      return results.view(times.nulls());
    };
  }

  private long of(long millis) {
    long day = Math.floorDiv(millis, MILLIS_PER_DAY);
    int second = (int) (millis - day * MILLIS_PER_DAY) / 1000;
    switch (part) {
      case YEAR:
        return LocalDate.ofEpochDay(day).getYear();
      case MONTH:
        return LocalDate.ofEpochDay(day).getMonthValue();
      case DAY:
        return LocalDate.ofEpochDay(day).getDayOfMonth();
      case HOUR:
        return second / 3600;
      case MINUTE:
        return second / 60 % 60;
      case SECOND:
        return second % 60;
      default:
        return day;
    }
  }

  @Override
  protected Expr with(List<Expr> others) {
    return new TimePart(part, type, others, onRows);
  }

  @Override
  protected String name() {
    return part.name().toLowerCase(Locale.ROOT);
  }
}
