package dev.inlay.internal.schema;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.schema.FileField.Shape;
import dev.inlay.internal.schema.StoredType.Meaning;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How a binding gets its values from one position in a VARIANT. */
public final class VariantPart {
  /** The ways. */
  public enum Mode {
    /** Its typed column is read as any column is, and then its other values are filled in. */
    DIRECT,
    /** Each value is put together from the columns of its one child, and then converted. */
    REBUILT,
    /** A part of such a child: its typed column is read as it is stored. */
    STORED,
    /** A field that is not shredded, which its object fills in. */
    RESIDUAL
  }

  public final Mode mode;

  /** Null for the whole VARIANT. */
  public final @Nullable VariantPart parent;

  public final FileField group;
  public final Binding metadata;

  /** The encoded values at this position, or null if the file has no such column. */
  public final @Nullable Binding value;

  /** The names of the fields that are shredded here, as the file spells them. */
  public final Set<String> shreddedNames;

  private final Shredding stored;

  private VariantPart(Mode mode, @Nullable VariantPart parent, Shredding stored, String name)
      throws SchemaException {
    this.mode = mode;
    this.parent = parent;
    this.stored = stored;
    group = stored.group;
    metadata = parent == null ? bytes(name, stored.metadata()) : parent.metadata;
    value = stored.value == null ? null : bytes(name, stored.value);
    shreddedNames = stored.fields().stream().map(FileField::name).collect(Collectors.toSet());
  }

  private static Binding bytes(String name, FileField column) throws SchemaException {
    return Binding.of(name, DataType.of(Kind.BINARY), column, Projection.ALL);
  }

  /**
   * Binds a VARIANT, or a position within one. The whole is JSON text if it is declared as text.
   */
  static Binding bind(
      String name, DataType type, Shredding stored, Projection used, @Nullable VariantPart parent)
      throws SchemaException {
    if ((parent == null && type.kind().isText()) || !readsDirectly(type, stored)) {
      VariantPart part = new VariantPart(Mode.REBUILT, parent, stored, name);
      Binding columns = asStored(name, stored, parent == null ? used : Projection.ALL, part);
      return new Binding(name, type, stored.group, Collections.singletonList(columns), used, part);
    }
    VariantPart part = new VariantPart(Mode.DIRECT, parent, stored, name);
    List<Binding> children = new ArrayList<>();
    if (type.kind() == Kind.ARRAY) {
      Projection element = used.element();
      children.add(
          element == null
              ? Binding.of(name, type.child(0), null, null)
              : bind(name, type.child(0), stored.element(), element, part));
    }
    for (String field : type.names()) {
      children.add(
          part.bindField(
              name + "." + field, field, type.child(children.size()), used.field(field)));
    }
    return new Binding(name, type, stored.typed, children, used, part);
  }

  private Binding bindField(String name, String field, DataType type, @Nullable Projection used)
      throws SchemaException {
    FileField shredded =
        used == null ? null : new FieldIndex(requireNonNull(stored.typed)).find(field, name);
    if (used == null || (shredded == null && value == null)) {
      return Binding.of(name, type, null, null);
    }
    return shredded != null
        ? bind(name, type, new Shredding(shredded, name), used, this)
        : new Binding(
            name,
            type,
            group,
            Collections.emptyList(),
            used,
            new VariantPart(Mode.RESIDUAL, this, stored, name));
  }

  /** Whether every value of the typed column has a form in the type. */
  private static boolean readsDirectly(DataType type, Shredding stored) {
    Kind kind = type.kind();
    if (kind == Kind.STRUCT && stored.isTypedAs(Shape.STRUCT)) {
      return type.names().stream()
          .noneMatch(new FieldIndex(requireNonNull(stored.typed))::isAmbiguous);
    }
    if (!stored.isTypedAs(Shape.LEAF)) {
      return kind == Kind.ARRAY && stored.isTypedAs(Shape.LIST);
    }
    Kind natural = requireNonNull(stored.typed).column().type().naturalType().kind();
    return kind == natural || kind.isText() || (kind.isNumber() && natural.isNumber());
  }

  /** A struct's fields are those that are shredded and used, under names that are their places. */
  private static Binding asStored(
      String name, Shredding stored, Projection used, VariantPart parent) throws SchemaException {
    VariantPart part = new VariantPart(Mode.STORED, parent, stored, name);
    List<Binding> children = new ArrayList<>();
    DataType type;
    if (stored.isTypedAs(Shape.LIST)) {
      children.add(asStored(name, stored.element(), used, part));
      type = DataType.array(children.get(0).type());
    } else if (stored.isTypedAs(Shape.STRUCT)) {
      Map<String, DataType> fields = new LinkedHashMap<>();
      for (FileField field : stored.fields()) {
        Projection member = used.member(field.name());
        if (member != null) {
          Binding child = asStored(name, new Shredding(field, name), member, part);
          fields.put(Integer.toString(children.size()), child.type());
          children.add(child);
        }
      }
      type = DataType.struct(fields);
    } else {
      type =
          stored.typed == null ? DataType.of(Kind.BOOLEAN) : asStored(stored.typed.column().type());
    }
    return new Binding(name, type, stored.typed, children, used, part);
  }

  private static DataType asStored(StoredType type) {
    if (type.meaning() == Meaning.DECIMAL || !(type.isInteger() || type.isBinary())) {
      return type.naturalType();
    }
    return DataType.of(type.isInteger() ? Kind.BIGINT : Kind.BINARY);
  }
}
