package dev.inlay.internal.schema;

import static java.util.Objects.requireNonNull;

import dev.inlay.type.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A field of a file, with the format's many list and map layouts reduced to one of each.
 *
 * <p>A map is a list whose element is a struct of key and value. An element of a list is present
 * from one definition level above the list's own.
 */
public final class FileField {
  /** What a field holds. */
  public enum Shape {
    LEAF,
    STRUCT,
    LIST,
    MAP
  }

  private final String name;
  private final Shape shape;
  private final int definitionLevel;
  private final List<FileField> children;
  private final @Nullable LeafColumn column;
  private final @Nullable FileField otherElement;
  private boolean variant;

  private FileField(
      String name,
      Shape shape,
      int definitionLevel,
      List<FileField> children,
      @Nullable LeafColumn column,
      @Nullable FileField otherElement) {
    this.name = name;
    this.shape = shape;
    this.definitionLevel = definitionLevel;
    this.children = children;
    this.column = column;
    this.otherElement = otherElement;
  }

  static FileField leaf(String name, LeafColumn column) {
    return new FileField(
        name, Shape.LEAF, column.maxDefinition(), Collections.emptyList(), column, null);
  }

  static FileField struct(String name, int definitionLevel, List<FileField> fields) {
    return new FileField(name, Shape.STRUCT, definitionLevel, fields, null, null);
  }

  static FileField variant(FileField struct) {
    FileField group = struct(struct.name, struct.definitionLevel, struct.children);
    group.variant = true;
    return group;
  }

  static FileField repeated(
      String name,
      Shape shape,
      int definitionLevel,
      FileField element,
      @Nullable FileField otherElement) {
    return new FileField(
        name, shape, definitionLevel, Collections.singletonList(element), null, otherElement);
  }

  /**
   * This field, with the names that the type has at the same positions, at every depth. A shape
   * that differs from the type's is left as it is, for the binding to refuse.
   */
  public FileField withFieldNamesOf(DataType type) {
    return renamed(name, type);
  }

  private FileField renamed(String newName, DataType type) {
    List<FileField> inner = children;
    FileField other = otherElement;
    if (variant && !namesStoredGroup(type)) {
      return variant(struct(newName, definitionLevel, children));
    } else if (shape == Shape.STRUCT && type.kind() == DataType.Kind.STRUCT) {
      inner = renamedChildren(type, type.names());
    } else if (shape == Shape.MAP && type.kind() == DataType.Kind.MAP) {
      FileField entry = element();
      List<FileField> parts = entry.renamedChildren(type, Arrays.asList("key", "value"));
      inner = Collections.singletonList(struct(entry.name, entry.definitionLevel, parts));
    } else if (shape != Shape.STRUCT && shape != Shape.LEAF && type.kind() == DataType.Kind.ARRAY) {
      inner = Collections.singletonList(element().withFieldNamesOf(type.child(0)));
      other = other == null ? null : other.withFieldNamesOf(type.child(0));
    }
    return new FileField(newName, shape, definitionLevel, inner, column, other);
  }

  /** Children past the last name are dropped, since their own names could match. */
  private List<FileField> renamedChildren(DataType type, List<String> names) {
    List<FileField> renamed = new ArrayList<>();
    for (int i = 0; i < Math.min(names.size(), children.size()); i++) {
      renamed.add(children.get(i).renamed(names.get(i), type.child(i)));
    }
    return renamed;
  }

  /** Whether a type asks for a VARIANT's own columns, and not for the value that they hold. */
  private static boolean namesStoredGroup(DataType type) {
    int metadata = type.indexOf("metadata");
    return type.indexOf("typed_value") >= 0
        || (metadata >= 0 && type.child(metadata).kind() == DataType.Kind.BINARY);
  }

  /**
   * This field, in which each VARIANT that is declared as its stored group is a plain struct. It
   * takes the table's whole type, since a scan may leave out the fields that tell.
   */
  public FileField asDeclared(DataType type) {
    if (variant) {
      return namesStoredGroup(type) ? struct(name, definitionLevel, children) : this;
    }
    if (!type.kind().isNested() || !hasVariant()) {
      return this;
    }
    List<FileField> inner = new ArrayList<>();
    for (FileField child : children) {
      int declared =
          type.kind() == DataType.Kind.STRUCT
              ? type.indexOf(child.name.toLowerCase(Locale.ROOT))
              : shape == Shape.STRUCT ? inner.size() : 0;
      // A map's type is that of its entry too.
      boolean isEntry = shape != Shape.STRUCT && type.kind() == DataType.Kind.MAP;
      boolean isDeclared = declared >= 0 && declared < type.children().size();
      inner.add(isDeclared ? child.asDeclared(isEntry ? type : type.child(declared)) : child);
    }
    return new FileField(name, shape, definitionLevel, inner, column, otherElement);
  }

  private boolean hasVariant() {
    return variant || children.stream().anyMatch(FileField::hasVariant);
  }

  /** Whether this struct is the stored group of a VARIANT. */
  public boolean isVariant() {
    return variant;
  }

  /** The child with exactly this name, or null. */
  @Nullable FileField child(String exactName) {
    return children.stream().filter(child -> child.name.equals(exactName)).findAny().orElse(null);
  }

  /** The name as the file spells it. */
  public String name() {
    return name;
  }

  public Shape shape() {
    return shape;
  }

  /** The lowest definition level at which this field is not NULL. */
  public int definitionLevel() {
    return definitionLevel;
  }

  /** A struct's fields. */
  public List<FileField> children() {
    return children;
  }

  /** A list's element, or a map's entry. */
  public FileField element() {
    return children.get(0);
  }

  /** The second reading of a repeated group with one field: as a struct, or as that field. */
  @Nullable FileField otherElement() {
    return otherElement;
  }

  public LeafColumn column() {
    return requireNonNull(column, "not a leaf");
  }

  /** The leaf below this field whose levels are the cheapest to read. */
  LeafColumn cheapestColumn() {
    if (shape == Shape.LEAF) {
      return column();
    }
    return children.stream()
        .map(FileField::cheapestColumn)
        .min(
            Comparator.comparing(LeafColumn::hasOwnKey)
                .thenComparingInt(LeafColumn::maxRepetition)
                .thenComparing(leaf -> leaf.type().isBinary()))
        .orElseThrow(() -> new IllegalStateException("groups without leaves are dropped"));
  }

  @Override
  public String toString() {
    if (variant) {
      return "variant";
    }
    switch (shape) {
      case LEAF:
        return column().type().toString();
      case LIST:
        return "array<" + element() + ">";
      case MAP:
        return element().children.stream()
            .map(FileField::toString)
            .collect(Collectors.joining(",", "map<", ">"));
      default:
        return children.stream()
            .map(field -> field.name + ":" + field)
            .collect(Collectors.joining(",", "struct<", ">"));
    }
  }
}
