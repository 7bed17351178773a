package dev.inlay.internal.parquet.assemble;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.parquet.decode.DecodeException;
import dev.inlay.internal.parquet.decode.Values;
import dev.inlay.internal.parquet.variant.JsonText;
import dev.inlay.internal.parquet.variant.Key;
import dev.inlay.internal.parquet.variant.ScalarConverter;
import dev.inlay.internal.parquet.variant.Variant;
import dev.inlay.internal.schema.Binding;
import dev.inlay.internal.schema.Projection;
import dev.inlay.internal.schema.StoredType;
import dev.inlay.internal.schema.VariantTypes;
import dev.inlay.internal.time.TimeRules;
import dev.inlay.internal.vector.DictionaryStrings;
import dev.inlay.internal.vector.Vectors;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.time.DateTimeException;
import java.util.Collections;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.jspecify.annotations.Nullable;

/** Stores variants as one declared type, a slot at a time, in slots that are NULL until then. */
final class VariantWriter {
  /** About what a slot of any type takes. */
  private static final int BYTES_PER_SLOT = 24;

  private final String name;
  private final DataType type;
  private final Projection used;
  private final BatchWeight weight;

  /** Whether a scalar is spelt as JSON too, as the whole of a VARIANT is. */
  private final boolean isJson;

  /** One for each child of the type; null where that is not used. */
  private final @Nullable VariantWriter[] children;

  private final Map<String, Integer> usedFields = new HashMap<>();
  private final Values scalar = new Values();
  private final ScalarConverter converter;
  private final VectorWriter writer;
  private final JsonText json;

  VariantWriter(Binding binding, boolean isWhole, TimeRules time, BatchWeight weight) {
    this(binding.name(), binding.type(), binding.used(), isWhole, time, new JsonText(time), weight);
  }

  private VariantWriter(
      String name,
      DataType type,
      Projection used,
      boolean isWhole,
      TimeRules time,
      JsonText json,
      BatchWeight weight) {
    this.name = name;
    this.type = type;
    this.used = used;
    this.json = json;
    this.weight = weight;
    isJson = isWhole && type.kind().isText();
    converter = new ScalarConverter(type, time);
    writer = new VectorWriter(type, weight);
    scalar.reserve(1);
    children = new VariantWriter[type.children().size()];
    for (int i = 0; i < children.length; i++) {
      String field = type.kind() == Kind.STRUCT ? type.names().get(i) : null;
      Projection part =
          field != null
              ? used.field(field)
              : i == children.length - 1 ? used.element() : Projection.ALL;
      if (part != null) {
        String partName = field == null ? name : name + "." + field;
        children[i] = new VariantWriter(partName, type.child(i), part, false, time, json, weight);
        usedFields.put(field, i);
      }
    }
  }

  /** Starts a batch. */
  void begin() {
    writer.begin();
    for (VariantWriter child : children) {
      if (child != null) {
        child.begin();
      }
    }
  }

  /** Stores a value, or leaves NULL for a missing one. The vector has {@code slots} in use. */
  void write(@Nullable Variant value, ColumnVector out, int slot, int slots)
      throws ColumnException {
    if (value == null || (value.shape() == Variant.Shape.NULL && !isJson)) {
      return;
    }
    try {
      Kind kind = type.kind();
      if (kind.isText() && (isJson || value.shape() != Variant.Shape.SCALAR)) {
        json.load(value, isJson ? used : Projection.ALL, scalar);
        store(VariantTypes.STRING, out, slot, slots);
      } else if (value.shape() == Variant.Shape.SCALAR) {
        store(value.load(scalar), out, slot, slots);
      } else if (value.shape() == Variant.Shape.ARRAY && kind == Kind.ARRAY) {
        writeElements(value, (ListColumnVector) out, slot);
      } else if (value.shape() == Variant.Shape.OBJECT && kind == Kind.MAP) {
        writeEntries(value, (MapColumnVector) out, slot);
      } else if (value.shape() == Variant.Shape.OBJECT && kind == Kind.STRUCT) {
        writeFields(value, Collections.emptySet(), (StructColumnVector) out, slot, slots);
      } else {
        throw ScalarConverter.misfit("an " + value.shape().name().toLowerCase(Locale.ROOT), type);
      }
      out.isNull[slot] = false;
    } catch (ArithmeticException | DateTimeException e) {
      throw new ColumnException(name, ScalarConverter.misfit("a value out of range", type));
    } catch (DecodeException e) {
      throw new ColumnException(name, e);
    }
  }

  private void store(StoredType stored, ColumnVector out, int slot, int slots) {
    converter.apply(stored, scalar);
    if (out instanceof DictionaryStrings) {
      ((DictionaryStrings) out).dropIds(slots);
    }
    writer.write(scalar, false, 1, out, slot, null);
  }

  /** Stores an object's members in the fields of their names, except those that are given. */
  void writeFields(Variant object, Set<String> except, StructColumnVector out, int slot, int slots)
      throws ColumnException {
    for (int i = 0, size = object.size(); i < size; i++) {
      Key key = object.key(i);
      Integer field = usedFields.get(key.lowerCase);
      Variant member = field == null || except.contains(key.text) ? null : object.child(i);
      if (field == null || member == null || member.shape() == Variant.Shape.NULL) {
        continue;
      }
      if (!out.fields[field].isNull[slot]) {
        throw new DecodeException(
            "an object in its VARIANT has two members named "
                + key.lowerCase
                + ", ignoring case. Declare that part as a map or as string.");
      }
      requireNonNull(children[field]).write(member, out.fields[field], slot, slots);
    }
  }

  private void writeElements(Variant array, ListColumnVector out, int slot) throws ColumnException {
    int count = Math.min(array.size(), used.elementLimit());
    int first = extend(out, out.child, slot, count);
    VariantWriter element = children[0];
    for (int i = 0; element != null && i < count; i++) {
      element.write(array.child(i), out.child, first + i, first + count);
    }
  }

  /** Of keys that repeat, as they can once they are cut to a VARCHAR, the first stays. */
  private void writeEntries(Variant object, MapColumnVector out, int slot) throws ColumnException {
    Set<Object> usedKeys = used.keys();
    VariantWriter keys = requireNonNull(children[0]);
    VariantWriter values = children[1];
    int first = extend(out, out.values, slot, object.size());
    Vectors.reserve(out.keys, out.childCount);
    int next = first;
    for (int index : Key.order(object)) {
      Key key = object.key(index);
      Variant member = usedKeys == null || usedKeys.contains(key.text) ? object.child(index) : null;
      if (member != null) {
        key.load(keys.scalar);
        keys.store(VariantTypes.STRING, out.keys, next, next);
        if (next > first && Vectors.equal(out.keys, next - 1, out.keys, next)) {
          continue;
        }
        if (values != null) {
          values.write(member, out.values, next, out.childCount);
        }
        next++;
      }
    }
    out.lengths[slot] = (long) next - first;
    out.childCount = next;
  }

  /** Gives a list or a map some NULL values after all others, and returns the first. */
  private int extend(MultiValuedColumnVector out, ColumnVector values, int slot, int count) {
    weight.add((long) count * BYTES_PER_SLOT * leavesOf(type));
    int first = out.childCount;
    out.offsets[slot] = first;
    out.lengths[slot] = count;
    out.childCount += count;
    Vectors.fillWithNulls(values, first, out.childCount);
    return first;
  }

  private static int leavesOf(DataType type) {
    int leaves = 1;
    for (DataType child : type.children()) {
      leaves += child.kind() == Kind.STRUCT ? leavesOf(child) : 1;
    }
    return leaves;
  }
}
