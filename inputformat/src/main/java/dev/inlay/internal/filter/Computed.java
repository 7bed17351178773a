package dev.inlay.internal.filter;

import dev.inlay.internal.vector.Vectors;
import dev.inlay.internal.vector.View;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A condition that a function decides from the values of some primitive fields. */
public final class Computed extends Condition {
  /**
   * Takes the fields' values, as {@link Scalars}' objects, and returns TRUE, FALSE, NULL or
   * UNKNOWN.
   */
  public interface Formula {
    Condition apply(List<@Nullable Object> values);
  }

  private final List<FieldPath> fields;
  private final Formula formula;
  private final boolean selective;
  private final boolean negationSelective;
  private final @Nullable Condition forRows;

  /**
   * Describes a condition.
   *
   * @param selective false if its form shows that it leaves out only a few values; likewise for its
   *     negation
   * @param forRows what stands in for it where the fields are not constant, or null to call the
   *     formula for each row
   */
  public Computed(
      List<FieldPath> fields,
      Formula formula,
      boolean selective,
      boolean negationSelective,
      @Nullable Condition forRows) {
    this.fields = fields;
    this.formula = formula;
    this.selective = selective;
    this.negationSelective = negationSelective;
    this.forRows = forRows;
  }

  @Override
  public Condition negate() {
    return new Computed(
        fields,
        values -> formula.apply(values).negate(),
        negationSelective,
        selective,
        forRows == null ? null : forRows.negate());
  }

  @Override
  public boolean mayHold(Evidence evidence) {
    Map<String, @Nullable Object> constants = evidence.constants();
    List<@Nullable Object> values = new ArrayList<>();
    for (FieldPath field : fields) {
      if (!field.isColumn() || !constants.containsKey(field.column())) {
        return forRows == null || forRows.mayHold(evidence);
      }
      values.add(constants.get(field.column()));
    }
    return formula.apply(values).mayHold(evidence);
  }

  @Override
  public boolean confines(Collection<String> columns) {
    return selective
        && columns.containsAll(columns())
        && !SamplePartitions.areAllKept(this, columns);
  }

  @Override
  boolean isComputed() {
    return true;
  }

  @Override
  public void addFields(Collection<FieldPath> all) {
    all.addAll(fields);
  }

  @Override
  public void addRowFields(Collection<FieldPath> all) {
    if (forRows == null) {
      addFields(all);
    } else {
      forRows.addRowFields(all);
    }
  }

  @Override
  RowTest bind(FieldViews views) {
    if (forRows != null) {
      return forRows.bind(views);
    }
    View[] arguments = fields.stream().map(views::of).toArray(View[]::new);
    @Nullable Object[] values = new Object[arguments.length];
    return (rows, matches) -> {
      boolean constant = Arrays.stream(arguments).allMatch(view -> view.base.isRepeating);
      for (int row = 0; row < (constant ? 1 : rows); row++) {
        for (int i = 0; i < values.length; i++) {
          View view = arguments[i];
          values[i] =
              view.isNull[row]
                  ? null
                  : Vectors.scalar(view.base, fields.get(i).type(), view.slots[row]);
        }
        matches[row] = formula.apply(Arrays.asList(values)) == TRUE;
      }
      Arrays.fill(matches, 0, constant ? rows : 0, matches[0]);
    };
  }
}
