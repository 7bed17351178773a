package dev.inlay.internal.hive.rewrite;

import dev.inlay.internal.hive.table.Syntax;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.antlr.runtime.tree.Tree;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.CharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/**
 * What the names in a statement can stand for, before Hive has resolved them. Scopes are ignored: a
 * name may be any column or field that is so called, and anything at all if it is also an alias.
 */
final class ColumnNames {
  /** What explode and posexplode call their columns if the statement does not. */
  private static final List<String> DEFAULT_ALIASES = Arrays.asList("col", "key", "value", "val");

  private final Set<String> storedColumns = new HashSet<>();
  private final Map<String, List<TypeInfo>> types = new HashMap<>();
  private final Set<String> aliases = new HashSet<>(DEFAULT_ALIASES);
  private final Set<String> charFields = new HashSet<>();

  /** The aliases that the statement spells out. */
  private final Set<String> computedNames;

  ColumnNames(StatementTables tables) {
    for (Table table : tables.storedTables()) {
      List<FieldSchema> columns = new ArrayList<>(table.getSd().getCols());
      columns.addAll(table.getPartCols());
      for (FieldSchema column : columns) {
        storedColumns.add(column.getName());
        try {
          declare(column.getName(), TypeInfoUtils.getTypeInfoFromTypeString(column.getType()));
        } catch (IllegalArgumentException e) {
          // Another format's SerDe may keep the true type elsewhere.
          aliases.add(column.getName());
        }
      }
    }
    for (Tree named : tables.findAll("TOK_SELEXPR", "TOK_TABCOLNAME", "TOK_ALIASLIST")) {
      for (Tree alias : Syntax.children(named)) {
        if (alias.getChildCount() == 0
            && !Syntax.identifier(alias).equals(lastName(named.getChild(0)))) {
          aliases.add(Syntax.identifier(alias));
        }
      }
    }
    for (Tree declared : tables.findAll("TOK_TABCOL")) {
      aliases.add(Syntax.identifier(declared.getChild(0)));
    }
    computedNames = new HashSet<>(aliases);
    // SELECT items.qty gives a list the name of a number.
    for (Tree item : tables.findAll("TOK_SELEXPR")) {
      if (Syntax.is(item.getChild(0), ".") && typesOf(item.getChild(0)).isEmpty()) {
        aliases.add(lastName(item.getChild(0)));
      }
    }
  }

  private void declare(String name, TypeInfo type) {
    types.computeIfAbsent(name, unseen -> new ArrayList<>()).add(type);
    declareFields(type);
  }

  private void declareFields(TypeInfo type) {
    if (type instanceof ListTypeInfo) {
      declareFields(((ListTypeInfo) type).getListElementTypeInfo());
    } else if (type instanceof MapTypeInfo) {
      declareFields(((MapTypeInfo) type).getMapValueTypeInfo());
    }
    for (String field : fieldNames(type)) {
      TypeInfo fieldType = ((StructTypeInfo) type).getStructFieldTypeInfo(field);
      declare(field, fieldType);
      if (fieldType instanceof CharTypeInfo) {
        charFields.add(field);
      }
    }
  }

  /** None, unless it is a struct. The type's own getter links with only some versions of Hive. */
  static List<String> fieldNames(TypeInfo type) {
    List<String> names = new ArrayList<>();
    if (type instanceof StructTypeInfo) {
      for (StructField field :
          ((StructObjectInspector) TypeInfoUtils.getStandardJavaObjectInspectorFromTypeInfo(type))
              .getAllStructFieldRefs()) {
        names.add(field.getFieldName().toLowerCase(Locale.ROOT));
      }
    }
    return names;
  }

  /** The names of the top-level columns of the tables that hold data. */
  Set<String> storedColumns() {
    return storedColumns;
  }

  /** Every type that {@code name} or {@code qualifier.name} can have. Empty means unknown. */
  List<TypeInfo> typesOf(Tree expression) {
    String name = lastName(expression);
    if (Syntax.is(expression, ".")) {
      // A field of a list of structs is a list, and an alias can stand for any struct.
      Tree qualifier = expression.getChild(0);
      if (!Syntax.is(qualifier, "TOK_TABLE_OR_COL")
          || aliases.contains(lastName(qualifier))
          || typesOf(qualifier).stream().anyMatch(ListTypeInfo.class::isInstance)) {
        return Collections.emptyList();
      }
    }
    return aliases.contains(name)
        ? Collections.emptyList()
        : types.getOrDefault(name, Collections.emptyList());
  }

  /** Whether the statement may have given this name to something that it computes. */
  boolean isAlias(Tree expression) {
    return computedNames.contains(lastName(expression));
  }

  /** Whether a name can stand only for a struct's field of type CHAR, or for a list of those. */
  boolean isCharField(Tree expression) {
    String name = lastName(expression);
    return charFields.contains(name)
        && types.getOrDefault(name, Collections.emptyList()).stream()
            .allMatch(CharTypeInfo.class::isInstance)
        && !computedNames.contains(name);
  }

  /** The column or field that an expression names, or "" if it is more than a name. */
  static String lastName(Tree expression) {
    return Syntax.is(expression, "TOK_TABLE_OR_COL", ".")
        ? Syntax.identifier(expression.getChild(expression.getChildCount() - 1))
        : "";
  }
}
