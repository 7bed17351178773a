package dev.inlay.internal.type;

import dev.inlay.InlayException;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Leaves out of a table's columns the names that Hive cannot hold. */
public final class HiveNames {
  /** Hive keeps a type as text, and has no way to quote a struct field's name in it. */
  private static final Predicate<String> IS_FIELD =
      Pattern.compile("\\A[\\p{L}\\p{Nd}_$]([\\p{L}\\p{Nd}_$ ]*[\\p{L}\\p{Nd}_$])?\\z")
          .asPredicate();

  private final List<String> leftOut = new ArrayList<>();

  private HiveNames() {}

  /**
   * The columns that can be declared. A struct with no field left goes too, as does its holder.
   *
   * @param isColumn which names the columns themselves may have
   * @param byPosition whether a gap would shift what follows it, and so is an error
   * @param notes is told of each name that is left out
   */
  public static DataType declarable(
      DataType columns, Predicate<String> isColumn, boolean byPosition, Consumer<String> notes)
      throws InlayException {
    HiveNames names = new HiveNames();
    DataType kept = names.keepFields(columns, "", isColumn);
    if (!names.leftOut.isEmpty() && (byPosition || kept == null)) {
      throw new InlayException(
          "Hive cannot declare the name of "
              + names.leftOut.get(0)
              + (byPosition ? ", and columns match by position" : ", and no other column is left")
              + ". List the columns, or rewrite the files with other names.");
    }
    names.leftOut.forEach(
        name -> notes.accept("Left out " + name + ", since Hive cannot declare that name."));
    return kept == null ? columns : kept;
  }

  private @Nullable DataType keepFields(DataType struct, String prefix, Predicate<String> isName) {
    Map<String, DataType> fields = new LinkedHashMap<>();
    for (Map.Entry<String, DataType> field : struct.fields().entrySet()) {
      String path = prefix + DataType.quote(field.getKey().replaceAll("\\p{Cntrl}", "?"));
      if (isName.test(field.getKey())) {
        fields.computeIfAbsent(field.getKey(), name -> keep(field.getValue(), path));
      } else {
        leftOut.add(path);
      }
    }
    return fields.isEmpty() ? null : DataType.struct(fields);
  }

  private @Nullable DataType keep(DataType type, String path) {
    if (type.kind() == Kind.STRUCT) {
      return keepFields(type, path + ".", IS_FIELD);
    }
    if (!type.kind().isNested()) {
      return type;
    }
    DataType value = keep(type.child(type.children().size() - 1), path);
    if (value == null) {
      return null;
    }
    return type.kind() == Kind.MAP ? DataType.map(type.child(0), value) : DataType.array(value);
  }
}
