package dev.inlay.internal.schema;

import dev.inlay.internal.Excerpt;
import dev.inlay.internal.type.Use;
import dev.inlay.internal.type.Use.Mark;
import dev.inlay.internal.type.Use.Subscript;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The parts of a value that a scan uses. It mirrors the value's type. */
public final class Projection {
  /** Everything, at every depth. */
  public static final Projection ALL = new Projection();

  /** Of a flat value, only whether it is NULL. A reader may give it any value. */
  public static final Projection PRESENCE = new Projection();

  public static final int NO_LIMIT = Integer.MAX_VALUE;

  private final Map<String, Projection> fields = new LinkedHashMap<>();
  private @Nullable Projection element;
  private int elementLimit = NO_LIMIT;
  private @Nullable Set<Object> keys;
  private @Nullable Map<String, Projection> members;

  private Projection() {}

  /** The union of some uses of a table's columns. */
  public static Projection of(DataType table, Collection<Use> uses) throws SchemaException {
    return of(table, uses.stream().map(Use::steps).collect(Collectors.toList()), "");
  }

  private static Projection of(DataType type, List<List<Object>> paths, String name)
      throws SchemaException {
    List<List<Object>> inner =
        paths.stream()
            .filter(path -> path.isEmpty() || path.get(0) != Mark.PRESENCE)
            .collect(Collectors.toList());
    if (inner.stream().anyMatch(List::isEmpty)) {
      return ALL;
    }
    if (inner.isEmpty() && !type.kind().isNested()) {
      return PRESENCE;
    }
    if (type.kind() == Kind.STRING && inner.stream().allMatch(path -> path.get(0) == Mark.JSON)) {
      return ofMembers(inner);
    }
    Projection projection = new Projection();
    if (type.kind() == Kind.ARRAY || type.kind() == Kind.MAP) {
      projection.addEntries(type, inner, name);
    } else {
      projection.addFields(type, inner, name);
    }
    return projection;
  }

  /** Each path's first step has been taken. */
  private static Projection ofMembers(List<List<Object>> paths) {
    Map<String, List<List<Object>>> rests = new LinkedHashMap<>();
    for (List<Object> path : paths) {
      if (path.size() == 1 || !(path.get(1) instanceof Subscript)) {
        return ALL;
      }
      rests
          .computeIfAbsent(((Subscript) path.get(1)).value.toString(), name -> new ArrayList<>())
          .add(path.subList(1, path.size()));
    }
    Map<String, Projection> members = new LinkedHashMap<>();
    rests.forEach((name, rest) -> members.put(name, ofMembers(rest)));
    Projection projection = new Projection();
    projection.members = members;
    return projection;
  }

  private void addFields(DataType type, List<List<Object>> paths, String name)
      throws SchemaException {
    String prefix = name.isEmpty() ? "" : name + ".";
    Map<String, List<List<Object>>> rests = new LinkedHashMap<>();
    for (List<Object> path : paths) {
      Object step = path.get(0);
      if (!(step instanceof String)) {
        throw new SchemaException("column " + name + " is " + type + ", which takes no subscript.");
      }
      if (type.indexOf((String) step) < 0) {
        throw new SchemaException(
            "there is no column "
                + prefix
                + Excerpt.of((String) step)
                + ". "
                + (type.names().isEmpty()
                    ? "Its parent is " + type
                    : "Choose from " + Excerpt.of(String.join(", ", type.names())))
                + ".");
      }
      rests
          .computeIfAbsent((String) step, field -> new ArrayList<>())
          .add(path.subList(1, path.size()));
    }
    for (Map.Entry<String, List<List<Object>>> field : rests.entrySet()) {
      fields.put(
          field.getKey(),
          of(type.child(type.indexOf(field.getKey())), field.getValue(), prefix + field.getKey()));
    }
  }

  private void addEntries(DataType type, List<List<Object>> paths, String name)
      throws SchemaException {
    Set<Object> subscripts = new LinkedHashSet<>();
    List<List<Object>> rests = new ArrayList<>();
    boolean everyEntry = false;
    for (List<Object> path : paths) {
      Object step = path.get(0);
      if (step instanceof Subscript) {
        subscripts.add(checked(((Subscript) step).value, type, name));
      } else {
        everyEntry = true;
      }
      if (step != Mark.SIZE) {
        rests.add(step instanceof String ? path : path.subList(1, path.size()));
      }
    }
    element = rests.isEmpty() ? null : of(type.child(type.children().size() - 1), rests, name);
    if (!everyEntry && type.kind() == Kind.ARRAY) {
      elementLimit =
          1 + subscripts.stream().mapToInt(index -> ((Long) index).intValue()).max().orElse(0);
    } else if (!everyEntry && !subscripts.isEmpty()) {
      keys = subscripts;
    }
  }

  private static Object checked(Object subscript, DataType type, String name)
      throws SchemaException {
    boolean fits =
        type.kind() == Kind.ARRAY
            ? subscript instanceof Long && (Long) subscript >= 0 && (Long) subscript < NO_LIMIT
            : subscript instanceof Long
                ? type.child(0).kind().isInteger()
                : type.child(0).kind() == Kind.STRING;
    if (!fits) {
      throw new SchemaException(
          "column "
              + name
              + " is "
              + type
              + ", which does not take the subscript "
              + subscript
              + ". Give a list an index from 0, and a map a string or integer key.");
    }
    return subscript;
  }

  /** What is used of a struct's field, or null if nothing is. */
  public @Nullable Projection field(String name) {
    return this == ALL ? ALL : fields.get(name);
  }

  /** What is used of a list's elements or a map's values, or null if nothing is. */
  public @Nullable Projection element() {
    return this == ALL ? ALL : element;
  }

  /** The members of JSON text that are used; null for all. A reader may give others too. */
  public @Nullable Set<String> memberNames() {
    if (this == PRESENCE) {
      return Collections.emptySet();
    }
    return members == null ? null : members.keySet();
  }

  /** What is used of a member of JSON text, or null if nothing is. */
  public @Nullable Projection member(String name) {
    if (this == PRESENCE) {
      return null;
    }
    return members == null ? ALL : members.get(name);
  }

  /** How many of a list's first elements are used. */
  public int elementLimit() {
    return elementLimit;
  }

  /** The keys of a map that are used, each a Long or a String; null for all. */
  public @Nullable Set<Object> keys() {
    return keys;
  }

  /** Whether every list and map in here keeps all of its entries. */
  public boolean keepsAllEntries() {
    return elementLimit == NO_LIMIT
        && keys == null
        && members == null
        && (element == null || element.keepsAllEntries())
        && fields.values().stream().allMatch(Projection::keepsAllEntries);
  }

  /** The type with only the used fields, in the order in which they were named. */
  public DataType prune(DataType type) {
    if (this == ALL || type.kind() == Kind.STRUCT) {
      Map<String, DataType> kept = new LinkedHashMap<>();
      fields.forEach((name, used) -> kept.put(name, used.prune(type.child(type.indexOf(name)))));
      return this == ALL ? type : DataType.struct(kept);
    }
    if (element == null) {
      return type;
    }
    return type.kind() == Kind.ARRAY
        ? DataType.array(element.prune(type.child(0)))
        : DataType.map(type.child(0), element.prune(type.child(1)));
  }
}
