package dev.inlay.internal.type;

import dev.inlay.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One use of a column: the way to some part of it, and how much of that part is needed.
 *
 * <p>Its text is what {@code inlay.columns} lists: {@code user.name}, {@code items[0].qty} or
 * {@code attrs['k']}. A name after a list or a map applies to each of its values.
 */
public final class Use {
  /** The steps that are neither a field's name nor a {@link Subscript}. */
  public enum Mark {
    /** Any element of a list, or any value of a map. */
    EACH("[*]"),
    /** As the last step: only how many elements there are, or a map's keys. */
    SIZE("[#]"),
    /** As the last step: only whether it is NULL. */
    PRESENCE("[?]"),
    /** Of JSON text: only the member that the subscripts after this lead to, through any arrays. */
    JSON("[$]");

    final String text;

    Mark(String text) {
      this.text = text;
    }
  }

  /** A list's index or a map's key. */
  public static final class Subscript {
    /** A Long or a String. In a filter, a key may be any of {@link Scalars}' objects. */
    public final Object value;

    public Subscript(Object value) {
      this.value = value;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Subscript && value.equals(((Subscript) other).value);
    }

    @Override
    public int hashCode() {
      return value.hashCode();
    }
  }

  private static final Pattern PLAIN_NAME = Pattern.compile("\\w+");

  private final List<Object> steps;

  private Use(List<Object> steps) {
    this.steps = steps;
  }

  /** The whole of a column with this lower-case name. */
  public static Use of(String column) {
    return new Use(Collections.singletonList(column));
  }

  /** Takes a lower-case name, a {@link Subscript} or a {@link Mark}. */
  public Use then(Object step) {
    List<Object> longer = new ArrayList<>(steps);
    longer.add(step);
    return new Use(longer);
  }

  public List<Object> steps() {
    return Collections.unmodifiableList(steps);
  }

  /** The name of the top-level column. */
  public String column() {
    return (String) steps.get(0);
  }

  public Object lastStep() {
    return steps.get(steps.size() - 1);
  }

  /** The same part of every element and value, where this has subscripts. */
  public Use inEveryEntry() {
    List<Object> general = new ArrayList<>(steps);
    general.replaceAll(step -> step instanceof Subscript ? Mark.EACH : step);
    return new Use(general);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Use && steps.equals(((Use) other).steps);
  }

  @Override
  public int hashCode() {
    return steps.hashCode();
  }

  /** The text that {@link TypeParser#parseUses} reads. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    for (Object step : steps) {
      if (step instanceof Subscript) {
        Object value = ((Subscript) step).value;
        text.append('[')
            .append(
                value instanceof String ? "'" + ((String) value).replace("'", "''") + "'" : value)
            .append(']');
      } else {
        text.append(
            step instanceof Mark
                ? ((Mark) step).text
                : (text.length() == 0 ? "" : ".") + nameText((String) step));
      }
    }
    return text.toString();
  }

  private static String nameText(String name) {
    return PLAIN_NAME.matcher(name).matches() ? name : DataType.quote(name);
  }
}
