package dev.inlay.internal.schema;

import static java.util.Objects.requireNonNull;

import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The table type that holds the values of one file, and of several. */
public final class Inference {
  private Inference() {}

  /** The type of a file's field. Columns that hold only nulls stay VOID until {@link #finish}. */
  public static DataType typeOf(FileField field) throws SchemaException {
    return typeOf(field, path -> true);
  }

  /**
   * The same, where only some fields will be read. Fields whose names differ only in case are an
   * error if they are read, and otherwise one VOID field.
   *
   * @param isRead takes the names that lead to a field
   */
  public static DataType typeOf(FileField field, Predicate<List<String>> isRead)
      throws SchemaException {
    return typeOf(field, Collections.emptyList(), isRead);
  }

  private static DataType typeOf(FileField field, List<String> path, Predicate<List<String>> isRead)
      throws SchemaException {
    if (field.isVariant()) {
      return DataType.of(Kind.STRING);
    }
    switch (field.shape()) {
      case LEAF:
        return field.column().type().naturalType();
      case LIST:
        return DataType.array(typeOf(field.element(), path, isRead));
      case MAP:
        List<FileField> entry = field.element().children();
        if (entry.get(0).shape() != FileField.Shape.LEAF) {
          // Hive's map keys are primitive.
          return DataType.array(typeOf(field.element(), path, isRead));
        }
        DataType value =
            entry.size() > 1 ? typeOf(entry.get(1), path, isRead) : DataType.of(Kind.VOID);
        return DataType.map(typeOf(entry.get(0), path, isRead), value);
      default:
        return structOf(new FieldIndex(field), path, isRead);
    }
  }

  private static DataType structOf(
      FieldIndex index, List<String> parent, Predicate<List<String>> isRead)
      throws SchemaException {
    Map<String, DataType> fields = new LinkedHashMap<>();
    for (String name : index.names()) {
      List<String> path = new ArrayList<>(parent);
      path.add(name);
      fields.put(
          name,
          index.isAmbiguous(name) && !isRead.test(path)
              ? DataType.of(Kind.VOID)
              : typeOf(requireNonNull(index.find(name, String.join(".", path))), path, isRead));
    }
    return DataType.struct(fields);
  }

  /** The narrowest type that holds the values of both without loss. */
  public static DataType merge(DataType known, DataType added) throws SchemaException {
    return merge(known, added, "");
  }

  private static DataType merge(DataType known, DataType added, String name)
      throws SchemaException {
    if (known.equals(added) || added.kind() == Kind.VOID) {
      return known;
    }
    if (known.kind() == Kind.VOID) {
      return added;
    }
    if (known.kind() == added.kind() && known.kind().isNested()) {
      return mergeNested(known, added, name);
    }
    // Kinds are declared from narrow to wide.
    DataType wider =
        known.kind().compareTo(added.kind()) <= 0 ? widen(known, added) : widen(added, known);
    if (wider == null) {
      throw new SchemaException(
          "column "
              + name
              + " is "
              + added
              + " here, but "
              + known
              + " in an earlier file. Declare the table's columns, or rewrite the file.");
    }
    return wider;
  }

  private static DataType mergeNested(DataType known, DataType added, String name)
      throws SchemaException {
    if (known.kind() == Kind.ARRAY) {
      return DataType.array(merge(known.child(0), added.child(0), name));
    }
    if (known.kind() == Kind.MAP) {
      return DataType.map(
          merge(known.child(0), added.child(0), name + ".key"),
          merge(known.child(1), added.child(1), name + ".value"));
    }
    Map<String, DataType> fields = known.fields();
    for (Map.Entry<String, DataType> field : added.fields().entrySet()) {
      DataType earlier = fields.getOrDefault(field.getKey(), field.getValue());
      fields.put(
          field.getKey(),
          merge(
              earlier,
              field.getValue(),
              name.isEmpty() ? field.getKey() : name + "." + field.getKey()));
    }
    return DataType.struct(fields);
  }

  /**
   * A declared type with the fields that its files have gained, and with numbers of the same kind
   * as wide as theirs. Any other difference was the user's choice, and stays.
   */
  public static DataType extend(DataType declared, DataType found) {
    Kind kind = declared.kind();
    if (kind.isInteger() && found.kind().isInteger()) {
      return found.maxValue() > declared.maxValue() ? found : declared;
    }
    if (kind != found.kind()) {
      return kind == Kind.FLOAT && found.kind() == Kind.DOUBLE ? found : declared;
    }
    switch (kind) {
      case DECIMAL:
        return Optional.ofNullable(widen(declared, found)).orElse(declared);
      case ARRAY:
        return DataType.array(extend(declared.child(0), found.child(0)));
      case MAP:
        return DataType.map(
            extend(declared.child(0), found.child(0)), extend(declared.child(1), found.child(1)));
      case STRUCT:
        Map<String, DataType> fields = declared.fields();
        found.fields().forEach((name, type) -> fields.merge(name, type, Inference::extend));
        return DataType.struct(fields);
      default:
        return declared;
    }
  }

  private static @Nullable DataType widen(DataType narrow, DataType wide) {
    Kind from = narrow.kind();
    Kind to = wide.kind();
    if ((from.isInteger() && to.isInteger()) || (from == Kind.STRING && to == Kind.BINARY)) {
      return wide;
    }
    if (from.isNumber() && from != Kind.BIGINT && to.isFloating()) {
      return DataType.of(Kind.DOUBLE);
    }
    if ((from.isInteger() || from == Kind.DECIMAL) && to == Kind.DECIMAL) {
      int scale = Math.max(narrow.scale(), wide.scale());
      int precision = Math.max(narrow.wholeDigits(), wide.wholeDigits()) + scale;
      return precision <= DataType.MAX_PRECISION ? DataType.decimal(precision, scale) : null;
    }
    return null;
  }

  /** Replaces VOID, which a Hive table cannot declare, with STRING. */
  public static DataType finish(DataType type) {
    if (type.kind() == Kind.VOID) {
      return DataType.of(Kind.STRING);
    }
    return type.kind().isNested() ? type.mapChildren(Inference::finish) : type;
  }
}
