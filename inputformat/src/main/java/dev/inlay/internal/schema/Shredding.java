package dev.inlay.internal.schema;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.schema.FileField.Shape;
import dev.inlay.internal.schema.StoredType.Meaning;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * The columns of one position in a VARIANT: the whole, a field of an object, or the elements of an
 * array. Values of one kind may be in {@code typed_value}, and all others are encoded in {@code
 * value}. An object's {@code value} also holds the fields that are not shredded.
 */
public final class Shredding {
  private static final String METADATA = "metadata";
  private static final String VALUE = "value";
  private static final String TYPED = "typed_value";

  final FileField group;
  final @Nullable FileField value;
  final @Nullable FileField typed;
  private final String column;

  /** The column's name is for messages. */
  Shredding(FileField group, String column) throws SchemaException {
    this.group = group;
    this.column = column;
    value = group.child(VALUE);
    typed = group.child(TYPED);
    if (group.shape() != Shape.STRUCT || (value == null && typed == null)) {
      throw invalid(group.name() + " has neither a value nor a typed_value");
    }
    if (value != null && !isBinary(value)) {
      throw invalid("its value is " + value);
    }
    if (typed != null && !isShreddedType(typed)) {
      throw invalid("it is shredded into a type that no variant has");
    }
  }

  static boolean looksLikeVariant(FileField struct) {
    FileField metadata = struct.child(METADATA);
    return metadata != null
        && isBinary(metadata)
        && metadata.definitionLevel() == struct.definitionLevel()
        && struct.children().size() > 1
        && struct.children().stream()
            .allMatch(child -> Arrays.asList(METADATA, VALUE, TYPED).contains(child.name()));
  }

  private static boolean isBinary(FileField field) {
    return field.shape() == Shape.LEAF
        && field.column().type().physical() == Type.BYTE_ARRAY
        && field.column().type().meaning() == Meaning.PHYSICAL;
  }

  private static boolean isShreddedType(FileField typed) {
    if (typed.shape() != Shape.LEAF) {
      return typed.shape() != Shape.MAP;
    }
    StoredType type = typed.column().type();
    switch (type.meaning()) {
      case PHYSICAL:
        return type.physical() != Type.INT96 && type.physical() != Type.FIXED_LEN_BYTE_ARRAY;
      case DECIMAL:
        return type.precision() <= DataType.MAX_PRECISION;
      case UNSIGNED:
      case FLOAT16:
      case ALWAYS_NULL:
        return false;
      default:
        return true;
    }
  }

  private SchemaException invalid(String why) {
    return new SchemaException(
        "column "
            + column
            + " is not a valid VARIANT: "
            + why
            + ". Rewrite the file, or declare the column as the struct that is stored.");
  }

  /** The names of the keys, which only the whole has. */
  FileField metadata() throws SchemaException {
    FileField metadata = group.child(METADATA);
    if (metadata == null || !isBinary(metadata)) {
      throw invalid("it has no binary metadata");
    }
    return metadata;
  }

  boolean isTypedAs(Shape shape) {
    return typed != null && typed.shape() == shape;
  }

  /** The groups of the shredded fields; none unless this is shredded as an object. */
  List<FileField> fields() {
    return isTypedAs(Shape.STRUCT) ? requireNonNull(typed).children() : Collections.emptyList();
  }

  Shredding element() throws SchemaException {
    return new Shredding(requireNonNull(typed).element(), column);
  }

  /** The type that holds what a VARIANT has shredded. What is not shredded is VOID. */
  public static DataType typeOf(FileField variant) throws SchemaException {
    return new Shredding(variant, variant.name()).type();
  }

  private DataType type() throws SchemaException {
    if (typed == null || typed.shape() == Shape.LEAF) {
      return typed == null ? DataType.of(Kind.VOID) : typed.column().type().naturalType();
    }
    if (typed.shape() == Shape.LIST) {
      return DataType.array(element().type());
    }
    Map<String, DataType> fields = new LinkedHashMap<>();
    for (FileField field : fields()) {
      fields.put(field.name().toLowerCase(Locale.ROOT), new Shredding(field, column).type());
    }
    return DataType.struct(fields);
  }
}
