package dev.inlay.internal.filter;

import dev.inlay.internal.type.Use;
import dev.inlay.type.DataType;
import org.jspecify.annotations.Nullable;

/**
 * A column, or a value reached from one through struct fields and constant subscripts. It is a
 * {@link Use} that knows the type at each step.
 */
public final class FieldPath {
  private final @Nullable FieldPath parent;
  private final Use use;
  private final DataType type;

  private FieldPath(@Nullable FieldPath parent, Use use, DataType type) {
    this.parent = parent;
    this.use = use;
    this.type = type;
  }

  public static FieldPath column(String name, DataType type) {
    return new FieldPath(null, Use.of(name), type);
  }

  /** A field of this struct, or null if there is none of that name. */
  public @Nullable FieldPath field(String name) {
    int index = type.indexOf(name);
    return index < 0 ? null : then(type.names().get(index), index);
  }

  /** This list's element, which is NULL if the list is too short. */
  public FieldPath element(int index) {
    return then(new Use.Subscript((long) index), 0);
  }

  /** This map's value for a key, which is one of {@link Scalars}' objects. */
  public FieldPath value(Object key) {
    return then(new Use.Subscript(key), 1);
  }

  FieldPath anyElement() {
    return then(Use.Mark.EACH, 0);
  }

  private FieldPath then(Object step, int child) {
    return new FieldPath(this, use.then(step), type.child(child));
  }

  public Use use() {
    return use;
  }

  public DataType type() {
    return type;
  }

  /** The name of the top-level column. */
  public String column() {
    return use.column();
  }

  public boolean isColumn() {
    return parent == null;
  }

  /** The value that this one lies in, or null for a column. */
  public @Nullable FieldPath parent() {
    return parent;
  }

  /** The name of this column or struct's field. */
  public String name() {
    return (String) use.lastStep();
  }

  /** The index of this element, or the key of this map's value. */
  Object subscript() {
    return ((Use.Subscript) use.lastStep()).value;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FieldPath && use.equals(((FieldPath) other).use);
  }

  @Override
  public int hashCode() {
    return use.hashCode();
  }

  @Override
  public String toString() {
    return use.toString();
  }
}
