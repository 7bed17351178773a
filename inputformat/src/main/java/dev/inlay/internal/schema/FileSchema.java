package dev.inlay.internal.schema;

import dev.inlay.internal.schema.FileField.Shape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnCryptoMetaData;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Builds {@link FileField}s from a footer, by the format's backward-compatibility rules. */
public final class FileSchema {
  /** Levels are held in one byte each. A standard list or map uses two levels of groups. */
  public static final int MAX_DEPTH = 255;

  private static final int MAX_DECIMAL_DIGITS = 1000;

  private final Iterator<SchemaElement> elements;
  private final List<ColumnChunk> firstChunks;

  /** Spark 4.0 names its VARIANTs only in its own schema, as a type, elementType or valueType. */
  private final boolean hasUnmarkedVariants;

  private final FileField root;
  private int columnCount;

  public FileSchema(FileMetaData footer) throws SchemaException {
    elements = footer.schema.iterator();
    firstChunks =
        footer.row_groups.isEmpty() ? Collections.emptyList() : footer.row_groups.get(0).columns;
    hasUnmarkedVariants =
        footer.key_value_metadata != null
            && footer.key_value_metadata.stream()
                .anyMatch(
                    pair ->
                        pair.key.equals("org.apache.spark.sql.parquet.row.metadata")
                            && String.valueOf(pair.value).contains("ype\":\"variant\""));
    Group message = parse(null);
    if (elements.hasNext()) {
      throw malformed("it has fields outside the message");
    }
    root = struct(message);
  }

  /** The message, as a struct of the top-level columns. */
  public FileField root() {
    return root;
  }

  public int columnCount() {
    return columnCount;
  }

  /** An element of the footer's schema, with its place in the tree. */
  private static final class Group {
    final SchemaElement element;
    final List<Group> children = new ArrayList<>();
    final String path;
    final int depth;
    final int definition;
    final int repetition;
    @Nullable LeafColumn column;

    Group(SchemaElement element, @Nullable Group parent) {
      this.element = element;
      // Some writers leave out REQUIRED, which is Thrift's zero. Arrow and DuckDB read it so.
      boolean required =
          element.repetition_type == null
              || element.repetition_type == FieldRepetitionType.REQUIRED;
      path = parent == null || parent.depth == 0 ? element.name : parent.path + "." + element.name;
      depth = parent == null ? 0 : parent.depth + 1;
      definition = parent == null ? 0 : parent.definition + (required ? 0 : 1);
      repetition = parent == null ? 0 : parent.repetition + (isRepeated() ? 1 : 0);
    }

    boolean isRepeated() {
      return element.repetition_type == FieldRepetitionType.REPEATED;
    }

    boolean wrapsOneRepeatedField() {
      return children.size() == 1 && children.get(0).isRepeated();
    }
  }

  private Group parse(@Nullable Group parent) throws SchemaException {
    if (!elements.hasNext()) {
      throw malformed("it has fewer fields than its groups announce");
    }
    Group group = new Group(elements.next(), parent);
    SchemaElement element = group.element;
    if (group.depth > MAX_DEPTH) {
      throw new SchemaException(
          "its schema is nested deeper than the limit of "
              + MAX_DEPTH
              + " levels. Flatten the data.");
    }
    if (parent != null && element.num_children == 0 && element.type != null) {
      group.column = column(group);
    }
    for (int i = 0; i < element.num_children; i++) {
      Group child = parse(group);
      // A group without leaves stores nothing, not even whether it is NULL.
      if (child.column != null || !child.children.isEmpty()) {
        group.children.add(child);
      }
    }
    return group;
  }

  private LeafColumn column(Group leaf) throws SchemaException {
    StoredType type = new StoredType(leaf.element);
    if (type.physical() == Type.FIXED_LEN_BYTE_ARRAY && type.length() < 0) {
      throw malformed("column " + leaf.path + " has a negative length");
    }
    if (type.meaning() == StoredType.Meaning.DECIMAL
        && (type.precision() < 1
            || type.precision() > MAX_DECIMAL_DIGITS
            || type.scale() < 0
            || type.scale() > type.precision())) {
      throw malformed("column " + leaf.path + " is " + type);
    }
    ColumnCryptoMetaData encryption =
        columnCount < firstChunks.size() ? firstChunks.get(columnCount).crypto_metadata : null;
    boolean hasOwnKey = encryption != null && encryption.isSetENCRYPTION_WITH_COLUMN_KEY();
    return new LeafColumn(
        columnCount++, leaf.path, type, leaf.definition, leaf.repetition, hasOwnKey);
  }

  /** A repeated field outside a list or map is a required list of required elements. */
  private FileField field(Group group) {
    return group.isRepeated()
        ? FileField.repeated(
            group.element.name, Shape.LIST, group.definition - 1, value(group), null)
        : value(group);
  }

  /** One occurrence of a field, whatever its repetition. */
  private FileField value(Group group) {
    if (group.column != null) {
      return FileField.leaf(group.element.name, group.column);
    }
    if (group.wrapsOneRepeatedField()) {
      LogicalType logical = group.element.logicalType;
      ConvertedType converted = group.element.converted_type;
      if (converted == ConvertedType.LIST || (logical != null && logical.isSetLIST())) {
        return list(group);
      }
      int entryFields = group.children.get(0).children.size();
      boolean map =
          converted == ConvertedType.MAP
              || converted == ConvertedType.MAP_KEY_VALUE
              || (logical != null && logical.isSetMAP());
      if (map && (entryFields == 1 || entryFields == 2)) {
        return map(group);
      }
    }
    FileField struct = struct(group);
    LogicalType logical = group.element.logicalType;
    boolean isVariant =
        logical == null
            ? hasUnmarkedVariants && Shredding.looksLikeVariant(struct)
            : logical.isSetVARIANT();
    return isVariant ? FileField.variant(struct) : struct;
  }

  private FileField struct(Group group) {
    List<FileField> fields = group.children.stream().map(this::field).collect(Collectors.toList());
    return FileField.struct(group.element.name, group.definition, fields);
  }

  private FileField list(Group list) {
    Group repeated = list.children.get(0);
    String name = list.element.name;
    FileField whole = value(repeated);
    if (repeated.children.size() != 1 || repeated.wrapsOneRepeatedField()) {
      return FileField.repeated(name, Shape.LIST, list.definition, whole, null);
    }
    FileField inner = whole.children().get(0);
    boolean twoLevel =
        repeated.element.name.equals("array") || repeated.element.name.equals(name + "_tuple");
    return FileField.repeated(
        name, Shape.LIST, list.definition, twoLevel ? whole : inner, twoLevel ? inner : whole);
  }

  private FileField map(Group map) {
    FileField entry = struct(map.children.get(0));
    List<FileField> fields = entry.children();
    if (fields.size() == 2
        && fields.get(1).name().equals("key")
        && fields.get(0).name().equals("value")) {
      Collections.reverse(fields);
    }
    return FileField.repeated(map.element.name, Shape.MAP, map.definition, entry, null);
  }

  private static SchemaException malformed(String why) {
    return new SchemaException("its schema is corrupt: " + why + ". Restore or rewrite the file.");
  }
}
