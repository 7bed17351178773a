package dev.inlay.internal.schema;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds a file struct's fields by name, ignoring case. */
public final class FieldIndex {
  private final Map<String, List<FileField>> fields = new LinkedHashMap<>();

  public FieldIndex(FileField struct) {
    for (FileField field : struct.children()) {
      fields
          .computeIfAbsent(field.name().toLowerCase(Locale.ROOT), name -> new ArrayList<>(1))
          .add(field);
    }
  }

  /** The lower-case names, in the file's order. */
  public Set<String> names() {
    return fields.keySet();
  }

  /** Whether several fields have this lower-case name. */
  boolean isAmbiguous(String name) {
    return fields.containsKey(name) && fields.get(name).size() > 1;
  }

  /** The one field with this lower-case name, or null. The column's name is for the message. */
  public @Nullable FileField find(String name, String column) throws SchemaException {
    List<FileField> matches = fields.get(name);
    if (matches != null && matches.size() > 1) {
      throw new SchemaException(
          "column "
              + column
              + " is ambiguous: the file has "
              + matches.stream()
                  .map(field -> field.name() + " " + field)
                  .collect(Collectors.joining(" and "))
              + ". Leave it out of the columns that are declared or read, or rewrite the file with distinct names.");
    }
    return matches == null ? null : matches.get(0);
  }
}
