package dev.inlay.internal.filter;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.vector.SlotTest;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Whether one field's value is in some set. Statistics and dictionaries can answer these. */
public final class FieldTest extends Condition {
  private final FieldPath field;
  private final ValueSet values;

  /** The result for NULL: null for a comparison, and a Boolean for IS NULL and IS NOT NULL. */
  private final @Nullable Boolean onNull;

  private FieldTest(FieldPath field, ValueSet values, @Nullable Boolean onNull) {
    this.field = field;
    this.values = values;
    this.onNull = onNull;
  }

  /** Compares with one of {@link Scalars}' objects that sorts like the field's values. */
  public static FieldTest compare(FieldPath field, Comparison comparison, Object value) {
    return new FieldTest(field, Ranges.of(field.type(), comparison, value), null);
  }

  public static FieldTest isNull(FieldPath field) {
    return new FieldTest(field, Ranges.NONE, true);
  }

  public static FieldTest like(FieldPath field, String pattern, char escape) {
    return new FieldTest(field, LikePattern.of(pattern, escape), null);
  }

  /** Hive's array_contains, which is FALSE for a NULL list. */
  public static Condition contains(FieldPath list, Object value) {
    return new Contains(list, compare(list.anyElement(), Comparison.EQUAL, value), true);
  }

  /** Compares a text field as the number or the time that it spells. */
  static FieldTest compareAs(Kind kind, FieldPath field, Comparison comparison, Object value) {
    return new FieldTest(
        field, new CastText(kind, Ranges.of(DataType.of(kind), comparison, value)), null);
  }

  /**
   * A key that is equal for the comparisons that {@link #combine} can join; null for other tests.
   */
  @Nullable Object comparisonKey() {
    if (values instanceof CastText) {
      return Arrays.asList(field, ((CastText) values).kind);
    }
    return onNull == null && values instanceof Ranges ? field : null;
  }

  static FieldTest combine(boolean and, List<FieldTest> comparisons) {
    FieldTest first = comparisons.get(0);
    Ranges all =
        Ranges.combine(
            and, comparisons.stream().map(FieldTest::ranges).collect(Collectors.toList()));
    return new FieldTest(
        first.field,
        first.values instanceof CastText ? new CastText(((CastText) first.values).kind, all) : all,
        null);
  }

  private Ranges ranges() {
    return values instanceof CastText ? ((CastText) values).ranges : (Ranges) values;
  }

  public FieldPath field() {
    return field;
  }

  /** For a test of a map's value: the test that its key must pass, as a field of its own. */
  public FieldTest keyTest() {
    FieldPath map = requireNonNull(field.parent());
    return compare(
        FieldPath.column(map + ".key", map.type().child(0)), Comparison.EQUAL, field.subscript());
  }

  public boolean passesNull() {
    return onNull != null && onNull;
  }

  /** Whether any value that is not NULL passes. */
  public boolean passesSomeValue() {
    List<Object> points = points();
    return points == null || !points.isEmpty();
  }

  /** False only if no value from the first to the second passes. */
  public boolean mayPassBetween(Object min, Object max) {
    return values.mayOverlap(min, max);
  }

  public boolean passes(@Nullable Object value) {
    return value == null ? passesNull() : values.contains(value);
  }

  /** The non-null values that pass, if they are only some single values. */
  public @Nullable List<Object> points() {
    return values instanceof Ranges ? ((Ranges) values).points() : null;
  }

  /** Whether any of a vector's first slots passes. None of them is NULL. */
  public boolean passesAny(ColumnVector vector, int slots) {
    SlotTest test = slotTest();
    return IntStream.range(0, slots).anyMatch(slot -> test.passes(vector, slot));
  }

  SlotTest slotTest() {
    return values.bind(field.type());
  }

  @Override
  public FieldTest negate() {
    return new FieldTest(field, values.complement(), onNull == null ? null : (Boolean) !onNull);
  }

  @Override
  public boolean mayHold(Evidence evidence) {
    Map<String, @Nullable Object> constants = evidence.constants();
    return field.isColumn() && constants.containsKey(field.column())
        ? passes(constants.get(field.column()))
        : evidence.mayPass(this);
  }

  @Override
  public boolean confines(Collection<String> columns) {
    return columns.contains(field.column()) && values.isSelective(field.type());
  }

  @Override
  Ranges alwaysKept(FieldPath key, Collection<String> columns) {
    return field.equals(key) && values instanceof Ranges
        ? (Ranges) values
        : super.alwaysKept(key, columns);
  }

  @Override
  public void addFields(Collection<FieldPath> fields) {
    fields.add(field);
  }

  @SuppressWarnings("ShortCircuitBoolean") // A branch on each row being NULL would be mispredicted.
  @Override
  RowTest bind(FieldViews views) {
    View view = views.of(field);
    ViewTest test = values.bindToViews(field.type(), views.allowance());
    boolean nullPasses = passesNull();
    return (rows, matches) -> {
      test.test(view, matches);
      boolean[] isNull = view.isNull;
      for (int row = 0, end = view.noNulls ? 0 : rows; row < end; row++) {
        matches[row] ^= isNull[row] & (matches[row] ^ nullPasses);
      }
    };
  }
}
