package dev.inlay.filter;

import static java.util.Objects.requireNonNull;

import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import dev.inlay.type.Dictionaries;
import dev.inlay.type.Use;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/** A column, or a value reached from one through struct fields and constant subscripts. */
public final class FieldPath {
  private static final int[] IN_ORDER =
      IntStream.range(0, VectorizedRowBatch.DEFAULT_SIZE).toArray();

  private final @Nullable FieldPath parent;

  /** A column or field's name, a list's index, a map's key, or null for any element of a list. */
  private final @Nullable Object step;

  private final DataType type;

  private FieldPath(@Nullable FieldPath parent, @Nullable Object step, DataType type) {
    this.parent = parent;
    this.step = step;
    this.type = type;
  }

  public static FieldPath column(String name, DataType type) {
    return new FieldPath(null, name, type);
  }

  /** A field of this struct, or null if there is none of that name. */
  public @Nullable FieldPath field(String name) {
    int index = type.indexOf(name);
    return index < 0 ? null : new FieldPath(this, type.names().get(index), type.child(index));
  }

  /** This list's element, which is NULL if the list is too short. */
  public FieldPath element(int index) {
    return new FieldPath(this, index, type.child(0));
  }

  /** This map's value for a key, which is one of {@link Scalars}' objects. */
  public FieldPath value(Object key) {
    return new FieldPath(this, key, type.child(1));
  }

  FieldPath anyElement() {
    return new FieldPath(this, null, type.child(0));
  }

  public DataType type() {
    return type;
  }

  /** The name of the top-level column. */
  public String column() {
    return parent == null ? (String) requireNonNull(step) : parent.column();
  }

  public boolean isColumn() {
    return parent == null;
  }

  /** Whether no list or map lies on the way here. */
  boolean isReachedByFields() {
    return parent == null || (parent.type.kind() == Kind.STRUCT && parent.isReachedByFields());
  }

  /** The value that this one lies in, or null for a column. */
  public @Nullable FieldPath parent() {
    return parent;
  }

  /** The name, index or key that leads here from the parent. */
  public @Nullable Object step() {
    return step;
  }

  /** The use of this field in every element of any list or map on the way. */
  public Use use() {
    return parent == null
        ? Use.of(column())
        : parent
            .use()
            .then(parent.type.kind() == Kind.STRUCT ? requireNonNull(step) : Use.Mark.EACH);
  }

  /** Finds a field's vector in a batch, and each row's slot in it, or -1 where it has none. */
  interface Locator {
    ColumnVector locate(ColumnVector[] columns, int rows, int[] slots);
  }

  Locator bind(DataType columns, Dictionaries dictionaries) {
    if (parent == null) {
      int column = columns.indexOf(column());
      return (vectors, rows, slots) -> {
        if (vectors[column].isRepeating) {
          Arrays.fill(slots, 0, rows, 0);
        } else {
          System.arraycopy(IN_ORDER, 0, slots, 0, rows);
        }
        return vectors[column];
      };
    }
    Locator outer = parent.bind(columns, dictionaries);
    Step inner = step(parent.typeIn(columns), dictionaries);
    return (vectors, rows, slots) -> inner.descend(outer.locate(vectors, rows, slots), rows, slots);
  }

  /** Sets the slots that are NULL to -1, with no branch to mispredict. */
  static void dropNulls(ColumnVector vector, int rows, int[] slots) {
    boolean[] isNull = vector.isNull;
    for (int row = 0, end = vector.noNulls ? 0 : rows; row < end; row++) {
      slots[row] |= -(isNull[slots[row] & ~(slots[row] >> 31)] ? 1 : 0);
    }
  }

  /** A batch may hold only some fields of a struct. */
  private DataType typeIn(DataType columns) {
    DataType outer = parent == null ? columns : parent.typeIn(columns);
    return outer.child(
        outer.kind() == Kind.STRUCT
            ? outer.indexOf((String) requireNonNull(step))
            : outer.children().size() - 1);
  }

  private interface Step {
    ColumnVector descend(ColumnVector vector, int rows, int[] slots);
  }

  private Step step(DataType outer, Dictionaries dictionaries) {
    if (outer.kind() == Kind.STRUCT) {
      int field = outer.indexOf((String) requireNonNull(step));
      // The fields of a NULL struct are NULL themselves, so its slots need no dropping.
      return (vector, rows, slots) -> ((StructColumnVector) vector).fields[field];
    }
    if (outer.kind() == Kind.ARRAY) {
      int index = (Integer) requireNonNull(step);
      return (vector, rows, slots) -> {
        ListColumnVector lists = (ListColumnVector) vector;
        dropNulls(lists, rows, slots);
        for (int row = 0; row < rows; row++) {
          int slot = slots[row];
          slots[row] =
              slot < 0 || index < 0 || index >= lists.lengths[slot]
                  ? -1
                  : (int) lists.offsets[slot] + index;
        }
        return lists.child;
      };
    }
    OncePerEntry keys =
        new OncePerEntry(
            Ranges.of(outer.child(0), Comparison.EQUAL, requireNonNull(step)).bind(outer.child(0)),
            dictionaries);
    return (vector, rows, slots) -> {
      MapColumnVector maps = (MapColumnVector) vector;
      dropNulls(maps, rows, slots);
      ValueSet.SlotTest isKey = keys.on(maps.keys);
      for (int row = 0; row < rows; row++) {
        slots[row] = slots[row] < 0 ? -1 : isKey.find(maps, slots[row], maps.keys);
      }
      return maps.values;
    };
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FieldPath
        && Objects.equals(parent, ((FieldPath) other).parent)
        && Objects.equals(step, ((FieldPath) other).step);
  }

  @Override
  public int hashCode() {
    return Objects.hash(parent, step);
  }

  @Override
  public String toString() {
    return parent == null
        ? column()
        : parent + (parent.type.kind() == Kind.STRUCT ? "." + step : "[" + step + "]");
  }
}
