package dev.inlay.internal.schema;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.schema.FileField.Shape;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A table type paired with the file field that fills it. Fields match by name, ignoring case. */
public final class Binding {
  private final String name;
  private final DataType type;
  private final @Nullable FileField source;
  private final List<Binding> children;
  private final Projection used;

  private final @Nullable VariantPart part;

  Binding(
      String name,
      DataType type,
      @Nullable FileField source,
      List<Binding> children,
      Projection used,
      @Nullable VariantPart part) {
    this.part = part;
    this.used = used;
    this.name = name;
    this.type = type;
    this.source = source;
    this.children = children;
  }

  /**
   * Binds a column or field.
   *
   * @param name its dotted name, for messages
   * @param source null if the file lacks it
   * @param used null if the scan does not use it
   */
  public static Binding of(
      String name, DataType type, @Nullable FileField source, @Nullable Projection used)
      throws SchemaException {
    if (source == null || used == null || isAlwaysNull(source)) {
      return new Binding(name, type, null, Collections.emptyList(), Projection.ALL, null);
    }
    if (source.isVariant()) {
      return VariantPart.bind(name, type, new Shredding(source, name), used, null);
    }
    if (!fits(type, source)) {
      throw mismatch(name, source, type);
    }
    List<Binding> children = new ArrayList<>();
    if (type.kind() == Kind.STRUCT) {
      FieldIndex fields = new FieldIndex(source);
      for (int i = 0; i < type.names().size(); i++) {
        String field = type.names().get(i);
        Projection usedOfField = used.field(field);
        FileField match = usedOfField == null ? null : fields.find(field, name + "." + field);
        children.add(of(name + "." + field, type.child(i), match, usedOfField));
      }
    } else if (type.kind() == Kind.ARRAY) {
      children.add(of(name, type.child(0), elementFor(type.child(0), source), used.element()));
    } else if (type.kind() == Kind.MAP) {
      List<FileField> entry = source.element().children();
      children.add(of(name + ".key", type.child(0), entry.get(0), Projection.ALL));
      children.add(
          of(
              name + ".value",
              type.child(1),
              entry.size() > 1 ? entry.get(1) : null,
              used.element()));
    }
    return new Binding(name, type, source, children, used, null);
  }

  private static boolean isAlwaysNull(FileField field) {
    return field.shape() == Shape.LEAF
        && field.column().type().meaning() == StoredType.Meaning.ALWAYS_NULL;
  }

  private static boolean fits(DataType type, FileField field) {
    if (field.isVariant()) {
      return true;
    }
    switch (type.kind()) {
      case STRUCT:
        return field.shape() == Shape.STRUCT;
      case ARRAY:
        return field.shape() == Shape.LIST || field.shape() == Shape.MAP;
      case MAP:
        // Thrift and Protobuf writers store a map as an unmarked list of key and value.
        return field.shape() == Shape.MAP
            || (field.shape() == Shape.LIST
                && namesOf(field.element()).equals(Arrays.asList("key", "value")));
      default:
        return field.shape() == Shape.LEAF;
    }
  }

  private static List<String> namesOf(FileField field) {
    return field.children().stream()
        .map(child -> child.name().toLowerCase(Locale.ROOT))
        .collect(Collectors.toList());
  }

  /** The format's rules pick the element, unless only its other reading has the declared shape. */
  private static FileField elementFor(DataType type, FileField list) {
    FileField other = list.otherElement();
    boolean otherFits =
        other != null
            && fits(type, other)
            && (type.kind() != Kind.STRUCT || !Collections.disjoint(namesOf(other), type.names()));
    return other != null && otherFits && !fits(type, list.element()) ? other : list.element();
  }

  /** The error for a field that cannot be read as the declared type. */
  public static SchemaException mismatch(String name, FileField source, DataType declared) {
    return new SchemaException(
        "column "
            + name
            + " is "
            + source
            + " in the file, which cannot be read as "
            + declared
            + ". Declare the file's type, or rewrite the file.");
  }

  public String name() {
    return name;
  }

  public DataType type() {
    return type;
  }

  /** The field to decode, or null if this binding reads as NULL. */
  public @Nullable FileField source() {
    return source;
  }

  public Projection used() {
    return used;
  }

  /** Null outside a VARIANT. */
  public @Nullable VariantPart part() {
    return part;
  }

  /** Whether its source is no plain column of its values, and its children are not its type's. */
  public boolean isComputed() {
    return part != null && part.mode != VariantPart.Mode.DIRECT;
  }

  /** One binding for each child of the type. */
  public List<Binding> children() {
    return children;
  }

  /** The column whose levels give this field's shape when none of its children is read. */
  public LeafColumn shapeColumn() {
    return requireNonNull(source).cheapestColumn();
  }
}
